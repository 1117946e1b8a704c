package term

import (
	"github.com/suoxie/suoxie/internal/rounds"
	"github.com/suoxie/suoxie/miner/internal/text"
)

// collectForms turns the counted terms into forms.
var collectForms = rounds.Round[text.Shard, terms, Record]{
	Name: "forms", Light: true,
	Counter: func(t *terms) func(*text.Shard, *rounds.Tally[Record]) {
		c := &formCollector{grid: runGrid{terms: t}}
		return func(s *text.Shard, into *rounds.Tally[Record]) {
			c.grid.open(s)
			c.rare.open(s)
			c.shard, c.into = s, into
			for i := range s.Articles {
				c.collect(&s.Articles[i])
			}
		}
	},
	Merge: (*Record).merge,
	Keep: func(t *terms, f *Record) bool {
		return f.Uses >= t.Floor/rareFloorShare && (f.CanBeShort() || f.CanBeFull()) && f.hasHan()
	},
}

type formCollector struct {
	recorder
	grid runGrid
	rare rareFinder
}

func (c *formCollector) collect(a *text.Article) {
	c.start(a)
	c.rare.shorts = c.rare.shorts[:0]
	for start, end := range c.shard.Clauses(c.tokens) {
		c.grid.fill(c.tokens[start:end])
		for n := 1; n <= c.grid.longest; n++ {
			for i := 0; start+i+n <= end; i++ {
				c.collectRun(start, i, n)
			}
		}
	}
	for start, end := range c.rare.fullForms(c.tokens) {
		var r span
		for _, t := range c.tokens[start:end] {
			r = r.then(c.grid.words[t])
		}
		if c.uses.Get(r.hash) == 0 {
			use := Use{Count: max(1, c.grid.terms.Counts.Get(r.hash))}
			c.add(r.hash, start, end, &use)
		}
		f, _ := c.into.At(r.hash)
		f.Followed = true
	}
}

// swallowedShare is the share of a run's uses from which one longer run swallows it.
const swallowedShare = 0.9

// collectRun records the run of n tokens from the ith of the clause that starts at the given token.
func (c *formCollector) collectRun(clause, i, n int) {
	r := &c.grid.runs[n][i]
	if r.count == 0 || r.length < 2 || r.length > MaxFullLength {
		return
	}
	start, end := clause+i, clause+i+n
	// The segmenter splits unknown abbreviations, and may take one character for a function word.
	if r.length > 3 && (c.role(start) == text.Link || c.role(end-1) == text.Link) {
		return
	}
	use := Use{Count: r.count}
	if c.role(start-1) == text.Content {
		use.MaxLeft = c.grid.count(i-1, n+1)
	}
	if c.role(end) == text.Content {
		use.MaxRight = c.grid.count(i, n+1)
	}
	if n > 1 {
		if float64(max(use.MaxLeft, use.MaxRight)) >= swallowedShare*float64(r.count) {
			return
		}
		use.Head, use.Tail = c.grid.count(i, n-1), c.grid.count(i+1, n-1)
	}
	if uses := c.add(r.hash, start, end, &use); uses == 2 || uses == 1 && use.Titles > 0 {
		c.rare.propose(c.tokens[start:end], r.length)
	}
}
