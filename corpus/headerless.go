package corpus

import (
	"bytes"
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

// labelColumns counts the first cells of every line that are labels, and leave a cell for the text.
// Prose has commas too, so a label in Chinese counts only if it recurs.
func labelColumns(lines [][]string) (n int) {
	for ; len(lines) > 1; n++ {
		chinese := map[string]bool{}
		for _, cells := range lines {
			if len(cells) < n+2 || len(onlyHan(cells[n])) >= phraseBytes || len(cells[n]) >= proseBytes || strings.Count(cells[n], `"`)%2 > 0 {
				return n
			}
			if han.In(cells[n]) {
				chinese[cells[n]] = true
			}
		}
		if 2*len(chinese) > len(lines) {
			break
		}
	}
	return n
}

// splitLines cuts the first lines with Chinese at every separator, whether quoted or not.
func splitLines(head []byte, separator string) (lines [][]string) {
	for line := range bytes.Lines(head) {
		if len(lines) > headerRows {
			break
		}
		if bytes.ContainsFunc(line, han.Is) {
			lines = append(lines, strings.Split(strings.TrimSuffix(string(line), "\n"), separator))
		}
	}
	return lines
}

// openWidth returns the number of columns if the lines are labels and then a text that
// may hold the separator unquoted, and else 0.
func openWidth(head []byte, separator string, names *naming) int {
	labels := labelColumns(splitLines(head, separator))
	if labels == 0 || names.byNumber() && !names.isText(labels+1) {
		return 0
	}
	rows := sampleRows(head, separator, 0)
	width, most := usualWidth(rows)
	if _, score := findHeader(rows, names.headerScore); score > 0 || width != labels+1 && most*10 >= len(rows)*9 {
		return 0
	}
	return labels + 1
}

// hasLabelledLines reports whether each line is a text with a label before or after it.
func hasLabelledLines(head []byte, separator string, names *naming) bool {
	lines := splitLines(head, separator)
	if labelColumns(lines) == 0 {
		for _, cells := range lines {
			slices.Reverse(cells)
		}
		if labelColumns(lines) == 0 || slices.ContainsFunc(lines, func(cells []string) bool { return cells[0] == "" }) {
			return false
		}
	}
	rows := sampleRows(head, separator, openWidth(head, separator, names))
	// The first row may be a header of unusual names, and the reader then asks for the text.
	return guessColumns(rows) != nil || len(rows) > 2 && guessColumns(rows[1:]) != nil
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
