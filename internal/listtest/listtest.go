// Package listtest builds small lists for tests, without mining.
package listtest

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/store"
)

// Result builds a result from lines of the form
//
//	SHORT FULL [score=0.9] [kind=name] [source=inferred] [sense=FULL] [docs=10,5,2] [stopped=RULE] [date=YYYY-MM-DD]
//		[share=0.8] [salience=0.9] [text=12,6] [tail=3] [longer=NAME,NAME] [category=NAME]
//
// where docs gives the articles with the short form, the full form and both, text the two forms'
// TextDocs, tail the full form's TailDocs and longer the short form's LongerNames. Each form gets
// one example sentence, and a date puts all its articles in that month. Empty lines are passed over.
func Result(text string) (*miner.Result, error) {
	result := &miner.Result{Forms: map[string]*miner.Form{}, Articles: 100}
	for line := range strings.Lines(text) {
		if fields := strings.Fields(line); len(fields) > 0 {
			if err := add(result, fields); err != nil {
				return nil, fmt.Errorf("%q: %w", line, err)
			}
		}
	}
	return result, nil
}

func add(result *miner.Result, fields []string) (err error) {
	if len(fields) < 2 {
		return fmt.Errorf("want two forms")
	}
	p := miner.Pair{
		Short: store.Key(fields[0]), Full: store.Key(fields[1]), Pattern: store.Key(fields[1]),
		Score: 0.9, Kind: miner.Name, Source: miner.Inferred, BothDocs: 2,
	}
	forms := [2]miner.Form{{Docs: 10}, {Docs: 5}}
	var date, category string
	for _, field := range fields[2:] {
		switch name, value, _ := strings.Cut(field, "="); name {
		case "score":
			p.Score, err = strconv.ParseFloat(value, 64)
		case "kind":
			p.Kind = miner.Kind(value)
		case "source":
			p.Source = miner.Source(value)
		case "sense":
			p.Sense = store.Key(value)
		case "docs":
			_, err = fmt.Sscanf(value, "%d,%d,%d", &forms[0].Docs, &forms[1].Docs, &p.BothDocs)
		case "stopped":
			p.StoppedBy = value
		case "date":
			date = value
		case "category":
			category = value
		case "share":
			p.Share, err = strconv.ParseFloat(value, 64)
		case "salience":
			p.Salience, err = strconv.ParseFloat(value, 64)
		case "text":
			_, err = fmt.Sscanf(value, "%d,%d", &forms[0].TextDocs, &forms[1].TextDocs)
		case "tail":
			forms[1].TailDocs, err = strconv.Atoi(value)
		case "longer":
			forms[0].LongerNames = strings.Split(store.Key(value), ",")
		default:
			err = fmt.Errorf("unknown field %s", name)
		}
		if err != nil {
			return err
		}
	}
	for i, text := range fields[:2] {
		addForm(result, text, forms[i], date, category)
	}
	if p.StoppedBy == "" {
		result.Pairs = append(result.Pairs, p)
	} else {
		result.NearMisses = append(result.NearMisses, p)
	}
	return nil
}

func addForm(result *miner.Result, text string, given miner.Form, date, category string) {
	const before, after = "记者从", "了解到最新的情况。"
	key, docs := store.Key(text), given.Docs
	f := result.Forms[key]
	if f == nil {
		f = &miner.Form{
			Key: key, Docs: docs, TextDocs: cmp.Or(given.TextDocs, docs), FirstDate: date, LastDate: date,
			Examples: []miner.Example{{Sentence: before + text + after, Start: len(before), End: len(before + text), ArticleID: "a1", Date: date, Category: category}},
		}
		if date != "" {
			f.Periods = []miner.Period{{Month: date[:len("YYYY-MM")], Category: category, Docs: docs}}
			total := miner.Period{Month: f.Periods[0].Month, Category: category, Docs: result.Articles}
			if !slices.Contains(result.Periods, total) {
				result.Periods = append(result.Periods, total)
			}
		}
		result.Forms[key] = f
		result.Terms = append(result.Terms, key)
	}
	f.TailDocs, f.LongerNames = max(f.TailDocs, given.TailDocs), append(f.LongerNames, given.LongerNames...)
	if !slices.ContainsFunc(f.Spellings, func(s miner.Spelling) bool { return s.Text == text }) {
		f.Spellings = append(f.Spellings, miner.Spelling{Text: text, Count: docs / (len(f.Spellings) + 1)})
	}
}

// Run describes the run that Save records.
func Run() store.Run { return store.Run{Method: "evidence", MinScore: 0.5, Examples: 3} }

// Save writes the pairs in text, as Result reads them, to the list at path.
func Save(t testing.TB, path string, mode store.Mode, text string) {
	t.Helper()
	result, err := Result(text)
	if err == nil {
		err = store.Save(t.Context(), path, mode, result, Run())
	}
	if err != nil {
		t.Fatal(err)
	}
}

// Open returns a new list of the pairs in text, which lasts as long as the test.
func Open(t testing.TB, text string) *store.Store {
	t.Helper()
	path := filepath.Join(t.TempDir(), "list.db")
	Save(t, path, store.Create, text)
	list, err := store.Open(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { list.Close() })
	return list
}
