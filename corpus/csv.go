package corpus

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/suoxie/suoxie/internal/han"
)

// separators are tried in this order. The first stands for a table of one
// column, whose cells may hold any of the others.
var separators = []string{noSeparator, ",", "\t", ";", "|||", "|", "，", "；", "\x01", "_!_", "###"}

const noSeparator = "\x1f"

// A row is one line of a table, or the fault that kept it from being read.
type row struct {
	line  int
	cells []string
	fault error
}

// A rowReader returns the next row, or io.EOF. The header has width cells,
// or has not been read if that is 0.
type rowReader func(width int) (row, error)

func readSeparated(s *source, r *bufio.Reader) error {
	head, err := peek(r, sampleBytes)
	if err != nil {
		return err
	}
	separator := findSeparator(head, s.names.headerScore)
	switch separator {
	case ",", noSeparator:
	case "\t":
		s.input.Format = "TSV"
	default:
		s.input.Format = "CSV separated by '" + strings.Trim(strconv.Quote(separator), `"`) + "'"
	}
	c := newCSVReader(r, s.input.Path, separator)
	c.openWidth = openWidth(wholeLines(head), separator, s.names)
	return s.table(c.next)
}

// wholeLines returns the start of a file without a last line that may be cut short.
func wholeLines(head []byte) []byte {
	if len(head) <= sampleBytes/2 {
		return head
	}
	return head[:max(4096, bytes.LastIndexByte(head, '\n'))]
}

// looksSeparated reports whether a file with no telling name is a table.
func looksSeparated(head []byte, names *naming) bool {
	start := head[:min(len(head), 4096)]
	head = wholeLines(head)
	// The first line with Chinese tells whether lines have labels.
	at := max(0, bytes.IndexFunc(start, han.Is))
	first, _, _ := bytes.Cut(head[bytes.LastIndexByte(start[:at], '\n')+1:], []byte("\n"))
	labelled := slices.ContainsFunc([]string{"\t", "|", "\x01", "_!_", "###"}, func(s string) bool { return bytes.Contains(first, []byte(s)) })
	if names.byNumber() && (labelled || bytes.ContainsAny(first, ",;")) {
		return true
	}
	if labelled {
		separator := findSeparator(head, names.headerScore)
		if rows := sampleRows(head, separator, 0); separator != "," && (len(rows) > 1 || separator != "|") && guessColumns(rows) != nil {
			return true
		}
	}
	if slices.ContainsFunc([]string{",", "\t", ";"}, func(s string) bool { return bytes.Contains(first, []byte(s)) && hasLabelledLines(head, s, names) }) {
		return true
	}
	if !mayHoldHeader(start) {
		return false
	}
	rows := sampleRows(start, findSeparator(start, names.headerScore), 0)
	i, score := findHeader(rows[:min(len(rows), 6)], names.headerScore)
	return score > 0 && len(rows[i].cells) > 1 &&
		(score > textScore || i+1 < len(rows) && len(rows[i+1].cells) == len(rows[i].cells))
}

// mayHoldHeader spares most prose the trial of every separator.
func mayHoldHeader(start []byte) bool {
	for line := range bytes.Lines(start) {
		if !bytes.Contains(line, []byte("。")) && (bytes.ContainsAny(line, ",\t;|\x01") || bytes.Contains(line, []byte("_!_"))) {
			return true
		}
	}
	return false
}

// findSeparator picks the separator that gives the best header or, if none
// gives one, the most rows of equal width.
func findSeparator(head []byte, score func([]string) int) string {
	best, bestRank := ",", []int{0, 0, 0}
	for _, separator := range separators {
		if separator != noSeparator && !bytes.Contains(head, []byte(separator)) {
			continue
		}
		rows := sampleRows(head, separator, 0)
		_, points := findHeader(rows, score)
		rank := []int{points, 0, 0}
		if points == 0 && separator[0] < utf8.RuneSelf {
			_, rank[1] = usualWidth(rows)
			rank[2] = count(rank[1] > 0 && separator != "," && separator != ";") // Prose has these too.
		}
		if slices.Compare(rank, bestRank) > 0 {
			best, bestRank = separator, rank
		}
	}
	return best
}

func sampleRows(head []byte, separator string, openWidth int) []row {
	c := newCSVReader(bufio.NewReader(bytes.NewReader(head)), "", separator)
	c.openWidth = openWidth
	rows, _ := firstRows(c.next)
	return rows
}

// A csvReader feeds encoding/csv a line at a time and remembers the lines of
// the current row, so that a stray quote costs one row and not all that follow.
type csvReader struct {
	lines     lineReader
	path      string
	separator string
	csv       *csv.Reader
	// escaped is set once a quote has been escaped by a backslash, as Spark does it.
	escaped bool
	// openWidth, unless it is 0, is the number of the last column, which takes the rest of a line.
	openWidth int

	taken, returned []row // lines, each as one cell
	size            int   // of taken
	unread          string
	// credit is how many bytes may yet be read twice, which keeps time linear.
	credit int
}

