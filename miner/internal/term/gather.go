package term

import (
	"context"
	"strings"

	"github.com/suoxie/suoxie/internal/rounds"
	"github.com/suoxie/suoxie/miner/internal/text"
)

// A RunFinder calls found with the start and end of the wanted runs among an article's tokens.
type RunFinder func(tokens []uint32, found func(start, end int))

// Gather makes a round that collects runs of tokens as forms, however rare they are.
// open returns the finder for a shard.
func Gather[P any](name string, open func(plan *P, s *text.Shard) RunFinder) rounds.Round[text.Shard, P, Form] {
	counter := func(plan *P) func(*text.Shard, *rounds.Tally[Form]) {
		var places rounds.Index
		return func(s *text.Shard, into *rounds.Tally[Form]) {
			find, r := open(plan, s), recorder{shard: s, into: into}
			for i := range s.Articles {
				r.start(&s.Articles[i])
				places.Clear()
				find(r.tokens, func(start, end int) {
					hash, length := s.HashRun(r.tokens[start:end])
					if length > MaxFullLength {
						return
					}
					if seen := places.At(uint64(start)<<32 | uint64(end)); *seen == 0 {
						*seen = 1
						r.add(hash, start, end, new(Form))
					}
				})
			}
		}
	}
	return rounds.Round[text.Shard, P, Form]{Name: name, Counter: counter, Merge: (*Form).merge, Referenced: func(f *Form) int { return len(f.Text) }}
}

// Add enters the gathered forms that the table lacks, and returns the rows of all. It uses gathered up.
func (t *Table) Add(gathered rounds.Table[Form]) []uint32 {
	rows := make([]uint32, gathered.Len())
	t.rows.Reserve(len(rows))
	added := gathered.Values[:0]
	for i, f := range gathered.Values {
		row := t.rows.At(gathered.Keys[i])
		if *row == 0 {
			f.Count = f.Uses
			if tokens := f.Split(); len(tokens) > 1 {
				f.Head = uint32(t.Count(strings.TrimSuffix(f.Text, tokens[len(tokens)-1])))
				f.Tail = uint32(t.Count(f.Text[len(tokens[0]):]))
			}
			added = append(added, f)
			*row = uint32(len(t.Forms) + len(added))
		}
		rows[i] = *row - 1
	}
	t.packTexts(added)
	if n := len(t.Forms) + len(added); n > cap(t.Forms) {
		// The table is the largest thing in memory. A little room spares the next source a copy.
		t.Forms = append(make([]Form, 0, n+n/16), t.Forms...)
	}
	t.Forms = append(t.Forms, added...)
	return rows
}

var gatherNames = Gather("names", func(names *FormIndex, s *text.Shard) RunFinder {
	finder := MentionFinder{Index: names}
	return func(tokens []uint32, found func(start, end int)) {
		for _, m := range finder.Find(s, tokens) {
			found(int(m.Start), int(m.End))
		}
	}
})

// AddNames makes full forms of those folded names that the corpus uses, whatever their frequency.
func (t *Table) AddNames(ctx context.Context, c *text.Corpus, names []string) error {
	if len(names) == 0 {
		return nil
	}
	index := NewFormIndex(len(names))
	for _, name := range names {
		index.Add(name)
	}
	gathered, err := gatherNames.Run(ctx, c.Shards, &index)
	for _, row := range t.Add(gathered) {
		t.Forms[row].Named = true
	}
	return err
}
