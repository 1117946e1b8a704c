package corpus

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"unicode"

	"github.com/go-json-experiment/json/jsontext"
)

// The bytes are already UTF-8, so the first option only lets in half an
// escaped surrogate pair, which crawlers leave when they cut an emoji.
var jsonOptions = []jsontext.Options{jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true)}

// readJSONLines reads a value a line, so a broken one costs only its line.
func readJSONLines(s *source, r *bufio.Reader) error {
	lines := lineReader{r: r}
	return lines.each(s.input.Path, func(line []byte) error { return s.jsonLine(line, lines.n) })
}

// jsonLine hands on nothing until the whole line has parsed. It may change the line.
func (s *source) jsonLine(line []byte, number int) error {
	line = bytes.TrimSuffix(bytes.TrimRightFunc(line, unicode.IsSpace), []byte(","))
	if len(line) == 0 {
		return nil
	}
	if s.json == nil {
		s.json = new(jsontext.Decoder)
	}
	parse := func() (*node, error) {
		s.json.Reset(bytes.NewBuffer(line), jsonOptions...)
		root := &node{}
		p := jsonParser{dec: s.json, tree: &tree{s: s, open: root, whole: true}, line: func(int64) int { return number }}
		return root, p.all()
	}
	root, err := parse()
	if err != nil {
		new(nonFinite).blank(line)
		root, err = parse()
	}
	if errors.Is(err, ErrLimit) {
		return err
	}
	if err == nil && len(root.fields) == 0 && string(line) != "[]" {
		err = errors.New("not a JSON object")
	}
	if err != nil {
		return s.broken(number, jsonError(err))
	}
	for _, record := range root.fields {
		if err := s.record(record); err != nil {
			return err
		}
	}
	return nil
}

// readJSON reads arrays and objects laid out in any way.
func readJSON(s *source, r *bufio.Reader) error {
	t := newTree(s)
	lines := &lineCounter{r: t.limit(&nonFinite{r: r}), line: 1}
	p := jsonParser{dec: jsontext.NewDecoder(lines, jsonOptions...), tree: t, line: lines.at}
	err := p.all()
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		line := lines.at(syntax.ByteOffset)
		if errors.Is(err, io.ErrUnexpectedEOF) {
			return locate(s.input.Path, line, err)
		}
		return s.unreadable(line, jsonError(err))
	}
	if errors.Is(err, errRecordSize) {
		err = errRecordSize
	}
	return locate(s.input.Path, lines.line, err)
}

func jsonError(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("broken JSON: the line ends inside a value")
	}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return fmt.Errorf("broken JSON: %w", syntax.Err)
	}
	return err
}

// A jsonParser turns JSON values into nodes.
type jsonParser struct {
	dec  *jsontext.Decoder
	tree *tree
	line func(offset int64) int
}

func (p jsonParser) all() error {
	for {
		if err := p.value(""); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

func (p jsonParser) value(name string) error {
	token, err := p.dec.ReadToken()
	if err != nil {
		return err
	}
	kind := token.Kind()
	switch {
	case p.dec.StackDepth() > MaxNesting:
		return errNesting
	case kind == '[':
		return p.items(name)
	case kind != '{' && kind != '"' && p.tree.depth == 0:
		return nil
	}
	offset := p.dec.InputOffset()
	if err := p.tree.push(name, p.line(offset), offset); err != nil {
		return err
	}
	switch kind {
	case '{':
		if err := p.members(); err != nil {
			return err
		}
		transpose(p.tree.open)
	case '"', '0':
		p.tree.open.value = token.String()
	}
	return p.tree.pop(p.dec.InputOffset())
}

func (p jsonParser) members() error {
	for {
		token, err := p.dec.ReadToken()
		if err != nil || token.Kind() == '}' {
			return err
		}
		if err := p.value(token.String()); err != nil {
			return err
		}
	}
}

func (p jsonParser) items(name string) (err error) {
	for err == nil {
		switch p.dec.PeekKind() {
		case ']':
			_, err = p.dec.ReadToken()
			return err
		case '0': // Embeddings and token ids are long, and no text.
			err = p.dec.SkipValue()
		default:
			err = p.value(name)
		}
	}
	return err
}

// transpose turns a table stored by columns, {"text": {"0": …, "1": …}}, into
// rows. That is how pandas writes JSON unless told otherwise.
func transpose(table *node) {
	numbered := func(column *node) bool {
		return len(column.fields) > 0 && !slices.ContainsFunc(column.fields, func(cell *node) bool {
			_, err := strconv.Atoi(cell.name)
			return err != nil
		})
	}
	if !table.has(partText) || slices.ContainsFunc(table.fields, func(f *node) bool { return !numbered(f) }) {
		return
	}
	columns := table.fields
	table.fields = nil
	rows := map[string]*node{}
	for _, column := range columns {
		for _, cell := range column.fields {
			row := rows[cell.name]
			if row == nil {
				row = &node{name: cell.name, line: cell.line, parent: table}
				rows[cell.name], table.fields = row, append(table.fields, row)
			}
			cell.name, cell.role = column.name, column.role
			row.fields = append(row.fields, cell)
		}
	}
}

// nonFinite reads JSON with the NaN and Infinity that Python writes for a
// missing value, and that JSON forbids, overwritten by an empty value.
type nonFinite struct {
	r                 io.Reader
	inString, escaped bool
	// word is what is left of the one being overwritten by fill.
	word, fill string
}

func (f *nonFinite) Read(p []byte) (int, error) {
	n, err := f.r.Read(p)
	f.blank(p[:n])
	return n, err
}

func (f *nonFinite) blank(b []byte) {
	for i, c := range b {
		switch {
		case f.inString:
			f.inString, f.escaped = f.escaped || c != '"', !f.escaped && c == '\\'
		case f.word != "" && c == f.word[0]:
			b[i], f.word, f.fill = f.fill[0], f.word[1:], f.fill[1:]
		case c == 'N':
			b[i], f.word, f.fill = '[', "aN", "] "
		case c == 'I':
			b[i], f.word, f.fill = '0', "nfinity", "       "
		default:
			f.inString, f.word = c == '"', ""
		}
	}
}

// A lineCounter finds the lines of rising offsets in what is read through it.
type lineCounter struct {
	r       io.Reader
	line    int
	offset  int64
	pending bytes.Buffer
}

func (c *lineCounter) Read(p []byte) (int, error) {
	n, err := c.r.Read(p)
	c.pending.Write(p[:n])
	return n, err
}

func (c *lineCounter) at(offset int64) int {
	passed := c.pending.Next(int(max(0, offset-c.offset)))
	c.line += bytes.Count(passed, []byte("\n"))
	c.offset += int64(len(passed))
	return c.line
}
