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
func Gather[P any](name string, open func(plan *P, s *text.Shard) RunFinder) rounds.Round[text.Shard, P, Record] {
	counter := func(plan *P) func(*text.Shard, *rounds.Tally[Record]) {
		var places rounds.Index
		return func(s *text.Shard, into *rounds.Tally[Record]) {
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
						r.add(hash, start, end, new(Use))
					}
				})
			}
		}
	}
	return rounds.Round[text.Shard, P, Record]{Name: name, Light: true, Counter: counter, Merge: (*Record).merge, Keep: func(_ *P, r *Record) bool { return r.hasHan() }}
}

// Add enters the gathered forms that the table lacks, and returns the rows of all. It uses gathered up.
func (t *Table) Add(gathered rounds.Table[Record]) []uint32 {
	known := len(t.Forms)
	rows := t.enter(gathered)
	for row := known; row < len(t.Forms); row++ {
		f := &t.Forms[row]
		f.Count = f.Uses
		if tokens := f.Split(); len(tokens) > 1 {
			f.Head = uint32(t.Count(strings.TrimSuffix(f.Text, tokens[len(tokens)-1])))
			f.Tail = uint32(t.Count(f.Text[len(tokens[0]):]))
		}
	}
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
