package miner

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/suoxie/suoxie/internal/rounds"
	"github.com/suoxie/suoxie/miner/sense"
)

// Describe completes any method's pairs to a result. It counts and spells their forms, picks
// example sentences, and trains a context model for each ambiguous abbreviation.
func (c *Corpus) Describe(ctx context.Context, listed, nearMisses []Pair) (*Result, error) {
	result := &Result{
		Pairs: slices.Clone(listed), NearMisses: slices.Clone(nearMisses), Forms: map[string]*Form{},
		Articles: c.vocabulary.articles, Duplicates: c.vocabulary.repeats,
	}
	plan := &usagePlan{Forms: newFormIndex(2 * (len(listed) + len(nearMisses)))}
	var pairs []*Pair
	for i := range result.Pairs {
		pairs = append(pairs, &result.Pairs[i])
		plan.add(&result.Pairs[i], c.examples)
	}
	for i := range result.NearMisses {
		pairs = append(pairs, &result.NearMisses[i])
		plan.add(&result.NearMisses[i], min(1, c.examples))
	}
	for _, p := range pairs {
		if p.Sense = cmp.Or(p.Sense, p.Full); p.Pattern == "" {
			p.Pattern = pattern(p.Short, p.Full, func(i int) bool { return i == 0 })
		}
	}
	ambiguous := ambiguities(result.Pairs, result.NearMisses)
	for _, senses := range ambiguous {
		for _, p := range senses {
			plan.Wants[plan.Forms.add(p.Full)].Contexts = true
		}
	}
	rows, err := describeUsage.Run(ctx, c.shards, plan)
	if err != nil {
		return nil, err
	}
	usageOf := func(key uint64) *usage {
		if row, found := slices.BinarySearch(rows.Keys, key); found {
			return &rows.Values[row]
		}
		return &usage{}
	}
	formUsage := func(key string) *usage { return usageOf(formKey(plan.Forms.Numbers.Get(hashText(key)) - 1)) }
	for i, p := range pairs {
		p.BothDocs = int(usageOf(pairKey(uint32(i))).Docs)
		for _, key := range []string{p.Short, p.Full} {
			if result.Forms[key] == nil {
				result.Forms[key] = formUsage(key).form(key)
			}
		}
	}
	result.SenseModels, err = trainSenses(ctx, c.workers, ambiguous, formUsage)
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

func trainSenses(ctx context.Context, workers int, ambiguous map[string][]Pair, usageOf func(string) *usage) (map[string][]byte, error) {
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

func (u *usage) form(key string) *Form {
	f := &Form{Key: key, Spellings: u.Spellings, Docs: int(u.Docs), TextDocs: int(u.TextDocs), FirstDate: u.FirstDate, LastDate: u.LastDate}
	slices.SortFunc(f.Spellings, func(a, b Spelling) int {
		return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Text, b.Text))
	})
	if len(f.Spellings) == 0 {
		f.Spellings = []Spelling{{Text: key}}
	}
	for _, example := range u.Examples {
		f.Examples = append(f.Examples, example.Value)
	}
	return f
}
