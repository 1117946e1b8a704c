package export

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/suoxie/suoxie/store"
)

// A Direction says which form a search for the other finds.
type Direction string

// The directions.
const (
	ShortToFull Direction = "short-to-full" // 北大 finds 北京大学
	FullToShort Direction = "full-to-short" // 北京大学 finds 北大
	Both        Direction = "both"
)

// Options changes what a format writes. The zero value gives its defaults.
type Options struct {
	// Direction is for synonym formats. If it is empty, the format's own applies.
	Direction Direction
	// KeepFloods writes the rules and words that would be left out as [InsideWords] or [OrdinaryWord].
	KeepFloods bool
	// Existing, from [Format.ReadExisting], limits the output to what that file lacks.
	Existing *Existing
}

// Validate says whether [Format.Write] would refuse the options.
func (o Options) Validate() error {
	if !slices.Contains([]Direction{"", ShortToFull, FullToShort, Both}, o.Direction) {
		return fmt.Errorf("unknown direction %q: want %s, %s or %s", o.Direction, ShortToFull, FullToShort, Both)
	}
	return nil
}

// Content is what a format holds.
type Content string

// The contents, each named by what [Report.Written] counts.
const (
	Rules Content = "rules" // synonyms for a search engine
	Words Content = "words" // a segmenter's user dictionary
	Pairs Content = "pairs" // a table
)

// A Format is a kind of file to export. Get one from [Formats] or [FormatNamed].
type Format struct {
	Name string
	// Extension, with its dot, and MediaType suit a download.
	Extension, MediaType string
	Content              Content
	// Direction is the default of a format that holds Rules.
	Direction Direction

	write writer
}

// A writer gets rows in key order, and options with the defaults filled in.
type writer func(w io.Writer, rows []store.Row, opts Options, report *Report) error

// Formats returns every format. docs/search.md has the measurements behind the directions.
func Formats() []Format {
	const (
		text = "text/plain; charset=utf-8"
		json = "application/json"
		xlsx = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
	)
	return []Format{
		{"solr", ".txt", text, Rules, ShortToFull, ruleWriter(writeSolr)},
		{"elasticsearch", ".json", json, Rules, ShortToFull, ruleWriter(writeElasticsearch, fitElasticsearch)},
		{"meilisearch", ".json", json, Rules, ShortToFull, ruleWriter(writeMeilisearch, fitMeilisearch)},
		{"typesense", ".json", json, Rules, ShortToFull, ruleWriter(writeTypesense)},
		{"jieba", ".txt", text, Words, "", wordWriter(writeJieba)},
		{"ik", ".dic", text, Words, "", wordWriter(writeIK)},
		{"csv", ".csv", "text/csv; charset=utf-8", Pairs, "", tableWriter(Table.WriteCSV)},
		{"tsv", ".tsv", "text/tab-separated-values; charset=utf-8", Pairs, "", tableWriter(Table.WriteTSV)},
		{"json", ".json", json, Pairs, "", tableWriter(Table.WriteJSON)},
		{"xlsx", ".xlsx", xlsx, Pairs, "", tableWriter(Table.WriteXLSX)},
	}
}

// FormatNamed returns the format with that name, if there is one.
func FormatNamed(name string) (Format, bool) {
	for _, f := range Formats() {
		if f.Name == name {
			return f, true
		}
	}
	return Format{}, false
}

// Write writes the rows to w, and reports what it left out.
// The formats jieba and meilisearch load jieba's dictionary, which takes about half a second.
func (f Format) Write(w io.Writer, rows []store.Row, opts Options) (Report, error) {
	if f.write == nil {
		return Report{}, errors.New("unknown export format")
	}
	if err := opts.Validate(); err != nil {
		return Report{}, err
	}
	opts.Direction = cmp.Or(opts.Direction, f.Direction)
	opts.Existing = cmp.Or(opts.Existing, new(Existing))
	rows = slices.SortedFunc(slices.Values(rows), func(a, b store.Row) int {
		return cmp.Or(cmp.Compare(a.Short.Key, b.Short.Key), cmp.Compare(a.Full.Key, b.Full.Key))
	})
	var report Report
	err := f.write(w, rows, opts, &report)
	return report, err
}
