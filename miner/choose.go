package miner

import (
	"cmp"
	"math"
	"slices"
	"strings"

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

// A listRule stops a likely inferred pair, given the likely pairs by abbreviation.
type listRule struct {
	name    string
	rejects func(v *verdict, likely map[string][]*verdict) bool
}

var listRules = []listRule{
	{"padded", isPadded},               // 环保部门 = 环境保护部门, given 环保 = 环境保护
	{"inserted-word", hasWordInserted}, // 港大 = 香港科技大学, given 港大 = 香港大学
}

// isPadded finds a likely pair plus a word that both forms share. A search gains nothing from it.
func isPadded(v *verdict, likely map[string][]*verdict) bool {
	for core := range cores(v.Short, v.Full) {
		if slices.ContainsFunc(likely[core[0]], func(other *verdict) bool { return other.Full == core[1] }) {
			return true
		}
	}
	return false
}

// hasWordInserted finds a full form that is a commoner one with a word inside. Were the plainer
// one only a half-shortened variant (深圳交易所), it would be the rarer.
func hasWordInserted(v *verdict, likely map[string][]*verdict) bool {
	return v.inferred.skippedInside > int(v.fullForm.Links) && slices.ContainsFunc(likely[v.Short], func(plain *verdict) bool {
		return plain.fullForm.Count > v.fullForm.Count && isSubsequence(plain.Full, v.Full) && !strings.Contains(v.Full, plain.Full)
	})
}

// choose splits the verdicts into the list and its near misses.
func (r *run) choose(minScore float64, model *Model) (listed, nearMisses []Pair) {
	likely := map[string][]*verdict{}
	for i := range r.verdicts {
		if v := &r.verdicts[i]; v.Score >= max(minScore, 0.5) {
			likely[v.Short] = append(likely[v.Short], v)
		}
	}
	var chosen, missed, doubtful []*verdict
	rivals := map[string]int{}
	for i := range r.verdicts {
		v := &r.verdicts[i]
		if v.StoppedBy = v.stoppedBy(minScore, likely); v.StoppedBy == "" {
			chosen, rivals[v.Short] = append(chosen, v), keptRivals
		} else if rivals[v.Short] > 0 || len(missed) < maxNearMisses {
			missed, rivals[v.Short] = append(missed, v), rivals[v.Short]-1
			if v.mayBeASense() {
				doubtful = append(doubtful, v)
			}
		}
	}
	groupSenses(slices.Concat(chosen, doubtful))
	explain := func(verdicts []*verdict) (pairs []Pair) {
		for _, v := range verdicts {
			pairs = append(pairs, v.explained(model))
		}
		return pairs
	}
	return explain(chosen), explain(missed)
}

func (v *verdict) stoppedBy(minScore float64, likely map[string][]*verdict) string {
	if v.Score < minScore {
		return LowScore
	}
	for _, rule := range listRules {
		if v.Source == Inferred && rule.rejects(v, likely) {
			return rule.name
		}
	}
	return ""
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
