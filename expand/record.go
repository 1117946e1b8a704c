package expand

import (
	"fmt"
	"sort"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/suoxie/suoxie/corpus"
)

// A record is the chosen strings of a line of JSON, decoded and joined into one article.
type record struct {
	text []byte
	// anchors are the places from which text and line run alike, up to the next.
	anchors []anchor
}

type anchor struct{ inText, inLine int }

// add appends the string literal at line[start:end].
func (r *record) add(line string, start, end int) {
	for at, end := start+1, end-1; ; {
		r.anchors = append(r.anchors, anchor{len(r.text), at})
		plain, _, escaped := strings.Cut(line[at:end], `\`)
		r.text, at = append(r.text, plain...), at+len(plain)
		if !escaped {
			r.text = append(r.text, '\n')
			return
		}
		size := escapeSize(line[at:end])
		// Half a surrogate pair is an error, and still gives U+FFFD.
		r.text, _ = jsontext.AppendUnquote(r.text, `"`+line[at:at+size]+`"`)
		at += size
	}
}

// escapeSize measures the escape that s begins with, taking a surrogate pair as one.
func escapeSize(s string) int {
	const unit = len(`\u0000`)
	switch {
	case s[1] != 'u':
		return len(`\n`)
	case len(s) >= 2*unit && isUnit(s, "89abAB") && isUnit(s[unit:], "cdefCDEF"):
		return 2 * unit
	}
	return unit
}

func isUnit(s, secondDigits string) bool {
	return (s[:3] == `\ud` || s[:3] == `\uD`) && strings.IndexByte(secondDigits, s[3]) >= 0
}

// inLine returns the offset in the line of one in the text.
func (r *record) inLine(offset int) int {
	a := r.anchors[sort.Search(len(r.anchors), func(i int) bool { return r.anchors[i].inText > offset })-1]
	return a.inLine + offset - a.inText
}

// findInRecord returns the changes to the given strings of a line of JSON.
// Their offsets are the line's, and their replacements are escaped as it is.
func (e *Expander) findInRecord(line string, spans []corpus.Span) []Match {
	var r record
	for _, span := range spans {
		if !span.Title || len(e.opts.TextFields) == 0 {
			r.add(line, span.Start, span.End)
		}
	}
	text := string(r.text)
	matches := e.Find(text)
	ascii := !strings.ContainsFunc(line, func(r rune) bool { return r >= utf8.RuneSelf })
	for i, m := range matches {
		found := text[m.Start:m.End]
		m.Start, m.End = r.inLine(m.Start), r.inLine(m.End)
		written := line[m.Start:m.End]
		added, keeps := strings.CutPrefix(m.Replacement, found)
		if m.Replacement = escapeJSON(added, ascii || written != found); keeps {
			m.Replacement = written + m.Replacement
		}
		matches[i] = m
	}
	return matches
}

// escapeJSON writes s as the inside of a JSON string, in ASCII alone if asked.
func escapeJSON(s string, ascii bool) string {
	quoted, _ := jsontext.AppendQuote(nil, s) // A byte that is not UTF-8 becomes U+FFFD.
	var out strings.Builder
	for _, r := range string(quoted[1 : len(quoted)-1]) {
		if !ascii || r < utf8.RuneSelf {
			out.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&out, `\u%04x`, unit)
		}
	}
	return out.String()
}
