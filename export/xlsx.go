package export

import (
	"io"
	"strconv"

	"github.com/mattn/go-runewidth"
	"github.com/xuri/excelize/v2"
)

// WriteXLSX writes the table as a workbook of one sheet, with the header frozen.
// A control character that XML cannot hold becomes U+FFFD.
func (t Table) WriteXLSX(w io.Writer) error {
	book := excelize.NewFile()
	defer book.Close()
	sheet, err := book.NewStreamWriter(book.GetSheetName(0))
	if err != nil {
		return err
	}
	header := make([]Cell, len(t.Columns))
	for i, name := range t.Columns {
		header[i] = Text(name)
		if err := sheet.SetColWidth(i+1, i+1, t.width(i)); err != nil {
			return err
		}
	}
	frozen := excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}
	if err := sheet.SetPanes(&frozen); err != nil {
		return err
	}
	for r, row := range append([][]Cell{header}, t.Rows...) {
		values := make([]any, len(row))
		for i, cell := range row {
			values[i] = cell.value()
		}
		if err := sheet.SetRow("A"+strconv.Itoa(r+1), values); err != nil {
			return err
		}
	}
	if err := sheet.Flush(); err != nil {
		return err
	}
	return book.Write(w)
}

func (t Table) width(column int) float64 {
	const margin, widest = 2, 60
	width := runewidth.StringWidth(t.Columns[column])
	for _, row := range t.Rows {
		width = max(width, runewidth.StringWidth(row[column].text))
	}
	return float64(min(width+margin, widest))
}

// value is the cell as excelize takes it. It stores a string as text, never as a formula.
func (c Cell) value() any {
	switch c.kind {
	case numberCell:
		number, _ := strconv.ParseFloat(c.text, 64) // made by Int or Float
		return number
	case boolCell:
		return c.text == "true"
	default:
		return c.text
	}
}
