package expand

import (
	"bytes"
	"encoding/json"
	"io"
	"iter"
	"math"
	"strings"
)

// WriteText writes the rewritten pieces.
func WriteText(w io.Writer, pieces iter.Seq2[Piece, error]) error {
	for piece, err := range pieces {
		if err == nil {
			_, err = io.WriteString(w, piece.Rewritten())
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// A place is where a change stands. Line is left out where the offsets are the line's own.
type place struct {
	Line  int   `json:"line,omitempty"`
	Start int64 `json:"start"`
	End   int64 `json:"end"`
}

type matchJSON struct {
	place
	Abbreviation string  `json:"abbreviation"`
	FullForm     string  `json:"full_form"`
	Replacement  string  `json:"replacement"`
	Probability  float64 `json:"probability"`
	Score        float64 `json:"score"`
	Reason       Reason  `json:"reason"`
}

type spanJSON struct {
	place
	Text         string            `json:"text"`
	Alternatives []alternativeJSON `json:"alternatives"`
}

type alternativeJSON struct {
	Text   string  `json:"text"`
	Weight float64 `json:"weight"`
}

type lineJSON struct {
	Line       int         `json:"line"`
	Text       string      `json:"text"`
	Expanded   string      `json:"expanded"`
	Expansions []matchJSON `json:"expansions,omitzero"`
	Spans      []spanJSON  `json:"spans,omitzero"`
	Error      string      `json:"error,omitempty"`
}

func round(p float64) float64 { return math.Round(p*1000) / 1000 }

// changes returns the piece's matches or, of a query, its spans. The other is nil.
func (p Piece) changes() (matches []matchJSON, spans []spanJSON) {
	at := func(start, end int) place { return place{p.Line, p.Offset + int64(start), p.Offset + int64(end)} }
	if !p.isQuery {
		matches = make([]matchJSON, len(p.Matches))
		for i, m := range p.Matches {
			matches[i] = matchJSON{at(m.Start, m.End), m.Abbreviation, m.FullForm, m.Replacement, round(m.Probability), round(m.Score), m.Reason}
		}
		return matches, nil
	}
	spans = make([]spanJSON, len(p.Spans))
	for i, s := range p.Spans {
		spans[i] = spanJSON{place: at(s.Start, s.End), Text: s.Text}
		for _, other := range s.Alternatives {
			spans[i].Alternatives = append(spans[i].Alternatives, alternativeJSON{other.Text, round(other.Weight)})
		}
	}
	return nil, spans
}

// eachLine divides the pieces that hold several lines.
func eachLine(pieces iter.Seq2[Piece, error], visit func(Piece) error) error {
	for piece, err := range pieces {
		if err != nil {
			return err
		}
		line, rest, start := piece, piece.Matches, 0
		for text := range strings.Lines(piece.Text) {
			line.Text, line.Offset, line.Matches = text, piece.Offset+int64(start), nil
			for ; len(rest) > 0 && rest[0].Start < start+len(text); rest = rest[1:] {
				m := rest[0]
				m.Start, m.End = m.Start-start, m.End-start
				line.Matches = append(line.Matches, m)
			}
			if err := visit(line); err != nil {
				return err
			}
			line.Line, start = line.Line+1, start+len(text)
		}
	}
	return nil
}

func writeValue[T any](w io.Writer, before string, value T, after string) error {
	out := bytes.NewBufferString(before)
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	_, err := w.Write(append(out.Bytes()[:out.Len()-1], after...))
	return err
}

// WriteJSON writes the changes as one array with an element on each line.
// Offsets count from the start of the input.
func WriteJSON(w io.Writer, pieces iter.Seq2[Piece, error]) error {
	if _, err := io.WriteString(w, "["); err != nil {
		return err
	}
	separator := "\n"
	err := eachLine(pieces, func(line Piece) (err error) {
		matches, spans := line.changes()
		for i := 0; i < len(matches) && err == nil; i++ {
			err, separator = writeValue(w, separator, matches[i], ""), ",\n"
		}
		for i := 0; i < len(spans) && err == nil; i++ {
			err, separator = writeValue(w, separator, spans[i], ""), ",\n"
		}
		return err
	})
	if _, closing := io.WriteString(w, "\n]\n"); err == nil {
		return closing
	}
	return err
}

// WriteJSONLines answers each line with one JSON object, whose offsets count from the start of that line.
func WriteJSONLines(w io.Writer, pieces iter.Seq2[Piece, error]) error {
	return eachLine(pieces, func(line Piece) error {
		if line.isPartOfLine {
			return tooLong(line.Line)
		}
		answer := lineJSON{Line: line.Line, Text: withoutEnding(line.Text), Expanded: withoutEnding(line.Rewritten())}
		if line.Err != nil {
			answer.Error = line.Err.Error()
		}
		line.Line, line.Offset = 0, 0
		answer.Expansions, answer.Spans = line.changes()
		return writeValue(w, "", answer, "\n")
	})
}
