package paper

import (
	"cmp"
	"context"
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/suoxie/suoxie/maxent"
	"github.com/suoxie/suoxie/miner"
)

// maxContexts bounds what is kept of one word, and with that memory and training time.
const maxContexts = 200

// An occurrence is the features around one use of a word.
type occurrence struct {
	// lot is drawn from the article's hash, so that no sample depends on the articles' order.
	lot      uint64
	features []int32
}

// A sample keeps a word's occurrences with the lowest lots.
type sample struct {
	given       bool // the word is to be expanded or abbreviated, so test articles supply it
	highest     uint64
	occurrences []occurrence
}

func (s *sample) trim() {
	slices.SortFunc(s.occurrences, func(a, b occurrence) int { return cmp.Compare(a.lot, b.lot) })
	if len(s.occurrences) > maxContexts {
		s.occurrences = slices.Delete(s.occurrences, maxContexts, len(s.occurrences))
		s.highest = s.occurrences[maxContexts-1].lot
	}
}

// sampleContexts samples the contexts of every word in a case that needs a choice.
func sampleContexts(ctx context.Context, articles iter.Seq2[miner.Article, error], cases []Case, opts Options) (map[string]*sample, error) {
	samples := map[string]*sample{}
	for _, candidates := range cases {
		if len(candidates) == 1 {
			continue
		}
		for _, c := range candidates {
			given, chosen := c.Sides(opts.Direction)
			samples[given.Text] = &sample{given: true, highest: math.MaxUint64}
			samples[chosen.Text] = &sample{highest: math.MaxUint64}
		}
	}
	var names maxent.Names
	for article, err := range articles {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		train, test := opts.roles(article)
		lots := rand.NewPCG(article.Hash, 0)
		for i, token := range article.Tokens {
			s, lot := samples[token.Text], lots.Uint64()
			if s == nil || lot > s.highest || s.given && !test || !s.given && !train {
				continue
			}
			o := occurrence{lot: lot}
			for _, name := range opts.Template.Features(article.Tokens, i, i+1) {
				o.features = append(o.features, names.Add(name))
			}
			if s.occurrences = append(s.occurrences, o); len(s.occurrences) == 2*maxContexts {
				s.trim()
			}
		}
	}
	for _, s := range samples {
		s.trim()
	}
	return samples, nil
}
