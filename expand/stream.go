package expand

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/suoxie/suoxie/corpus"
)

const (
	// maxText bounds what is segmented at once. It is far longer than any article.
	maxText = 1 << 20
	// maxLine bounds what is held in memory.
	maxLine       = corpus.MaxRecordBytes
	byteOrderMark = "\uFEFF"
)

// A Piece is a stretch of a stream, and the changes to it.
type Piece struct {
	// Text is the input as it was, with its line ending.
	Text string
	// Offset is the number of bytes before Text, and Line the number, from 1, of the line where it starts.
	Offset int64
	Line   int
	// Matches have offsets within Text. In mode Query there are Spans instead.
	Matches []Match
	Spans   []Span
	// Err says why a JSON record was left as it is.
	Err error

	isQuery, isPartOfLine bool
}

// Rewritten returns the piece with its changes, and its line ending.
func (p Piece) Rewritten() string {
	if p.isQuery {
		query := withoutEnding(p.Text)
		return LuceneQuery(query, p.Spans) + p.Text[len(query):]
	}
	return Apply(p.Text, p.Matches)
}

func withoutEnding(line string) string { return strings.TrimRight(line, "\r\n") }

// An InputError is a fault in what Lines or Whole read.
type InputError struct {
	// Line is 0 if the fault is not one line's.
	Line int
	Err  error
	// Others counts the later records that were left as they are too.
	Others int
	hint   string
}

func (e *InputError) Error() string {
	message := e.Err.Error()
	if e.Line > 0 {
		message = fmt.Sprintf("line %d: %s", e.Line, message)
	}
	if e.Others > 0 {
		message += fmt.Sprintf(" (and faults in %d more)", e.Others)
	}
	return message
}

func (e *InputError) Unwrap() error { return e.Err }

// Hint says what to do about the fault, or is empty.
func (e *InputError) Hint() string {
	if inner, ok := errors.AsType[*corpus.Error](e.Err); ok && inner.Hint() != "" {
		return inner.Hint()
	}
	return e.hint
}

// Lines reads r a line at a time, and yields each line as soon as it is read. Each line is one
// text, JSON record or query, and no line affects another. A line of text of over 64 MB comes in
// several pieces. A record that cannot be read comes unchanged, and an [InputError] follows the last line.
func (e *Expander) Lines(r io.Reader) iter.Seq2[Piece, error] { return e.pieces(r, 0) }

// Whole reads r as one text, so that a full form counts wherever it stands. More than a megabyte
// comes in several pieces. Records and queries are read as by Lines.
func (e *Expander) Whole(r io.Reader) iter.Seq2[Piece, error] { return e.pieces(r, maxText) }

// pieces joins lines of text into pieces of up to the given size.
func (e *Expander) pieces(r io.Reader, size int) iter.Seq2[Piece, error] {
	return func(yield func(Piece, error) bool) {
		s := stream{Expander: e, yield: yield, size: size, next: Piece{Line: 1}}
		s.fields = corpus.NewFieldFinder(corpus.Options{TextFields: e.opts.TextFields})
		if err := s.read(bufio.NewReaderSize(r, 64<<10)); err != nil && !errors.Is(err, errStopped) {
			yield(Piece{}, err)
		}
	}
}

var errStopped = errors.New("the caller wants no more")

type stream struct {
	*Expander
	yield func(Piece, error) bool
	size  int
	next  Piece           // its place
	text  strings.Builder // lines that wait for more
	// begun says that a line has held something, and records that the first such was JSON.
	begun, records bool
	fields         *corpus.FieldFinder
	fault          *InputError
}

func (s *stream) read(r *bufio.Reader) error {
	var line []byte
	for {
		more, err := r.ReadSlice('\n')
		line = append(line, more...)
		switch {
		case errors.Is(err, bufio.ErrBufferFull) && len(line) <= maxLine:
			continue
		case errors.Is(err, bufio.ErrBufferFull):
			text := string(line)
			n := lastBreak(text)
			err, line = s.takePart(text[:n]), line[n:]
		case err == nil:
			err, line = s.take(string(line)), line[:0]
		case errors.Is(err, io.EOF):
			return s.finish(string(line))
		}
		if err != nil {
			return err
		}
	}
}

