package corpus

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
)

// A Column is one that [ReadTable] looks for.
type Column struct {
	// Names are its possible headings. Letter case, spaces, underscores and
	// hyphens do not matter.
	Names    []string
	Optional bool
}

// A Row has a cell for each column asked for, in that order. The cells are
// trimmed, and empty where the table has none.
type Row struct {
	Line  int
	Cells []string
}

// ReadTable reads the named columns of a small CSV, TSV or xlsx file, however
// it was saved: in any encoding, with any usual separator, with empty rows or
// with a title above the header. An empty file has no rows.
func ReadTable(path string, columns ...Column) ([]Row, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, locate(path, 0, err)
	}
	defer f.Close()
	return ReadTableFrom(f, path, columns...)
}

// ReadTableFrom is [ReadTable] for a stream, which errors call name.
func ReadTableFrom(r io.Reader, name string, columns ...Column) ([]Row, error) {
	src, err := readRecord(r)
	if err != nil {
		return nil, locate(name, 0, err)
	}
	t := wantedTable{name: name, columns: columns}
	if hasMagic(src, "PK\x03\x04") {
		return t.readWorkbook(src)
	}
	text, _ := DecodeText(bytes.NewReader(src), name, "")
	lines := tidy(text, sampleBytes)
	head, err := peek(lines, sampleBytes)
	if err != nil {
		return nil, err
	}
	return t.read(newCSVReader(lines, name, findSeparator(head, t.score)).next)
}

type wantedTable struct {
	name    string
	columns []Column
	// ragged allows cells beyond the header, which in a sheet shift nothing.
	ragged bool
}

// readWorkbook reads the first sheet that has the columns and some rows.
func (t wantedTable) readWorkbook(src []byte) (rows []Row, err error) {
	t.ragged = true
	var first error
	matched := false
	budget := pass{ctx: context.Background(), packed: int64(len(src))}
	err = eachSheet(io.NewSectionReader(bytes.NewReader(src), 0, budget.packed), budget.expand, func(_ string, _ bool, _ int, next rowReader) error {
		if len(rows) == 0 {
			var err error
			rows, err = t.read(next)
			first, matched = cmp.Or(first, err), matched || rows != nil
		}
		return nil
	})
	if !matched {
		err = cmp.Or(err, first)
	}
	return rows, locate(t.name, 0, err)
}

// positions returns where each column stands in a header, or -1.
func (t wantedTable) positions(header []string) []int {
	positions := make([]int, len(t.columns))
	for i, c := range t.columns {
		positions[i] = -1
		for _, name := range slices.Backward(c.Names) {
			key := nameKey(name)
			if at := slices.IndexFunc(header, func(cell string) bool { return withoutNote(nameKey(cell)) == key }); at >= 0 {
				positions[i] = at
			}
		}
	}
	return positions
}

func (t wantedTable) score(header []string) (found int) {
	for _, at := range t.positions(header) {
		found += count(at >= 0)
	}
	return found
}

func (t wantedTable) read(next rowReader) ([]Row, error) {
	first, err := firstRows(next)
	if err != nil || len(first) == 0 {
		return nil, err
	}
	at, _ := findHeader(first, t.score)
	header := first[at]
	positions := t.positions(header.cells)
	for i, c := range t.columns {
		if positions[i] < 0 && !c.Optional {
			return nil, &Error{
				Path: t.name, Line: header.line,
				Err:  fmt.Errorf("no column %q among %s", c.Names[0], shorten(list(header.cells, 30), 300)),
				hint: "head that column with " + strings.Join(c.Names, " or "),
			}
		}
	}
	rows := []Row{}
	err = eachRow(first[at+1:], next, len(header.cells), func(r row) error {
		switch {
		case r.fault != nil:
			return locate(t.name, r.line, r.fault)
		case r.filled() > len(header.cells) && !t.ragged:
			return locate(t.name, r.line, widthError(r.filled(), len(header.cells)))
		case slices.Equal(r.cells, header.cells):
			return nil
		}
		cells := make([]string, len(positions))
		for i, at := range positions {
			if 0 <= at && at < len(r.cells) {
				cells[i] = strings.TrimSpace(r.cells[at])
			}
		}
		rows = append(rows, Row{Line: r.line, Cells: cells})
		return nil
	})
	if err != nil {
		return nil, err
	}
	return rows, nil
}
