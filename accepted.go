package suoxie

import (
	"context"
	"errors"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/suoxie/suoxie/corpus"
	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/store"
)

// CountAccepted gives the pairs that were accepted since the last run what a mined pair has: counts,
// the corpus's spellings, examples, trends and, for an abbreviation with several senses, a sense model.
// It reads the kept articles once. It does nothing if there are no such pairs or the list keeps no
// articles, and may run beside further decisions.
func CountAccepted(ctx context.Context, list *store.Store) error {
	accepted, err := list.Uncounted(ctx)
	if err != nil || len(accepted) == 0 {
		return err
	}
	run, err := list.LastRun(ctx)
	if err != nil {
		return err
	}
	listed, nearMisses, err := pairsBeside(ctx, list, accepted)
	if err != nil {
		return err
	}
	forms := map[string]bool{}
	for _, p := range slices.Concat(listed, nearMisses) {
		forms[p.Short], forms[p.Full] = true, true
	}
	opts := miner.DefaultOptions()
	opts.Examples = run.Examples
	m, done, err := newMiner(opts, run.UserDict)
	if err != nil {
		return err
	}
	defer done()

	result := new(miner.Result)
	prepared, err := m.Prepare(ctx, passagesWith(ctx, list, slices.Collect(maps.Keys(forms))))
	if err == nil {
		defer prepared.Close()
		result, err = prepared.Describe(ctx, listed, nearMisses)
	}
	if err != nil && !errors.Is(err, miner.ErrNoChinese) { // that is: no article holds a form
		return err
	}
	// A model for one sense only tells its uses from the rest, which takes the whole corpus to compare with.
	ambiguous := map[string]bool{}
	for _, r := range accepted {
		ambiguous[r.Short.Key] = r.Ambiguous
	}
	maps.DeleteFunc(result.SenseModels, func(short string, _ []byte) bool { return !ambiguous[short] })
	return list.SaveCounts(ctx, run, accepted, result)
}

// pairsBeside returns the pairs of the rows' abbreviations that have a part in their sense models.
func pairsBeside(ctx context.Context, list *store.Store, rows []store.Row) (listed, nearMisses []miner.Pair, _ error) {
	shorts := map[string]bool{}
	for _, row := range rows {
		shorts[row.Short.Key] = true
	}
	candidates, err := list.CandidatesOf(ctx, slices.Collect(maps.Keys(shorts)))
	for _, r := range candidates {
		p := miner.Pair{Short: r.Short.Key, Full: r.Full.Key, Score: r.Score, Kind: r.Kind, Source: r.Source, Sense: r.SenseKey, BothDocs: r.BothDocs}
		switch {
		case !shorts[p.Short]:
		case r.Listed:
			listed = append(listed, p)
		case r.Review != store.Rejected && r.Score >= 0.5: // the miner may take it for a further sense
			p.StoppedBy = r.StoppedBy
			nearMisses = append(nearMisses, p)
		}
	}
	return listed, nearMisses, err
}

// wholeBytes is how much text passagesWith yields as whole articles, which sense models learn most from.
const wholeBytes = 2 << 20

// passagesWith yields the kept articles that hold any of the forms. So that a common form does not
// take as long as mining, it cuts all but the first of them down to the sentences that hold one.
func passagesWith(ctx context.Context, list *store.Store, forms []string) iter.Seq2[corpus.Document, error] {
	finder := newFinder(forms...)
	return func(yield func(corpus.Document, error) bool) {
		read := 0
		for doc, err := range list.Articles(ctx, forms...) {
			if read += len(doc.Text); read > wholeBytes {
				var passages strings.Builder
				end := 0
				for m := range finder.matches(doc.Text) {
					if m.start >= end {
						var start int
						start, end = sentenceAround(doc.Text, m, len(doc.Text))
						passages.WriteString(doc.Text[start:end] + "\n")
					}
				}
				doc.Text = passages.String()
			}
			if !yield(doc, err) {
				return
			}
		}
	}
}
