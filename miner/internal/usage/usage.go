// Package usage describes how a corpus uses the forms of a result: their spellings, counts, examples,
// neighbours and contexts.
package usage

import (
	"cmp"
	"slices"
	"strings"

	"github.com/suoxie/suoxie/miner/sense"
)

const (
	// senseSamples is how many articles of a full form its context model learns from.
	senseSamples = 200
	// exampleMargin is how many characters an example keeps on each side of its form.
	exampleMargin = 50
)

// Usage is how a corpus uses a form of the result. For a pair, only Docs is set.
type Usage struct {
	Docs, TextDocs      uint32
	Spellings           []spelling
	FirstDate, LastDate string
	Periods             []Period // in order
	Fingerprints        []uint64 // only in the row of the whole corpus
	Want                formWant
	Examples            []Drawn[example]
	Contexts            []Drawn[sense.Context]
	// AloneDocs counts the articles among Docs that have no full form of it. Topics are drawn from them.
	AloneDocs  uint32
	Topics     []Drawn[sense.Topic]
	Neighbours map[uint64]neighbour
}

// Drawn is a value with its lot. Keeping the lowest lots samples evenly, in any order of shards.
type Drawn[T any] struct {
	Lot   uint64
	Value T
}

// draw adds a value to a sample of the given size, if its lot is low enough.
func draw[T any](sample []Drawn[T], size int, d Drawn[T]) []Drawn[T] {
	at, _ := slices.BinarySearchFunc(sample, d.Lot, func(d Drawn[T], lot uint64) int { return cmp.Compare(d.Lot, lot) })
	if at >= size {
		return sample
	}
	return slices.Insert(sample[:min(len(sample), size-1)], at, d)
}

// lots are the lowest that one worker has drawn for a sample, also in rows that it has handed over.
// A higher one cannot last, so its value need not be made.
type lots []uint64

func (l *lots) admit(size int, lot uint64) bool {
	at, _ := slices.BinarySearch(*l, lot)
	if at < size {
		*l = slices.Insert((*l)[:min(len(*l), size-1)], at, lot)
	}
	return at < size
}

func (u *Usage) merge(from *Usage) {
	u.Docs, u.TextDocs = u.Docs+from.Docs, u.TextDocs+from.TextDocs
	for _, s := range from.Spellings {
		u.spelled(s.Text, s.Count)
	}
	for _, p := range from.Periods {
		u.countPeriod(p)
	}
	u.Fingerprints = append(u.Fingerprints, from.Fingerprints...)
	u.dated(from.FirstDate)
	u.dated(from.LastDate)
	for _, d := range from.Examples {
		u.Examples = draw(u.Examples, u.Want.Examples, d)
	}
	for _, d := range from.Contexts {
		u.Contexts = draw(u.Contexts, senseSamples, d)
	}
	u.AloneDocs += from.AloneDocs
	for _, d := range from.Topics {
		u.Topics = draw(u.Topics, u.Want.topics(), d)
	}
	for key, n := range from.Neighbours {
		u.meet(key, n)
	}
}

func (u *Usage) spelled(text string, times int) {
	for i := range u.Spellings {
		if u.Spellings[i].Text == text {
			u.Spellings[i].Count += times
			return
		}
	}
	u.Spellings = append(u.Spellings, spelling{strings.Clone(text), times})
}

func (u *Usage) dated(date string) {
	if date != "" {
		u.FirstDate, u.LastDate = min(cmp.Or(u.FirstDate, date), date), max(u.LastDate, date)
	}
}

func (u *Usage) countPeriod(p Period) {
	at, found := slices.BinarySearchFunc(u.Periods, p, func(a, b Period) int {
		return cmp.Or(cmp.Compare(a.Month, b.Month), cmp.Compare(a.Category, b.Category))
	})
	if found {
		u.Periods[at].Docs += p.Docs
	} else {
		u.Periods = slices.Insert(u.Periods, at, p)
	}
}

// A spelling is one way of writing a form, and how often the corpus does.
type spelling struct {
	Text  string
	Count int
}

// An example is a sentence that uses a form, between the byte offsets Start and End.
type example struct {
	Sentence                  string
	Start, End                int
	ArticleID, Date, Category string
}

// A Period counts the articles of one month and category.
type Period struct {
	Month, Category string
	Docs            int
}
