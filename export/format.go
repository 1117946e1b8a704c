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

// A Script says which spellings of a form fire a rule or enter a word list.
type Script string

// The choices of script. Either way a rule searches for the corpus's own spellings.
const (
	BothScripts  Script = "both"   // Simplified, and Traditional as Taiwan and Hong Kong write it
	CorpusScript Script = "corpus" // only the corpus's spellings
)

// Options changes what a format writes. The zero value gives its defaults.
type Options struct {
	// Direction is for synonym formats. If it is empty, the format's own applies.
	Direction Direction
	// Script is for synonyms and word lists. If it is empty, BothScripts applies to each form of a
	// list, and a form made by hand with no Spellings is written as it is.
	Script Script
	// KeepFloods writes what would be left out as [InsideWords], [OrdinaryWord], [MinorSense] or [NameTail].
	KeepFloods bool
	// Existing, from [Format.ReadExisting], limits the output to what that file lacks.
	Existing *Existing
	// Merge writes all of Existing too, before what it lacks.
	Merge bool
}

// merged returns the file that the output starts with, which is empty unless Merge is set.
func (o Options) merged() *Existing {
	if o.Merge {
		return o.Existing
	}
	return new(Existing)
}

// Validate says whether [Format.Write] would refuse the options.
func (o Options) Validate() error {
	if !slices.Contains([]Direction{"", ShortToFull, FullToShort, Both}, o.Direction) {
		return fmt.Errorf("unknown direction %q: want %s, %s or %s", o.Direction, ShortToFull, FullToShort, Both)
	}
	if !slices.Contains([]Script{"", BothScripts, CorpusScript}, o.Script) {
		return fmt.Errorf("unknown script %q: want %s or %s", o.Script, BothScripts, CorpusScript)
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

// Formats returns every format.
func Formats() []Format {
	const (
		text = "text/plain; charset=utf-8"
		json = "application/json"
		xlsx = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
	)
	return []Format{
		{"solr", ".txt", text, Rules, ShortToFull, solr.write},
		{"elasticsearch", ".json", json, Rules, ShortToFull, elasticsearch.write},
		{"meilisearch", ".json", json, Rules, ShortToFull, meilisearch.write},
		{"typesense", ".json", json, Rules, ShortToFull, typesense.write},
		{"jieba", ".txt", text, Words, "", wordWriter(asSpelt, writeJieba)},
		{"ik", ".dic", text, Words, "", wordWriter(asIKSees, writeIK)},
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
