package export

import (
	"bufio"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"
)

// A Table is rows of typed cells under named columns. However it is written,
// a spreadsheet never takes one of its text cells for a formula.
type Table struct {
	Columns []string
	// Rows have one cell for each column.
	Rows [][]Cell
}

// A Cell is one value in a [Table]. The zero Cell is empty text.
type Cell struct {
	text string
	kind cellKind
}

type cellKind int

const (
	textCell cellKind = iota
	numberCell
	boolCell
)

// Text returns a cell that stays text, whatever s looks like.
func Text(s string) Cell { return Cell{s, textCell} }

// Int returns a cell that holds a whole number.
func Int(n int) Cell { return Cell{strconv.Itoa(n), numberCell} }

// Float returns a cell that holds a finite number, rounded to so many decimals.
func Float(f float64, decimals int) Cell {
	return Cell{strconv.FormatFloat(f, 'f', decimals, 64), numberCell}
}

// Bool returns a cell that holds true or false.
func Bool(b bool) Cell { return Cell{strconv.FormatBool(b), boolCell} }

// String returns the cell's value with no quoting or guard.
func (c Cell) String() string { return c.text }

// WriteCSV writes the table with a header line. It begins with a byte order
// mark, without which Excel reads Chinese in a legacy code page. Text that would
// start a formula gets an apostrophe in front; [Unguard] takes it off.
func (t Table) WriteCSV(w io.Writer) error {
	if _, err := io.WriteString(w, "\uFEFF"); err != nil {
		return err
	}
	return t.writeDelimited(w, ',')
}

// WriteTSV is like [Table.WriteCSV] with tabs and, for the sake of pipes, no byte order mark.
func (t Table) WriteTSV(w io.Writer) error { return t.writeDelimited(w, '\t') }

func (t Table) writeDelimited(w io.Writer, separator rune) error {
	out := csv.NewWriter(w)
	out.Comma = separator
	if err := out.Write(t.Columns); err != nil {
		return err
	}
	for _, row := range t.Rows {
		record := make([]string, len(row))
		for i, cell := range row {
			record[i] = cell.text
			if cell.kind == textCell && needsGuard(cell.text) {
				record[i] = "'" + cell.text
			}
		}
		if err := out.Write(record); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

// needsGuard looks past blanks, which importers may trim, and past apostrophes,
// so that Unguard can tell a guard from the text's own. Excel in Chinese and
// Japanese also starts a formula at the full-width signs.
func needsGuard(s string) bool {
	s = strings.TrimLeftFunc(s, func(r rune) bool {
		return r == '\'' || unicode.IsSpace(r) || unicode.IsControl(r)
	})
	return strings.IndexAny(s, "=+-@＝＋－＠") == 0
}

// Unguard returns the text that a field written by [Table.WriteCSV] or [Table.WriteTSV] stands for.
func Unguard(field string) string {
	if needsGuard(field) {
		return strings.TrimPrefix(field, "'")
	}
	return field
}

// WriteJSON writes an array with one object a line, its keys in column order.
func (t Table) WriteJSON(w io.Writer) error {
	objects := make([]string, len(t.Rows))
	for r, row := range t.Rows {
		members := make([]string, len(row))
		for i, cell := range row {
			value := cell.text
			if cell.kind == textCell {
				value = quote(value)
			}
			members[i] = quote(t.Columns[i]) + ": " + value
		}
		objects[r] = "{" + strings.Join(members, ", ") + "}"
	}
	return writeJSONLines(w, "[", objects, "]")
}

// writeJSONLines gives each element a line of its own, so that a changed element is a one-line diff.
func writeJSONLines(w io.Writer, opening string, elements []string, closing string) error {
	out := bufio.NewWriter(w)
	out.WriteString(opening)
	separator := "\n"
	for _, element := range elements {
		fmt.Fprintf(out, "%s  %s", separator, element)
		separator = ",\n"
	}
	if len(elements) > 0 {
		out.WriteByte('\n')
	}
	fmt.Fprintln(out, closing)
	return out.Flush()
}

func quote(s string) string {
	quoted, _ := json.Marshal(s) // a string cannot fail
	return string(quoted)
}