func newCSVReader(r *bufio.Reader, path string, separator string) *csvReader {
	c := &csvReader{lines: lineReader{r: r}, path: path, separator: separator, credit: MaxRecordBytes}
	c.csv = c.parser(c)
	return c
}

func (c *csvReader) parser(r io.Reader) *csv.Reader {
	p := csv.NewReader(r)
	p.Comma, p.FieldsPerRecord = han.First(c.separator), -1
	if han.Length(c.separator) > 1 {
		p.Comma = han.First(noSeparator)
	}
	// This would take the tab before an empty cell for a space.
	p.TrimLeadingSpace = c.separator != "\t"
	return p
}

func (c *csvReader) Read(p []byte) (int, error) {
	for c.unread == "" {
		var line row
		if len(c.returned) > 0 {
			line, c.returned = c.returned[0], c.returned[1:]
		} else {
			text, err := c.lines.next()
			if err != nil {
				return 0, err
			}
			line = row{line: c.lines.n, cells: []string{string(text)}}
			c.credit += len(text)
		}
		text := line.cells[0]
		if len(c.taken) == 0 && text == "\n" {
			continue
		}
		c.taken, c.unread = append(c.taken, line), c.standard(text)
		if c.size += len(text); c.size > MaxRecordBytes {
			return 0, errRecordSize
		}
		if len(c.taken) > MaxRecordFields || len(text) > MaxRecordFields && strings.Count(text, c.separator) > MaxRecordFields {
			return 0, errFieldCount
		}
	}
	n := copy(p, c.unread)
	c.unread = c.unread[n:]
	return n, nil
}

var (
	// escapedQuote cannot stand in a quoted cell of standard CSV.
	escapedQuote = regexp.MustCompile(`\\"[^",;|\t\n]`)
	unescape     = strings.NewReplacer(`\\`, `\`, `\"`, `""`)
)

// standard rewrites a line as encoding/csv knows it.
func (c *csvReader) standard(line string) string {
	if han.Length(c.separator) > 1 {
		line = strings.ReplaceAll(line, c.separator, noSeparator)
	}
	if c.escaped = c.escaped || strings.Contains(line, `\"`) && escapedQuote.MatchString(line); c.escaped && strings.Contains(line, `"`) {
		line = unescape.Replace(line)
	}
	return line
}

// tookWholeRows reports whether two stray quotes made one cell of lines that are each a row.
// Commas are too common in text to tell.
func (c *csvReader) tookWholeRows(width int) bool {
	return len(c.taken) > 1 && width > 1 && c.separator != "," && !slices.ContainsFunc(c.taken, func(line row) bool {
		return line.cells[0] != "\n" && strings.Count(line.cells[0], c.separator) != width-1
	})
}

func (c *csvReader) next(width int) (row, error) {
	c.taken, c.size = c.taken[:0], 0
	cells, err := c.csv.Read()
	line := c.lines.n
	if len(c.taken) > 0 {
		line = c.taken[0].line
	}
	_, misquoted := errors.AsType[*csv.ParseError](err)
	plain := (err == nil || misquoted) && c.tookWholeRows(cmp.Or(width, len(cells))) ||
		c.openWidth > 0 && (misquoted || err == nil && len(cells) > c.openWidth)
	switch {
	case plain:
	case err == nil:
		return row{line: line, cells: cells}, nil
	case errors.Is(err, io.EOF):
		return row{}, io.EOF
	case !misquoted:
		return row{}, locate(c.path, line, err)
	}
	first := strings.TrimSuffix(c.taken[0].cells[0], "\n")
	if c.credit -= c.size - len(first) + len(c.returned); c.credit < 0 {
		return row{}, locate(c.path, line, errors.New("too many quotes are never closed"))
	}
	c.returned = slices.Concat(c.taken[1:], c.returned)
	if plain || c.separator != "," && c.separator != ";" || errors.Is(err, csv.ErrBareQuote) && len(c.taken) == 1 || strings.Count(first, `"`)%2 == 0 {
		if cells := c.unquoted(first, width); cells != nil {
			return row{line: line, cells: cells}, nil
		}
	}
	return row{line: line, fault: errors.New("a quote is not closed")}, nil
}

// unquoted reads a line from a program that joined its cells and did not
// escape their quotes. It must come to the header's width.
func (c *csvReader) unquoted(line string, width int) []string {
	if cells := strings.SplitN(line, c.separator, cmp.Or(c.openWidth, -1)); len(cells) == width || width == 0 {
		return cells
	}
	p := c.parser(strings.NewReader(c.standard(line)))
	p.LazyQuotes = true
	if cells, err := p.Read(); err == nil && len(cells) == width {
		return cells
	}
	return nil
}
