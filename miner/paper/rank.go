package paper

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/suoxie/suoxie/maxent"
	"github.com/suoxie/suoxie/miner"
)

// selection says when to stop adding features, which the paper leaves open.
var selection = maxent.SelectOptions{MaxFeatures: 100, MinGain: 0.5}

// Rank sets each candidate's probability and sorts each case, best first. The
// articles and options must be those that gave the cases.
//
// A case's model learns to tell the candidates apart by their own contexts. It
// is then shown the contexts of the given word, and its answers are averaged.
func Rank(ctx context.Context, articles iter.Seq2[miner.Article, error], cases []Case, opts Options) error {
	if err := opts.check(); err != nil {
		return err
	}
	samples, err := sampleContexts(ctx, articles, cases, opts)
	if err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(cmp.Or(max(opts.Workers, 0), runtime.GOMAXPROCS(0)))
	for _, c := range cases {
		group.Go(func() error { return c.rank(ctx, samples, opts.Direction) })
	}
	return group.Wait()
}

func (c Case) rank(ctx context.Context, samples map[string]*sample, d Direction) error {
	if len(c) == 1 {
		c[0].Probability = 1
		return nil
	}
	// Ties in the selection go to the lower id, so ids must not depend on an earlier ranking.
	slices.SortFunc(c, byText)
	ids := localIDs{}
	var events []maxent.Event
	for class, candidate := range c {
		_, word := candidate.Sides(d)
		kept := samples[word.Text].occurrences
		for _, o := range kept {
			events = append(events, maxent.Event{Features: ids.of(o), Class: class, Weight: float64(word.Train) / float64(len(kept))})
		}
	}
	given, _ := c[0].Sides(d)
	model, _, err := maxent.Select(ctx, events, len(c), selection)
	if err != nil {
		return fmt.Errorf("choose a candidate for %s: %w", given.Text, err)
	}

	for i := range c {
		c[i].Probability = 0
	}
	uses := samples[given.Text].occurrences
	var p []float64
	for _, o := range uses {
		p = model.Probabilities(ids.of(o), p)
		for i := range c {
			c[i].Probability += p[i] / float64(len(uses))
		}
	}
	slices.SortStableFunc(c, func(a, b Candidate) int {
		_, wordA := a.Sides(d)
		_, wordB := b.Sides(d)
		return cmp.Or(cmp.Compare(b.Probability, a.Probability), cmp.Compare(wordB.Train, wordA.Train))
	})
	return nil
}

func byText(a, b Candidate) int {
	return cmp.Or(cmp.Compare(a.Short.Text, b.Short.Text), cmp.Compare(a.Full.Text, b.Full.Text))
}

// localIDs numbers one case's features densely, as they are met.
type localIDs map[int32]int32

func (ids localIDs) of(o occurrence) []int32 {
	local := make([]int32, len(o.features))
	for i, f := range o.features {
		if _, ok := ids[f]; !ok {
			ids[f] = int32(len(ids))
		}
		local[i] = ids[f]
	}
	return local
}
