package corpus

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/suoxie/suoxie/internal/han"
)

// phraseBytes of Chinese, 8 characters, are more than a column's name or a category.
const phraseBytes = 24

// guessColumns gives roles to the columns of rows that have no header. It returns nil unless
// the rows are of one width, and one column holds twice the prose of any other, from the first row on.
func guessColumns(rows []row) []node {
	// A row without Chinese is a rule or a note on the export.
	rows = slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return r.fault == nil && r.filled() < 2 && !slices.ContainsFunc(r.cells, han.In) })
	width, most := usualWidth(rows)
	if most == 0 || most*10 < len(rows)*9 {
		return nil
	}
	rows = slices.DeleteFunc(rows, func(r row) bool { return len(r.cells) != width })
	prose, filled := make([]int, width), 0
	for _, r := range rows {
		for i, cell := range r.cells {
			if !strings.Contains(cell, ",") || strings.ContainsAny(cell, "，。！？ ") { // not a list of keywords
				prose[i] += len(onlyHan(cell))
			}
			filled += count(strings.TrimSpace(cell) != "")
		}
	}
	textAt := slices.Index(prose, slices.Max(prose))
	text := prose[textAt]
	prose[textAt] = 0
	titleAt := slices.Index(prose, slices.Max(prose))
	indented := filled <= len(rows)
	if indented || text < phraseBytes*len(rows) || text < 2*prose[titleAt] || len(onlyHan(rows[0].cells[textAt])) < phraseBytes/2 {
		return nil
	}
	columns := make([]node, width)
	for i, cell := range rows[0].cells {
		columns[i].name = strconv.Itoa(i + 1)
		switch {
		case i == textAt:
			columns[i].role = role{partText, rankUsual}
		case i == titleAt && prose[i] >= phraseBytes*len(rows):
			columns[i].role = role{partTitle, rankUsual}
		case ParseDate(cell) != "" && !isNumber(cell):
			columns[i].role = role{partDate, rankUsual}
		case i < textAt && len(cell) < phraseBytes && (han.In(cell) || han.IsLatin(han.First(cell))):
			columns[i].role = role{partCategory, rankUsual}
		}
	}
	return columns
}

// askForColumn asks for the text column, if the table has any Chinese.
func (s *source) askForColumn(rows []row, next rowReader) error {
	width, _ := usualWidth(rows)
	first := rows[max(0, slices.IndexFunc(rows, func(r row) bool { return r.filled() >= max(2, width-1) }))]
	names := make([]string, min(len(first.cells), 100))
	for i := range names {
		names[i] = shorten(strings.TrimSpace(first.cells[i]), 20)
	}
	ask := s.askForField(0, fmt.Errorf("no text column among %s", list(names, 30)))
	ask.hint += ", by its name or its number"
	err := eachRow(rows, next, width, func(r row) error {
		if slices.ContainsFunc(r.cells, han.In) {
			return ask
		}
		return nil
	})
	if errors.Is(err, ask) {
		s.noText = ask
		return nil
	}
	return err
}
