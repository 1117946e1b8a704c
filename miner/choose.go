package miner

import (
	"cmp"
	"math"
	"slices"

	"github.com/suoxie/suoxie/internal/scorecard"
)

const (
	// maxNearMisses bounds the unlisted pairs that are kept, besides the rivals of listed ones.
	maxNearMisses = 10000
	// keptRivals is how many unlisted full forms each listed abbreviation keeps.
	keptRivals = 3
	// keptEvidence is how many features each pair keeps.
	keptEvidence = 10
)

// paddedRule stops a pair that is a listed pair plus a word which both forms share. A search
// that knows 环保 = 环境保护 gains nothing from 环保部门 = 环境保护部门.
const paddedRule = "padded"

// choose splits the verdicts into the list and its near misses.
func (r *run) choose(minScore float64, model *Model) (listed, nearMisses []Pair) {
	likely := map[[2]string]bool{}
	for _, v := range r.verdicts {
		if v.Score >= minScore {
			likely[[2]string{v.Short, v.Full}] = true
		}
	}
	var chosen []*verdict
	rivals := map[string]int{}
	for i := range r.verdicts {
		v := &r.verdicts[i]
		switch {
		case v.Score < minScore:
			v.StoppedBy = LowScore
		case v.isPadded(likely):
			v.StoppedBy = paddedRule
		default:
			chosen = append(chosen, v)
			rivals[v.Short] = keptRivals
			continue
		}
		if rivals[v.Short] > 0 || len(nearMisses) < maxNearMisses {
			rivals[v.Short]--
			v.Sense = v.Full
			nearMisses = append(nearMisses, v.explained(model))
		}
	}
	groupSenses(chosen)
	for _, v := range chosen {
		listed = append(listed, v.explained(model))
	}
	return listed, nearMisses
}

func (v *verdict) isPadded(likely map[[2]string]bool) bool {
	for core := range cores(v.Short, v.Full) {
		if likely[core] && v.defined == nil {
			return true
		}
	}
	return false
}

// explained returns the pair with its pattern and its weightiest features.
func (v *verdict) explained(model *Model) Pair {
	p := v.Pair
	if v.inferred != nil {
		p.Pattern = pattern(p.Short, p.Full, func(i int) bool { return v.fullForm.Parts>>i&1 != 0 })
	} else {
		p.Pattern = pattern(p.Short, p.Full, v.defined.startsWord)
	}
	if v.inferred != nil && v.inferred.score == v.Score {
		p.Evidence = weigh(model.cards[stageFinal], measureAll(finalMeasures, v.inferred))
	} else {
		p.Evidence = weigh(model.cards[stageDefinition], v.defined.values)
	}
	return p
}

func weigh(card *scorecard.Card, values []float32) []Evidence {
	var all []Evidence
	for i, weight := range card.Explain(values) {
		switch column := card.Columns[i]; {
		case values[i] == absent:
		case column.Unordered:
			all = append(all, Evidence{Feature: column.Name, Weight: weight})
		default:
			all = append(all, Evidence{Feature: column.Name, Value: float64(values[i]), Weight: weight})
		}
	}
	slices.SortStableFunc(all, func(a, b Evidence) int { return cmp.Compare(math.Abs(b.Weight), math.Abs(a.Weight)) })
	return slices.Clone(all[:min(len(all), keptEvidence)])
}
