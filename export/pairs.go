package export

import (
	"io"

	"github.com/suoxie/suoxie/store"
)

// pairColumns are named as in the view abbreviations.
var pairColumns = []struct {
	name string
	cell func(store.Row) Cell
}{
	{"abbreviation", func(r store.Row) Cell { return Text(r.Short.Text) }},
	{"full_form", func(r store.Row) Cell { return Text(r.Full.Text) }},
	{"score", func(r store.Row) Cell { return Float(r.Score, 3) }},
	{"kind", func(r store.Row) Cell { return Text(string(r.Kind)) }},
	{"source", func(r store.Row) Cell { return Text(string(r.Source)) }},
	{"review", func(r store.Row) Cell { return Text(string(r.Review)) }},
	{"sense", func(r store.Row) Cell { return Text(r.Sense) }},
	{"ambiguous", func(r store.Row) Cell { return Bool(r.Ambiguous) }},
	{"short_docs", func(r store.Row) Cell { return Int(r.Short.Docs) }},
	{"short_text_docs", func(r store.Row) Cell { return Int(r.Short.TextDocs) }},
	{"full_docs", func(r store.Row) Cell { return Int(r.Full.Docs) }},
	{"both_docs", func(r store.Row) Cell { return Int(r.BothDocs) }},
	{"abbreviation_spellings", func(r store.Row) Cell { return Texts(spellings(r.Short)) }},
	{"full_form_spellings", func(r store.Row) Cell { return Texts(spellings(r.Full)) }},
}

// PairTable returns the table that the formats of [Pairs] write, with the rows in the order given.
func PairTable(rows []store.Row) Table {
	table := Table{Rows: make([][]Cell, len(rows))}
	for _, column := range pairColumns {
		table.Columns = append(table.Columns, column.name)
		for i, row := range rows {
			table.Rows[i] = append(table.Rows[i], column.cell(row))
		}
	}
	return table
}

func tableWriter(encode func(Table, io.Writer) error) writer {
	return func(w io.Writer, rows []store.Row, _ Options, report *Report) error {
		report.Written = len(rows)
		return encode(PairTable(rows), w)
	}
}
