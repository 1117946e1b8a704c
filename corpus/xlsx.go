package corpus

import (
	"cmp"
	"fmt"
	"io"

	"github.com/xuri/excelize/v2"
)

// readWorkbook reads every sheet that has a text column.
func (p *pass) readWorkbook(b blob) error {
	var noText error
	var others []string
	before := len(p.report.Inputs)
	err := eachSheet(b.whole, p.expansionLimit()-p.unpacked, func(name string, alone bool, next rowReader) error {
		s := p.newSource(b.path, "xlsx")
		if !alone {
			s.input.Path += "/" + printable(name)
		}
		if err := s.table(next); err != nil {
			return locate(s.input.Path, 0, err)
		}
		if !s.hasText && s.noText != nil {
			noText, others = cmp.Or(noText, s.noText), append(others, s.input.Path)
			return nil
		}
		return s.finish()
	})
	if err != nil || len(p.report.Inputs) == before {
		return cmp.Or(err, noText)
	}
	for _, path := range others {
		p.report.passOver(path, NoTextColumn)
	}
	return nil
}

// eachSheet calls do with the rows of each sheet in a workbook that unpacks
// to no more than limit bytes.
func eachSheet(r io.Reader, limit int64, do func(name string, alone bool, next rowReader) error) error {
	var book *excelize.File
	err := guard(func() (err error) {
		// Raw values spare dates and long ids from the cell's display format.
		book, err = excelize.OpenReader(r, excelize.Options{UnzipSizeLimit: max(limit, 16<<20), RawCellValue: true})
		return err
	})
	if err != nil {
		return fmt.Errorf("cannot read the workbook: %w", err)
	}
	defer book.Close()
	sheets := book.GetSheetList()
	for _, name := range sheets {
		var rows *excelize.Rows
		if err := guard(func() (err error) { rows, err = book.Rows(name); return err }); err != nil {
			return err
		}
		err := do(name, len(sheets) == 1, sheetRows(rows))
		if err := cmp.Or(err, rows.Close()); err != nil {
			return err
		}
	}
	return nil
}

func sheetRows(rows *excelize.Rows) rowReader {
	line := 0
	return func(int) (r row, err error) {
		err = guard(func() (err error) {
			if !rows.Next() {
				return cmp.Or(rows.Error(), io.EOF)
			}
			line++
			r.line = line
			r.cells, err = rows.Columns(excelize.Options{RawCellValue: true})
			return err
		})
		return r, err
	}
}
