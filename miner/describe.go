package miner

import (
	"cmp"
	"context"
	"slices"

	"github.com/suoxie/suoxie/miner/internal/align"
	"github.com/suoxie/suoxie/miner/internal/usage"
)

// Describe completes any method's pairs to a result. It counts and spells their forms, picks
// example sentences, estimates each sense's share, and trains the context models.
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
	var inUse, missed []*Pair
	for _, p := range pairs {
		if p.Sense = cmp.Or(p.Sense, p.Full); p.Pattern == "" {
			p.Pattern = align.Pattern(p.Short, p.Full, func(i int) bool { return i == 0 })
		}
		want := usage.Wanted{Short: p.Short, Full: p.Full, Defined: p.Source != Inferred, Examples: c.examples}
		if want.Listed = p.StoppedBy == "" || accepted[[2]string{p.Short, p.Full}]; want.Listed {
			inUse = append(inUse, p)
		} else {
			missed, want.Examples = append(missed, p), min(1, c.examples)
		}
		plan.Add(want)
	}
	lexemes := lexemesOf(inUse, missed)
	for _, l := range lexemes {
		for _, p := range slices.Concat(l.senses...) {
			plan.WantSense(p.Short, p.Full, p.Kind == Name, len(l.senses) > 1)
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
				result.Forms[key] = formOfUsage(key, report)
			}
		}
	}
	result.Periods, result.Fingerprints = periodsOf(report.Periods()), report.Fingerprints()
	return result, result.describeSenses(ctx, c.text.Workers, lexemes, report)
}

func periodsOf(counted []usage.Period) (periods []Period) {
	for _, p := range counted {
		periods = append(periods, Period(p))
	}
	return periods
}

func formOfUsage(key string, report usage.Report) *Form {
	u := report.Form(key)
	f := &Form{Key: key, Periods: periodsOf(u.Periods), Docs: int(u.Docs), TextDocs: int(u.TextDocs), TailDocs: report.TailDocs(key)}
	f.FirstDate, f.LastDate = u.FirstDate, u.LastDate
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
