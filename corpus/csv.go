package corpus

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// separators are tried in this order. The first stands for a table of one
// column, whose cells may hold any of the others.
const (
	noSeparator = '\x1f'
	separators  = "\x1f,\t;|，；\x01"
)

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
	case ',', noSeparator:
	case '\t':
		s.input.Format = "TSV"
	default:
		s.input.Format = fmt.Sprintf("CSV separated by %q", separator)
	}
	return s.table(newCSVReader(r, s.input.Path, separator).next)
}

// looksSeparated reports whether a file with no telling name is a table.
func looksSeparated(head []byte, names *naming) bool {
	if !bytes.ContainsAny(head, ",\t;|\x01") {
		return false
	}
	rows := sampleRows(head, findSeparator(head, names.headerScore))
	i, score := findHeader(rows[:min(len(rows), 6)], names.headerScore)
	return score > 0 && len(rows[i].cells) > 1 &&
		(score > textScore || i+1 < len(rows) && len(rows[i+1].cells) == len(rows[i].cells))
}

// findSeparator picks the separator that gives the best header or, if none
// gives one, the most rows of equal width.
func findSeparator(head []byte, score func([]string) int) rune {
	best, bestRank := ',', []int{0, 0}
	for _, separator := range separators {
		if separator != noSeparator && !bytes.ContainsRune(head, separator) {
			continue
		}
		rows := sampleRows(head, separator)
		_, points := findHeader(rows, score)
		rank := []int{points, 0}
		if points == 0 && separator < 0x80 {
			_, rank[1] = usualWidth(rows)
		}
		if slices.Compare(rank, bestRank) > 0 {
			best, bestRank = separator, rank
		}
	}
	return best
}

func sampleRows(head []byte, separator rune) []row {
	rows, _ := firstRows(newCSVReader(bufio.NewReader(bytes.NewReader(head)), "", separator).next)
	return rows
}

// A csvReader feeds encoding/csv a line at a time and remembers the lines of
// the current row, so that a stray quote costs one row and not all that follow.
type csvReader struct {
	lines     lineReader
	path      string
	separator rune
	csv       *csv.Reader

	taken, returned []row // lines, each as one cell
	size            int   // of taken
	unread          string
	// credit is how many bytes may yet be read twice, which keeps time linear.
	credit int
}

func newCSVReader(r *bufio.Reader, path string, separator rune) *csvReader {
	c := &csvReader{lines: lineReader{r: r}, path: path, separator: separator, credit: MaxRecordBytes}
	c.csv = c.parser(c)
	return c
}

func (c *csvReader) parser(r io.Reader) *csv.Reader {
	p := csv.NewReader(r)
	p.Comma, p.FieldsPerRecord = c.separator, -1
	// This would take the tab before an empty cell for a space.
	p.TrimLeadingSpace = c.separator != '\t'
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
		c.taken, c.unread = append(c.taken, line), text
		if c.size += len(text); c.size > MaxRecordBytes {
			return 0, errRecordSize
		}
		if len(c.taken) > MaxRecordFields || len(text) > MaxRecordFields && strings.Count(text, string(c.separator)) > MaxRecordFields {
			return 0, errFieldCount
		}
	}
	n := copy(p, c.unread)
	c.unread = c.unread[n:]
	return n, nil
}

func (c *csvReader) next(width int) (row, error) {
	c.taken, c.size = c.taken[:0], 0
	cells, err := c.csv.Read()
	line := c.lines.n
	if len(c.taken) > 0 {
		line = c.taken[0].line
	}
	_, misquoted := errors.AsType[*csv.ParseError](err)
	switch {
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
	if errors.Is(err, csv.ErrBareQuote) && len(c.taken) == 1 || strings.Count(first, `"`)%2 == 0 {
		if cells := c.unquoted(first, width); cells != nil {
			return row{line: line, cells: cells}, nil
		}
	}
	return row{line: line, fault: errors.New("a quote is not closed")}, nil
}

// unquoted reads a line from a program that joined its cells and did not
// escape their quotes. It must come to the header's width.
func (c *csvReader) unquoted(line string, width int) []string {
	if cells := strings.Split(line, string(c.separator)); len(cells) == width || width == 0 {
		return cells
	}
	p := c.parser(strings.NewReader(line))
	p.LazyQuotes = true
	if cells, err := p.Read(); err == nil && len(cells) == width {
		return cells
	}
	return nil
}
