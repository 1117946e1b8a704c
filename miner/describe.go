package miner

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/suoxie/suoxie/internal/rounds"
	"github.com/suoxie/suoxie/miner/internal/align"
	"github.com/suoxie/suoxie/miner/internal/usage"
	"github.com/suoxie/suoxie/miner/sense"
)

// Describe completes any method's pairs to a result. It counts and spells their forms, picks
// example sentences, and trains a context model for each ambiguous abbreviation.
func (c *Corpus) Describe(ctx context.Context, listed, nearMisses []Pair) (*Result, error) {
	result := &Result{
		Pairs: slices.Clone(listed), NearMisses: slices.Clone(nearMisses), Forms: map[string]*Form{},
		Articles: c.text.Vocabulary.Articles, Duplicates: c.text.Vocabulary.Repeats,
	}
	accepted := result.accept(c.accepted)
	plan := usage.NewPlan(len(result.Pairs) + len(result.NearMisses))
	var pairs []*Pair
	for i := range result.Pairs {
		pairs = append(pairs, &result.Pairs[i])
	}
	for i := range result.NearMisses {
		pairs = append(pairs, &result.NearMisses[i])
	}
	var inUse, missed []Pair
	for _, p := range pairs {
		if p.Sense = cmp.Or(p.Sense, p.Full); p.Pattern == "" {
			p.Pattern = align.Pattern(p.Short, p.Full, func(i int) bool { return i == 0 })
		}
		want := usage.Wanted{Short: p.Short, Full: p.Full, Defined: p.Source != Inferred, Examples: c.examples}
		if want.Listed = p.StoppedBy == "" || accepted[[2]string{p.Short, p.Full}]; want.Listed {
			inUse = append(inUse, *p)
		} else {
			missed, want.Examples = append(missed, *p), min(1, c.examples)
		}
		plan.Add(want)
	}
	ambiguous := ambiguities(inUse, missed)
	for _, senses := range ambiguous {
		for _, p := range senses {
			plan.WantContexts(p.Full)
		}
	}
	report, err := plan.Run(ctx, c.text)
	if err != nil {
		return nil, err
	}
	for i, p := range pairs {
		p.BothDocs = report.BothDocs(i)
		for _, key := range []string{p.Short, p.Full} {
			if result.Forms[key] == nil {
				result.Forms[key] = formOfUsage(key, report.Form(key))
			}
		}
	}
	result.Periods, result.Fingerprints = periodsOf(report.Periods()), report.Fingerprints()
	result.SenseModels, err = trainSenses(ctx, c.text.Workers, ambiguous, report.Form)
	return result, err
}

// ambiguities returns the pairs of each listed abbreviation that has, or may have, several senses.
func ambiguities(listed, nearMisses []Pair) map[string][]Pair {
	byShort := map[string][]Pair{}
	for _, p := range listed {
		byShort[p.Short] = append(byShort[p.Short], p)
	}
	for _, p := range nearMisses {
		if byShort[p.Short] != nil && p.mayBeASense() {
			byShort[p.Short] = append(byShort[p.Short], p)
		}
	}
	maps.DeleteFunc(byShort, func(_ string, pairs []Pair) bool {
		return !slices.ContainsFunc(pairs, func(p Pair) bool { return p.Sense != pairs[0].Sense })
	})
	return byShort
}

func trainSenses(ctx context.Context, workers int, ambiguous map[string][]Pair, usageOf func(string) *usage.Usage) (map[string][]byte, error) {
	shorts := slices.Sorted(maps.Keys(ambiguous))
	encoded := make([][]byte, len(shorts))
	err := rounds.Parallel(ctx, workers, len(shorts), func(share iter.Seq[int]) error {
		for i := range share {
			contexts := map[string][]sense.Context{}
			for _, p := range ambiguous[shorts[i]] {
				for _, c := range usageOf(p.Full).Contexts {
					contexts[p.Sense] = append(contexts[p.Sense], c.Value)
				}
			}
			if len(contexts) == 0 {
				continue
			}
			model, err := sense.Train(contexts)
			if err == nil {
				encoded[i], err = model.MarshalBinary()
			}
			if err != nil {
				return fmt.Errorf("train the senses of %s: %w", shorts[i], err)
			}
		}
		return nil
	})
	models := map[string][]byte{}
	for i, short := range shorts {
		if encoded[i] != nil {
			models[short] = encoded[i]
		}
	}
	return models, err
}

func periodsOf(counted []usage.Period) (periods []Period) {
	for _, p := range counted {
		periods = append(periods, Period(p))
	}
	return periods
}

func formOfUsage(key string, u *usage.Usage) *Form {
	f := &Form{Key: key, Periods: periodsOf(u.Periods), Docs: int(u.Docs), TextDocs: int(u.TextDocs), FirstDate: u.FirstDate, LastDate: u.LastDate}
	for _, s := range u.Spellings {
		f.Spellings = append(f.Spellings, Spelling(s))
	}
	slices.SortFunc(f.Spellings, func(a, b Spelling) int {
		return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Text, b.Text))
	})
	if len(f.Spellings) == 0 {
		f.Spellings = []Spelling{{Text: key}}
	}
	for _, drawn := range u.Examples {
		f.Examples = append(f.Examples, Example(drawn.Value))
	}
	return f
}