var startsJSON = regexp.MustCompile(`^\x{FEFF}?\s*(?:(?:\[\s*)*\{\s*(?:["}]|$)|\[\s*$)`)

func isInBraces(line string) bool {
	line = strings.Trim(line, byteOrderMark+" \t\r\n,")
	return strings.HasPrefix(line, "{") && strings.HasSuffix(line, "}")
}

// take passes on one line.
func (s *stream) take(line string) error {
	if s.opts.Mode == Query {
		return s.emit(Piece{Text: line, Spans: s.Alternatives(withoutEnding(line)), isQuery: true})
	}
	isJSON := startsJSON.MatchString(line)
	// One line alone cannot show that a record with NaN or a repeated name is JSON Lines.
	isRecord := s.records || isJSON && (corpus.IsJSONLines([]byte(line), "") || isInBraces(line))
	if !s.begun && strings.Trim(line, byteOrderMark+" \t\r\n") != "" {
		if s.begun, s.records = true, isRecord; isJSON && !isRecord {
			hint := "give one JSON object on each line, as jq -c writes it"
			return &InputError{Line: s.next.Line, Err: errors.New("JSON, but not one whole record"), hint: hint}
		}
	}
	if isRecord || s.text.Len()+len(line) > s.size {
		if err := s.flush(); err != nil {
			return err
		}
	}
	if isRecord {
		return s.takeRecord(line)
	}
	if len(line) > s.size {
		return s.emit(Piece{Text: line, Matches: s.Find(line)})
	}
	s.text.WriteString(line)
	return nil
}

func (s *stream) takeRecord(line string) error {
	spans, err := s.fields.Find([]byte(line))
	switch {
	case err == nil:
		return s.emit(Piece{Text: line, Matches: s.findInRecord(line, spans)})
	case s.fault == nil:
		s.fault = &InputError{Line: s.next.Line, Err: err, hint: "such a line was copied as it is, and the others were rewritten"}
	default:
		s.fault.Others++
	}
	return s.emit(Piece{Text: line, Err: err})
}

// takePart passes on the start of a line that is too long to hold.
func (s *stream) takePart(part string) error {
	if err := s.flush(); err != nil {
		return err
	}
	if s.records || s.opts.Mode == Query || startsJSON.MatchString(part) {
		return tooLong(s.next.Line)
	}
	s.begun = true
	return s.emit(Piece{Text: part, Matches: s.Find(part), isPartOfLine: true})
}

func tooLong(line int) error {
	return &InputError{Line: line, Err: fmt.Errorf("longer than %d MB", maxLine>>20)}
}

func (s *stream) flush() error {
	text := s.text.String()
	if s.text.Reset(); text == "" {
		return nil
	}
	return s.emit(Piece{Text: text, Matches: s.Find(text)})
}

func (s *stream) finish(rest string) error {
	if rest != "" {
		if err := s.take(rest); err != nil {
			return err
		}
	}
	if err := s.flush(); err != nil {
		return err
	}
	if s.fault != nil {
		return s.fault
	}
	if err := s.fields.Check(); err != nil && s.begun {
		return &InputError{Err: err}
	}
	return nil
}

func (s *stream) emit(p Piece) error {
	p.Offset, p.Line = s.next.Offset, s.next.Line
	s.next.Offset, s.next.Line = p.Offset+int64(len(p.Text)), p.Line+strings.Count(p.Text, "\n")
	if !s.yield(p, nil) {
		return errStopped
	}
	return nil
}

// parts cuts a text that is too long to segment at once, and gives each part's offset.
func parts(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for start, end := 0, 0; start < len(text); start = end {
			if end = len(text); end-start > maxText {
				end = start + lastBreak(text[start:start+maxText])
			}
			if !yield(start, text[start:end]) {
				return
			}
		}
	}
}

// lastBreak returns the best place to cut text in its second half: after a
// line, a sentence or a clause, or at worst before its last character.
func lastBreak(text string) int {
	half := len(text) / 2
	for _, mark := range []string{"\n", "。", "\r", "，", " "} {
		if i := strings.LastIndex(text[half:], mark); i >= 0 {
			return half + i + len(mark)
		}
	}
	end := len(text) - 1
	for end > len(text)-utf8.UTFMax && !utf8.RuneStart(text[end]) {
		end--
	}
	return end
}
