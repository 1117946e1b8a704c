package paper

import (
	"cmp"
	"context"
	"slices"

	"github.com/suoxie/suoxie/miner"
)

// NotBest is the StoppedBy of a candidate that lost to another.
const NotBest = "not-best"

// maxNearMisses is the most unlisted candidates that a result explains.
const maxNearMisses = 20000

// Mine lists the best candidate of each word in the corpus that has one.
func Mine(ctx context.Context, corpus *miner.Corpus, opts Options) (*miner.Result, error) {
	cases, unlisted, err := Cases(ctx, corpus.Articles(ctx), opts)
	if err != nil {
		return nil, err
	}
	if err := Rank(ctx, corpus.Articles(ctx), cases, opts); err != nil {
		return nil, err
	}
	var listed []Candidate
	for _, candidates := range cases {
		if best := candidates[0]; best.Probability >= opts.MinScore {
			listed = append(listed, best)
		} else {
			best.StoppedBy = miner.LowScore
			unlisted = append(unlisted, best)
		}
		for _, c := range candidates[1:] {
			c.StoppedBy = NotBest
			unlisted = append(unlisted, c)
		}
	}
	nearMisses := pairs(unlisted)
	return corpus.Describe(ctx, pairs(listed), nearMisses[:min(len(nearMisses), maxNearMisses)])
}

// pairs sorts the candidates, by probability and then by the rarer form's count, and converts them.
func pairs(candidates []Candidate) []miner.Pair {
	support := func(c Candidate) int { return min(c.Short.Train, c.Full.Train) }
	slices.SortFunc(candidates, func(a, b Candidate) int {
		return cmp.Or(cmp.Compare(b.Probability, a.Probability), cmp.Compare(support(b), support(a)), byText(a, b))
	})
	list := make([]miner.Pair, len(candidates))
	for i, c := range candidates {
		list[i] = miner.Pair{
			Short: c.Short.Text, Full: c.Full.Text, Sense: c.Full.Text,
			Score: min(c.Probability, 1), Kind: kind(c.Full), Source: miner.Inferred, StoppedBy: c.StoppedBy,
		}
	}
	return list
}

// kind goes by the full form's tag, since the paper has no kinds.
func kind(full Word) miner.Kind {
	if slices.Contains([]string{"nr", "nrfg", "nrt", "ns", "nt", "nz"}, full.Tag) {
		return miner.Name
	}
	return miner.Term
}
