package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/suoxie/suoxie/polish"
)

// piece bounds what the printer copies at a time, in bytes.
const piece = 64 << 10

// A printer writes passages out as it reads them. Its writer keeps the first error.
type printer struct {
	expander *polish.Expander
	format   format
	out      *bufio.Writer
	lines    int // printed so far
	scratch  bytes.Buffer
}

func (p *printer) print(passage string) error {
	found := p.expander.All(passage)
	if p.format == formatJSON {
		return p.printJSON(passage, found)
	}
	for text := range polish.Pieces(passage, found) {
		if _, err := p.out.WriteString(text); err != nil {
			return err
		}
	}
	return nil
}

// printJSON writes an object for each line. It needs the expansions twice, and
// finds those of a long passage twice rather than hold them.
func (p *printer) printJSON(passage string, found iter.Seq[polish.Expansion]) error {
	if len(passage) <= piece {
		found = slices.Values(slices.Collect(found))
	}
	forText, stopText := byLine(found)
	defer stopText()
	forList, stopList := byLine(found)
	defer stopList()
	start := 0
	for line := range strings.Lines(passage) {
		p.lines++
		text, end := strings.TrimRight(line, "\r\n"), start+len(line)
		fmt.Fprintf(p.out, `{"line":%d,"text":"`, p.lines)
		p.escape(text)
		p.put([]byte(`","expanded":"`))
		for text := range polish.Pieces(text, forText(start, end)) {
			p.escape(text)
		}
		p.put([]byte(`","expansions":[`))
		separator := ""
		for x := range forList(start, end) {
			p.put([]byte(separator))
			p.put(encode(&p.scratch, x))
			separator = ","
		}
		if _, err := p.out.WriteString("]}\n"); err != nil {
			return err
		}
		start = end
	}
	return nil
}

// byLine deals expansions out to one line after another, with offsets into the line.
func byLine(found iter.Seq[polish.Expansion]) (line func(start, end int) iter.Seq[polish.Expansion], stop func()) {
	next, stop := iter.Pull(found)
	x, ok := next()
	return func(start, end int) iter.Seq[polish.Expansion] {
		return func(yield func(polish.Expansion) bool) {
			for ; ok && x.Start < end; x, ok = next() {
				own := x
				if own.Start, own.End = x.Start-start, x.End-start; !yield(own) {
					return
				}
			}
		}
	}, stop
}

// put leaves an error for the write that ends the line to report.
func (p *printer) put(b []byte) { _, _ = p.out.Write(b) }

// escape writes text as the inside of a JSON string.
func (p *printer) escape(text string) {
	for text != "" {
		end := min(len(text), piece)
		for end < len(text) && !utf8.RuneStart(text[end]) {
			end++
		}
		quoted := encode(&p.scratch, text[:end])
		p.put(quoted[1 : len(quoted)-1])
		text = text[end:]
	}
}

// encode returns a value's JSON, which lasts until the buffer's next use.
func encode[T string | polish.Expansion](buffer *bytes.Buffer, value T) []byte {
	buffer.Reset()
	encoder := json.NewEncoder(buffer)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // only a NaN could fail, and no probability is one
	return bytes.TrimSuffix(buffer.Bytes(), []byte("\n"))
}
