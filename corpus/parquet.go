package corpus

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/parquet-go/parquet-go"
)

// readParquet reads an article a row.
func (p *pass) readParquet(b blob) error {
	var f *parquet.File
	err := guard(func() (err error) {
		f, err = parquet.OpenFile(b.whole, b.whole.Size(), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
		return err
	})
	if err != nil {
		return fmt.Errorf("the Parquet file is cut off or damaged: %w", err)
	}
	for _, group := range f.Metadata().RowGroups {
		for _, column := range group.Columns {
			if err := p.expand(int(max(0, column.MetaData.TotalUncompressedSize))); err != nil {
				return err
			}
		}
	}
	s := p.newSource(b, "Parquet")
	line := 0
	for _, group := range f.RowGroups() {
		if group.NumRows() == 0 { // pandas gives it no valid offset.
			continue
		}
		if err := s.rowGroup(group, &line); err != nil {
			return s.finish(locate(b.path, line, err))
		}
	}
	if int64(line) < f.NumRows() {
		err = fmt.Errorf("the Parquet file is damaged: only %d of its %d rows can be read", line, f.NumRows())
	}
	return s.finish(err)
}

func (s *source) rowGroup(group parquet.RowGroup, line *int) error {
	var rows parquet.Rows
	var columns []parquet.LeafColumn
	err := guard(func() error {
		for _, path := range group.Schema().Columns() {
			column, _ := group.Schema().Lookup(path...)
			// A list is stored as name.list.element.
			column.Path = slices.DeleteFunc(slices.Clone(path), func(name string) bool {
				return column.MaxRepetitionLevel > 0 && name != path[0] && (name == "list" || name == "element" || name == "item")
			})
			columns = append(columns, column)
		}
		rows = group.Rows()
		return nil
	})
	if err != nil {
		return err
	}
	defer rows.Close()
	batch := make([]parquet.Row, 1)
	for {
		var record *node
		readErr := guard(func() error {
			n, err := rows.ReadRows(batch)
			if n == 0 {
				return err
			}
			*line++
			record, err = s.parquetRecord(batch[0], columns, *line)
			return err
		})
		if errors.Is(readErr, io.EOF) {
			return nil
		} else if readErr != nil || record == nil {
			return readErr
		}
		if err := s.record(record); err != nil {
			return err
		}
	}
}

func (s *source) parquetRecord(values parquet.Row, columns []parquet.LeafColumn, line int) (*node, error) {
	if len(values) > MaxRecordFields {
		return nil, errFieldCount
	}
	record := &node{line: line}
	groups := map[string]*node{}
	size := 0
	for _, v := range values {
		column := columns[v.Column()]
		if column.MaxRepetitionLevel > 0 && v.Kind() != parquet.ByteArray {
			continue
		}
		parent, last := record, len(column.Path)-1
		for i, name := range column.Path[:last] {
			key := strings.Join(column.Path[:i+1], ".")
			if groups[key] == nil {
				groups[key] = parent.add(s.names, name, "")
			}
			parent = groups[key]
		}
		f := parent.add(s.names, column.Path[last], parquetText(v, column))
		if size += len(f.value); size > MaxRecordBytes {
			return nil, errRecordSize
		}
		// Parquet's strings are UTF-8, but text may be stored as bare bytes.
		if (f.role.part == partText || f.role.part == partTitle) && !utf8.ValidString(f.value) {
			text, err := io.ReadAll(s.decode(strings.NewReader(f.value), s.input.Path))
			if e, ok := errors.AsType[*Error](err); ok {
				e.Line = line
				return nil, e
			}
			f.value = string(text)
		}
	}
	return record, nil
}

func parquetText(v parquet.Value, column parquet.LeafColumn) string {
	switch {
	case v.IsNull():
		return ""
	case v.Kind() == parquet.Int96: // Spark's timestamp ends in a Julian day, and has no zone.
		const unixDay = 2_440_588
		return time.Unix((int64(v.Int96()[2])-unixDay)*24*60*60, 0).UTC().Format(time.DateOnly)
	case v.Kind() == parquet.Int64 && strings.HasPrefix(column.Node.Type().String(), "TIMESTAMP(isAdjustedToUTC=false"):
		return unixDate(float64(v.Int64()), time.UTC)
	case v.Kind() == parquet.Int32 && column.Node.Type().String() == "DATE":
		return time.Unix(int64(v.Int32())*24*60*60, 0).UTC().Format(time.DateOnly)
	}
	return v.String()
}
