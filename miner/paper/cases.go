package paper

import (
	"context"
	"iter"
	"maps"
	"slices"

	"github.com/suoxie/suoxie/miner"
)

// A Candidate is a pair of words whose LCS is the whole abbreviation.
type Candidate struct {
	Short, Full Word
	// Probability is set by [Rank], and sums to 1 over a case.
	Probability float64
	// StoppedBy names the first filter that rejects the pair, if one does.
	StoppedBy string
}

// Sides returns the word that is given and the word that may be chosen for it.
func (c Candidate) Sides(d Direction) (given, chosen Word) {
	if d == Abbreviate {
		return c.Full, c.Short
	}
	return c.Short, c.Full
}

// A Case is the candidates of one given word. It has at least one.
type Case []Candidate

// Cases pairs the words of the articles. It returns a case for each word that
// has a candidate, and the candidates that the filters stopped.
func Cases(ctx context.Context, articles iter.Seq2[miner.Article, error], opts Options) (cases []Case, stopped []Candidate, err error) {
	if err := opts.check(); err != nil {
		return nil, nil, err
	}
	words, err := countWords(ctx, articles, opts)
	if err != nil {
		return nil, nil, err
	}
	shorts, fulls := classify(words)
	index := newIndex(fulls)
	byWord := map[string]Case{}
	for _, short := range shorts {
		for _, full := range index.holding(short) {
			c := Candidate{Short: short, Full: full}
			given, chosen := c.Sides(opts.Direction)
			if given.Test == 0 || chosen.Train == 0 {
				continue
			}
			if i := slices.IndexFunc(opts.Filters, func(f Filter) bool { return f.Rejects(short, full) }); i >= 0 {
				c.StoppedBy = opts.Filters[i].Name
				stopped = append(stopped, c)
			} else {
				byWord[given.Text] = append(byWord[given.Text], c)
			}
		}
	}
	for _, word := range slices.Sorted(maps.Keys(byWord)) {
		cases = append(cases, byWord[word])
	}
	return cases, stopped, nil
}
