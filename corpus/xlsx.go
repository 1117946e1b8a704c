package corpus

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"path"

	"github.com/klauspost/compress/zip"
	"github.com/xuri/excelize/v2"
)

// readWorkbook reads every sheet that has a text column.
func (p *pass) readWorkbook(b blob) error {
	var noText error
	var others []string
	before := len(p.report.Inputs)
	err := eachSheet(b.whole, p.expand, func(name string, alone bool, dayShift int, next rowReader) error {
		s := p.newSource(b, "xlsx")
		if !alone {
			s.input.Path += "/" + printable(name)
			s.id += "/" + name
		}
		s.dayShift = dayShift
		if err := s.table(next); err != nil {
			return s.finish(locate(s.input.Path, 0, err))
		}
		if err := s.finish(nil); err != nil {
			noText, others = cmp.Or(noText, err), append(others, s.input.Path)
		}
		return nil
	})
	if err != nil || len(p.report.Inputs) == before {
		return cmp.Or(err, noText)
	}
	for _, path := range others {
		p.report.passOver(path, NoTextColumn)
	}
	return nil
}

// checkWorkbook unpacks every part once and tells expand of its size. excelize
// would take a damaged sheet for a shorter one.
func checkWorkbook(r *io.SectionReader, expand func(int) error) error {
	z, err := zip.NewReader(r, r.Size())
	if err != nil {
		return ErrCutOff
	}
	for _, f := range z.File {
		if err := expand(int(min(f.UncompressedSize64, 1<<50))); err != nil {
			return err
		}
		part, err := f.Open()
		if err != nil {
			return err
		}
		end := &tail{r: part}
		_, err = io.Copy(io.Discard, end)
		part.Close()
		if err == nil && path.Dir(f.Name) == "xl/worksheets" && path.Ext(f.Name) == ".xml" && !bytes.Contains(end.last, []byte("worksheet>")) {
			err = ErrCutOff
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// eachSheet calls do with the rows of each sheet in a workbook.
func eachSheet(r *io.SectionReader, expand func(int) error, do func(name string, alone bool, dayShift int, next rowReader) error) error {
	if err := checkWorkbook(r, expand); err != nil {
		return err
	}
	var book *excelize.File
	err := guard(func() (err error) {
		// Raw values spare dates and long ids from the cell's display format.
		book, err = excelize.OpenReader(r, excelize.Options{RawCellValue: true})
		return err
	})
	if err != nil {
		return fmt.Errorf("cannot read the workbook: %w", err)
	}
	defer book.Close()
	sheets := book.GetSheetList()
	dayShift := 0
	if props, _ := book.GetWorkbookProps(); props.Date1904 != nil && *props.Date1904 {
		dayShift = 1462 // from 1900 to 1904
	}
	for _, name := range sheets {
		var rows *excelize.Rows
		if err := guard(func() (err error) { rows, err = book.Rows(name); return err }); err != nil {
			return err
		}
		err := do(name, len(sheets) == 1, dayShift, sheetRows(rows))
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
