package miner

import (
	"context"
	"math"
	"slices"

	"github.com/suoxie/suoxie/internal/rounds"
	"github.com/suoxie/suoxie/internal/scorecard"
	"github.com/suoxie/suoxie/miner/internal/align"
	"github.com/suoxie/suoxie/miner/internal/define"
	"github.com/suoxie/suoxie/miner/internal/evidence"
	"github.com/suoxie/suoxie/miner/internal/measure"
)

// explain returns the verdicts' pairs, each with its pattern and its weightiest features.
func explain(ctx context.Context, workers int, verdicts []*verdict, model *Model) ([]Pair, error) {
	pairs := make([]Pair, len(verdicts))
	return pairs, rounds.Each(ctx, workers, len(pairs), func() func(int) {
		return func(i int) { pairs[i] = verdicts[i].explained(model) }
	})
}

func (v *verdict) explained(model *Model) Pair {
	p := v.Pair
	if v.inferred == nil && v.defined == nil {
		return p
	}
	if v.inferred != nil {
		p.Pattern = align.Pattern(p.Short, p.Full, func(i int) bool { return v.fullForm.Parts>>i&1 != 0 })
	} else {
		p.Pattern = align.Pattern(p.Short, p.Full, v.defined.StartsWord)
	}
	if v.defined != nil && (v.inferred == nil || v.Score <= v.defined.Score) {
		p.Evidence = weigh(model.cards[define.TrustStage.Name], v.defined.Values)
		return p
	}
	p.Evidence = weigh(model.cards[evidence.FinalStage.Name], evidence.FinalStage.Values(v.inferred))
	if lean := measure.Logit(v.Score) - measure.Logit(v.inferred.Score); lean != 0 && p.Source != Known {
		p.Evidence = withEvidence(p.Evidence, Evidence{Feature: salient, Value: v.inferred.Salience, Weight: lean})
	}
	return p
}

func weigh(card *scorecard.Card, values []float32) (heaviest []Evidence) {
	for i, weight := range card.Explain(values) {
		if column := &card.Columns[i]; values[i] != measure.Absent {
			e := Evidence{Feature: column.Name, Weight: weight}
			if !column.Unordered {
				e.Value = float64(values[i])
			}
			heaviest = withEvidence(heaviest, e)
		}
	}
	return heaviest
}

// withEvidence adds a feature to the heaviest few, if it is among them.
func withEvidence(heaviest []Evidence, e Evidence) []Evidence {
	const kept = 10
	at := len(heaviest)
	for at > 0 && math.Abs(heaviest[at-1].Weight) < math.Abs(e.Weight) {
		at--
	}
	if at == kept {
		return heaviest
	}
	return slices.Insert(heaviest[:min(len(heaviest), kept-1)], at, e)
}
