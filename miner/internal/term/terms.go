package term

import (
	"context"
	"math"

	"github.com/suoxie/suoxie/internal/rounds"
	"github.com/suoxie/suoxie/miner/internal/text"
)

// The sizes of terms. Lengths are in characters.
const (
	MaxTermTokens  = 9
	maxShortTokens = 3
	MaxShortLength = 7
	MaxFullLength  = text.MaxWordLength
)

// terms counts the runs of tokens that a corpus repeats.
type terms struct {
	Counts rounds.Index
	// Floor is the count from which a run of several tokens is kept. Single words are far fewer.
	Floor uint32
	// Runs of up to Known tokens are counted. A round adds those of up to Next.
	Known, Next int
}

// tokensPerFloor raises the floor with the size of the corpus, so that the terms fit one machine.
// In a large corpus, a run that is seen twice is nearly always a coincidence.
const tokensPerFloor = 13e6

// Single words, and the forms that an abbreviation follows, need only this part of the floor.
const rareFloorShare = 8

// countTerms counts runs level by level: a long run can recur only if its shorter runs do.
func countTerms(ctx context.Context, shards rounds.Shards[text.Shard], words rounds.Table[text.WordCounts], tokens float64) (*terms, error) {
	t := &terms{Floor: uint32(max(2, math.Ceil(tokens/tokensPerFloor))), Known: 1}
	for i, w := range words.Values {
		if w.Count >= max(2, t.Floor/rareFloorShare) && w.Role != text.Stop {
			*t.Counts.At(words.Keys[i]) = w.Count
		}
	}
	for _, t.Next = range []int{2, 4, MaxTermTokens} {
		runs, err := countRuns.Run(ctx, shards, t)
		if err != nil {
			return nil, err
		}
		t.Counts.Reserve(runs.Len())
		for i, key := range runs.Keys {
			count := t.Counts.At(key)
			*count = text.AddCapped(*count, runs.Values[i])
		}
		t.Known = t.Next
	}
	return t, nil
}

var countRuns = rounds.Round[text.Shard, terms, uint32]{
	Name: "terms", Light: true,
	Counter: func(t *terms) func(*text.Shard, *rounds.Tally[uint32]) {
		grid := &runGrid{terms: t}
		var runs []uint64
		return func(s *text.Shard, into *rounds.Tally[uint32]) {
			grid.open(s)
			for i := range s.Articles {
				tokens := s.TokensOf(&s.Articles[i])
				runs = runs[:0]
				for start, end := range s.Clauses(tokens) {
					if end-start > t.Known {
						grid.fill(tokens[start:end])
						runs = grid.longer(runs)
					}
				}
				for _, hash := range runs {
					count, _ := into.At(hash)
					*count++
				}
			}
		}
	},
	Merge: func(into, from *uint32) { *into = text.AddCapped(*into, *from) },
	Keep:  func(t *terms, count *uint32) bool { return *count >= t.Floor },
}

// A span is a run of neighbouring tokens.
type span struct {
	hash   uint64
	count  uint32 // 0 if below the floor
	length int32
}

// A runGrid holds the known runs of one clause.
type runGrid struct {
	terms  *terms
	shard  *text.Shard
	words  []span // by the shard's word
	clause []uint32
	// runs[n][i] is the run of n tokens from the ith. Levels past longest hold nothing.
	runs    [MaxTermTokens + 1][text.MaxClauseTokens]span
	longest int
}

func (g *runGrid) open(s *text.Shard) {
	g.shard, g.words = s, g.words[:0]
	for _, w := range s.Words {
		g.words = append(g.words, span{w.Hash, g.terms.Counts.Get(w.Hash), w.Length})
	}
}

func (r span) then(next span) span {
	return span{hash: r.hash*text.BasePowers[next.length] + next.hash, length: r.length + next.length}
}

func (g *runGrid) fill(clause []uint32) {
	g.clause, g.longest = clause, 1
	words := g.runs[1][:len(clause)]
	for i, t := range clause {
		words[i] = g.words[t]
	}
	for n := 2; n <= g.terms.Known && g.longest == n-1; n++ {
		shorter, level := &g.runs[n-1], &g.runs[n]
		for i := 0; i+n <= len(clause); i++ {
			var r span
			if min(shorter[i].count, shorter[i+1].count) >= g.terms.Floor {
				r = shorter[i].then(words[i+n-1])
				if r.count = g.terms.Counts.Get(r.hash); r.count != 0 {
					g.longest = n
				}
			}
			level[i] = r
		}
	}
}

// count returns the count of the n tokens from the ith, or 0 if they are no known run.
func (g *runGrid) count(i, n int) uint32 {
	if i < 0 || n > g.longest || i+n > len(g.clause) {
		return 0
	}
	return g.runs[n][i].count
}

// longer appends the clause's runs of the next level that are made of known runs.
func (g *runGrid) longer(runs []uint64) []uint64 {
	known := g.terms.Known
	for i := range len(g.clause) - known {
		if g.count(i, known) < g.terms.Floor {
			continue
		}
		r := g.runs[known][i]
		for n := known + 1; n <= g.terms.Next && g.count(i+n-known, known) >= g.terms.Floor; n++ {
			if r = r.then(g.runs[1][i+n-1]); r.length > MaxFullLength {
				break
			}
			runs = append(runs, r.hash)
		}
	}
	return runs
}
