// Package querylog tallies what people searched for, from one term a line or from a table of
// terms and counts.
package querylog

import (
	"bufio"
	"errors"
	"fmt"
	"hash/maphash"
	"io"
	"slices"
	"strings"

	"github.com/suoxie/suoxie/corpus"
	"github.com/suoxie/suoxie/store"
)

// A Log counts terms, whatever their script and letter case. The zero Log is empty.
type Log struct {
	// Terms are in the order, and the spelling, of their first use.
	Terms []Term
	// place is keyed by hash, which halves the memory that a long log takes.
	place map[uint64]int32
}

var seed = maphash.MakeSeed()

// A Term is one distinct query.
type Term struct {
	Text  string
	Asked int
}

// Key returns what all spellings of a term have in common.
func Key(term string) string { return strings.ToLower(store.Key(term)) }

// Add counts a term so many times more.
func (l *Log) Add(term string, times int) {
	key := Key(term)
	if key == "" {
		return
	}
	hash := maphash.String(seed, key)
	i, ok := l.place[hash]
	if !ok {
		if l.place == nil {
			l.place = map[uint64]int32{}
		}
		i = int32(len(l.Terms))
		l.place[hash] = i
		l.Terms = append(l.Terms, Term{Text: strings.TrimSpace(term)})
	}
	l.Terms[i].Asked += times
}

// Asked returns how often a term was asked.
func (l *Log) Asked(term string) int {
	if i, ok := l.place[maphash.String(seed, Key(term))]; ok {
		return l.Terms[i].Asked
	}
	return 0
}

// totals name a spreadsheet's last row, which sums the others.
var totals = []string{"total", "grand total", "合计", "总计"}

// Read adds the terms of a file, which errors call name.
func (l *Log) Read(r io.Reader, name string) error {
	text, err := corpus.DecodeText(r, name, "")
	if err != nil {
		return err
	}
	lines := lineReader{Scanner: bufio.NewScanner(text)}
	lines.Split(scanLines)
	var sample []line
	for len(sample) < sampleLines && lines.next() {
		sample = append(sample, lines.line)
	}
	layout, headings := findLayout(sample)
	sum := 0
	add := func(line line) error {
		term, times, ok := layout.parse(line.text)
		if !ok {
			return &corpus.Error{Path: name, Line: line.number, Err: fmt.Errorf("want a term and a count as in the lines above, not %.40q", line.text)}
		}
		if times != sum || !slices.Contains(totals, Key(term)) {
			l.Add(term, times)
		}
		sum += times
		return nil
	}
	for _, line := range sample[headings:] {
		if err := add(line); err != nil {
			return err
		}
	}
	for lines.next() {
		if err := add(lines.line); err != nil {
			return err
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return &corpus.Error{Path: name, Line: lines.line.number + 1, Err: errors.New("the line is longer than 64 KB; give one term a line")}
	}
	return lines.Err()
}

type line struct {
	number int
	text   string
}

type lineReader struct {
	*bufio.Scanner
	line line
}

// next passes over empty lines, and the empty rows of a spreadsheet.
func (r *lineReader) next() bool {
	for r.Err() == nil && r.Scan() {
		r.line = line{r.line.number + 1, r.Text()}
		if strings.Trim(r.line.text, separators+" \"\u3000") != "" {
			return true
		}
	}
	return false
}

// scanLines is bufio.ScanLines, for which a lone carriage return ends a line too.
func scanLines(data []byte, atEOF bool) (int, []byte, error) {
	for i := 0; i+1 < len(data) && data[i] != '\n'; i++ {
		if data[i] == '\r' && data[i+1] != '\n' {
			return i + 1, data[:i], nil
		}
	}
	return bufio.ScanLines(data, atEOF)
}
