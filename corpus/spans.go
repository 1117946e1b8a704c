package corpus

import (
	"bytes"
	"cmp"
	"errors"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
)

// IsJSONLines reports whether a file that starts with head has a JSON object on each line.
// The file's name, which may be empty, settles doubt.
func IsJSONLines(head []byte, name string) bool {
	head = bytes.TrimSpace(bytes.TrimPrefix(head, []byte("\uFEFF")))
	f := sniff(head, blob{name: name}.ext(), &naming{})
	return f == formatJSONLines || f == formatJSON && hasMagic(head, "{") && !bytes.Contains(head, []byte("\n")) && jsontext.Value(head).IsValid()
}

// A Span is a string in a line of JSON, with its quotes, that is part of an article's title or text.
type Span struct {
	Start, End int
	Title      bool
}

// A FieldFinder finds in the lines of one JSON Lines file what [Corpus.Documents] would read.
type FieldFinder struct{ s *source }

// NewFieldFinder returns a finder that goes by the fields named in opts, and if none is by the usual names.
func NewFieldFinder(opts Options) *FieldFinder {
	p := &pass{opts: opts, names: newNaming(opts), report: &Report{}}
	s := p.newSource(blob{}, formatJSONLines.name)
	s.namedText = len(opts.textFields()) > 0
	return &FieldFinder{s}
}

// Find returns the titles and texts in a line, in its order.
func (f *FieldFinder) Find(line []byte) ([]Span, error) {
	var spans []Span
	var add func(n *node, title bool)
	add = func(n *node, title bool) {
		if end := int(n.start); n.value != "" && line[end-1] == '"' {
			spans = append(spans, Span{openingQuote(line, end-1), end, title})
		}
		for _, field := range n.fields {
			if n.shows(field, false) {
				add(field, title)
			}
		}
	}
	f.s.take = func(found find) error {
		if title := found.field(partTitle); title != nil {
			add(title, true)
		}
		for _, n := range found.body {
			add(n, false)
		}
		return nil
	}
	// Spaces in place of a byte-order mark keep the offsets.
	padded := bytes.Clone(line)
	if hasMagic(padded, "\uFEFF") {
		copy(padded, "   ")
	}
	if err := f.s.jsonLine(padded, 0); err != nil {
		return nil, withoutPlace(err)
	}
	slices.SortFunc(spans, func(a, b Span) int { return cmp.Compare(a.Start, b.Start) })
	return slices.CompactFunc(spans, func(a, b Span) bool { return a.Start == b.Start }), nil
}

// Check fails if no line had a text field, or a field that was named.
func (f *FieldFinder) Check() error {
	if !f.s.hasText && f.s.noText != nil {
		return withoutPlace(f.s.noText)
	}
	return withoutPlace(f.s.names.check(f.s.input))
}

// openingQuote finds the start of the JSON string that closes at end.
// A quote inside it follows a backslash, and the opening one never does.
func openingQuote(line []byte, end int) int {
	for {
		if end = bytes.LastIndexByte(line[:end], '"'); end == 0 || line[end-1] != '\\' {
			return end
		}
	}
}

// withoutPlace keeps a hint only if it is about fields.
func withoutPlace(err error) error {
	if e, ok := errors.AsType[*Error](err); ok && e.hint == skipHint {
		return e.Err
	}
	return err
}
