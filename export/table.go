package export

import (
	"encoding/csv"
	"io"
	"iter"
	"slices"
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

// A Stream is a [Table] whose rows are made as they are written.
type Stream struct {
	Columns []string
	Rows    iter.Seq[[]Cell]
}

// Stream returns the table as a stream.
func (t Table) Stream() Stream { return Stream{t.Columns, slices.Values(t.Rows)} }

// A Cell is one value in a [Table]. The zero Cell is empty text.
type Cell struct {
	text string
	kind cellKind
	// json is the value in JSON, for all but plain text.
	json string
}

type cellKind int

const (
	textCell cellKind = iota
	numberCell
	boolCell
)

// Text returns a cell that stays text, whatever s looks like.
func Text(s string) Cell { return Cell{text: s} }

// Texts returns a cell that is an array in JSON, and elsewhere the texts joined by "|".
func Texts(texts []string) Cell { return Cell{text: strings.Join(texts, "|"), json: quoteAll(texts)} }

// Null returns a cell that is null in JSON, and elsewhere empty.
func Null() Cell { return Cell{json: "null"} }

// Int returns a cell that holds a whole number.
func Int(n int) Cell { return literal(numberCell, strconv.Itoa(n)) }

// Float returns a cell that holds a finite number, rounded to so many decimals.
func Float(f float64, decimals int) Cell {
	return literal(numberCell, strconv.FormatFloat(f, 'f', decimals, 64))
}

// Bool returns a cell that holds true or false.
func Bool(b bool) Cell { return literal(boolCell, strconv.FormatBool(b)) }

func literal(kind cellKind, text string) Cell { return Cell{text: text, kind: kind, json: text} }

// String returns the cell's value with no quoting or guard.
func (c Cell) String() string { return c.text }

// WriteCSV writes the table with a header line. It begins with a byte order
// mark, without which Excel reads Chinese in a legacy code page. Text that would
// start a formula gets an apostrophe in front; [Unguard] takes it off.
func (t Table) WriteCSV(w io.Writer) error { return t.Stream().WriteCSV(w) }

// WriteCSV is like [Table.WriteCSV].
func (t Stream) WriteCSV(w io.Writer) error {
	if _, err := io.WriteString(w, "\uFEFF"); err != nil {
		return err
	}
	return t.writeDelimited(w, ',')
}

// WriteTSV is like [Table.WriteCSV] with tabs and, for the sake of pipes, no byte order mark.
func (t Table) WriteTSV(w io.Writer) error { return t.Stream().WriteTSV(w) }

// WriteTSV is like [Table.WriteTSV].
func (t Stream) WriteTSV(w io.Writer) error { return t.writeDelimited(w, '\t') }

func (t Stream) writeDelimited(w io.Writer, separator rune) error {
	out := csv.NewWriter(w)
	out.Comma = separator
	if err := out.Write(t.Columns); err != nil {
		return err
	}
	for row := range t.Rows {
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
func (t Table) WriteJSON(w io.Writer) error { return t.Stream().WriteJSON(w) }

// WriteJSON is like [Table.WriteJSON].
func (t Stream) WriteJSON(w io.Writer) error {
	keys, members := spell(t.Columns, quote), make([]string, len(t.Columns))
	return streamJSONLines(w, "[", func(yield func(string) bool) {
		for row := range t.Rows {
			for i, cell := range row {
				if cell.json == "" {
					cell.json = quote(cell.text)
				}
				members[i] = keys[i] + ": " + cell.json
			}
			if !yield("{" + strings.Join(members, ", ") + "}") {
				return
			}
		}
	}, "]")
}
