package corpus

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
)

// headerRows is how many rows that are not empty may stand above a header.
const headerRows = 30

func (r row) blank() bool { return r.fault == nil && r.filled() == 0 }

// filled is the width of r without the empty cells at its end.
func (r row) filled() int {
	n := len(r.cells)
	for n > 0 && strings.TrimSpace(r.cells[n-1]) == "" {
		n--
	}
	return n
}

// isNote reports whether r reads as a total or a remark below a table.
func (r row) isNote() bool {
	return r.filled() == 1 && len(r.cells[0]) < proseBytes && !strings.Contains(r.cells[0], "。")
}

func widthError(cells, header int) error {
	return fmt.Errorf("the row has %s, but the header has %d", plural(cells, "cell"), header)
}

// firstRows reads the rows among which the header must be.
func firstRows(next rowReader) (rows []row, err error) {
	for len(rows) <= headerRows {
		width, _ := usualWidth(rows)
		r, err := next(width)
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return rows, err
		}
		if !r.blank() {
			rows = append(rows, r)
		}
	}
	return rows, nil
}

// findHeader returns the first row with the best score, which may be 0.
func findHeader(rows []row, score func([]string) int) (index, best int) {
	for i, r := range rows {
		if points := score(r.cells); points > best {
			index, best = i, points
		}
	}
	return index, best
}

// usualWidth returns the commonest width above 1, and how many rows have it.
func usualWidth(rows []row) (width, most int) {
	counts := map[int]int{}
	for _, r := range rows {
		if n := len(r.cells); n > 1 {
			if counts[n]++; counts[n] >= most {
				width, most = n, counts[n]
			}
		}
	}
	return width, most
}

// textScore is what a header scores for naming a text column.
const textScore = 100

// headerScore rates a row by the names that it holds. Data can hold a word
// like 新闻 too, but then also holds numbers or sentences.
func (n *naming) headerScore(cells []string) int {
	text, others := 0, 0
	for _, cell := range cells {
		switch r := n.role(nil, cell); {
		case r.part == partText && r.rank == rankNamed && !isNumber(cell):
			text = 2 * textScore
		case r.part == partText && !isNumber(cell):
			text = max(text, textScore)
		case r.part != noPart:
			others++
		case len(cell) > proseBytes || strings.Contains(cell, "。"), len(cell) > 10 && isNumber(cell):
			return 0
		}
	}
	if text == 0 {
		return 0
	}
	return text + others
}

func isNumber(s string) bool {
	_, err := strconv.Atoi(strings.TrimSpace(s))
	return err == nil
}

// eachRow calls do with the rows in hand and then the rest, less empty ones.
func eachRow(inHand []row, next rowReader, width int, do func(row) error) error {
	for {
		var r row
		var err error
		if len(inHand) > 0 {
			r, inHand = inHand[0], inHand[1:]
		} else if r, err = next(width); errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil && !r.blank() {
			err = do(r)
		}
		if err != nil {
			return err
		}
	}
}

// table reads an article a row.
func (s *source) table(next rowReader) error {
	rows, err := firstRows(next)
	if err != nil || len(rows) == 0 {
		return err
	}
	at, score := findHeader(rows, s.names.headerScore)
	header, rows, all := rows[at], rows[at+1:], rows
	columns := s.columns(header.cells)
	if score == 0 {
		header, rows = row{}, all
		if s.names.byNumber() {
			widest := slices.MaxFunc(all, func(a, b row) int { return len(a.cells) - len(b.cells) })
			columns = s.columns(make([]string, len(widest.cells)))
		} else if columns = guessColumns(all); columns == nil {
			return s.askForColumn(all, next)
		}
	}
	textAt := slices.IndexFunc(columns, func(c node) bool { return c.role.part == partText })
	sheet := s.input.Format == "xlsx" // whose cells cannot slip into another column
	return eachRow(rows, next, len(columns), func(r row) error {
		switch {
		case r.fault != nil:
			return s.broken(r.line, r.fault)
		case slices.Equal(r.cells, header.cells): // Files were joined.
			return nil
		case textAt > 0 && r.isNote() && (len(r.cells) == 1 && !sheet || columns[0].role.part != partTitle):
			s.empty++
			return nil
		case !sheet && (r.filled() > len(columns) || len(r.cells) <= textAt):
			return s.broken(r.line, widthError(len(r.cells), len(columns)))
		}
		record := &node{line: r.line}
		for i, cell := range r.cells[:min(len(r.cells), len(columns))] {
			record.fields = append(record.fields, &node{name: columns[i].name, role: columns[i].role, value: cell})
		}
		return s.record(record)
	})
}

// columns gives each column its role, by name or else by number.
func (s *source) columns(header []string) []node {
	columns := make([]node, len(header))
	for i, name := range header {
		number := strconv.Itoa(i + 1)
		c := &columns[i]
		if c.name = strings.TrimSpace(name); c.name == "" {
			c.name = number
		}
		c.role = s.names.role(nil, c.name)
		if r := s.names.role(nil, number); r.part != noPart {
			c.role = r
		}
		// Two columns of one name are two fields, not one in two parts.
		if i < 1000 && slices.Contains(header[:i], name) && name != "" {
			c.name += " (column " + number + ")"
		}
	}
	return columns
}
