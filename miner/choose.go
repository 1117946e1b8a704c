package miner

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/suoxie/suoxie/internal/han"
	"github.com/suoxie/suoxie/internal/scorecard"
	"github.com/suoxie/suoxie/miner/internal/align"
	"github.com/suoxie/suoxie/miner/internal/define"
	"github.com/suoxie/suoxie/miner/internal/evidence"
	"github.com/suoxie/suoxie/miner/internal/measure"
)

const (
	// maxNearMisses bounds the unlisted pairs that are kept, besides the rivals of listed ones.
	maxNearMisses = 10000
	// keptRivals is how many unlisted full forms each listed abbreviation keeps.
	keptRivals = 3
	// Each short form that stands in commonDocs articles keeps as many of those that score minNearScore.
	commonDocs, minNearScore = 10, 0.05
	// keptEvidence is how many features each pair keeps.
	keptEvidence = 10
)

// A listRule stops a likely inferred pair, given the likely pairs by abbreviation.
type listRule struct {
	name    string
	rejects func(v *verdict, likely map[string][]*verdict) bool
	gloss   measure.Gloss
}

var listRules = []listRule{
	// 环保部门 = 环境保护部门, given 环保 = 环境保护
	{"padded", isPadded, measure.Gloss{"it is a listed pair plus a word that both forms share", "只是在已收录的词对两边加了同一个词", "只是在已收錄的詞對兩邊加了同一個詞"}},
	// 港大 = 香港科技大学, given 港大 = 香港大学
	{"inserted-word", hasWordInserted, measure.Gloss{"it adds a word inside a commoner full form of the same abbreviation, so it likely names something else", "它在该简称更常见的全称中间多了一个词，很可能另有所指", "它在該簡稱更常見的全稱中間多了一個詞，很可能另有所指"}},
}

// isPadded finds a likely pair plus a word that both forms share. A search gains nothing from it.
func isPadded(v *verdict, likely map[string][]*verdict) bool {
	for core := range evidence.Cores(v.Short, v.Full) {
		if slices.ContainsFunc(likely[core[0]], func(other *verdict) bool { return other.Full == core[1] }) {
			return true
		}
	}
	return false
}

// hasWordInserted finds a full form that is a commoner one with a word inside. Were the plainer
// one only a half-shortened variant (深圳交易所), it would be the rarer.
func hasWordInserted(v *verdict, likely map[string][]*verdict) bool {
	return v.inferred.SkippedInside > int(v.fullForm.Links) && slices.ContainsFunc(likely[v.Short], func(plain *verdict) bool {
		return plain.fullForm.Count > v.fullForm.Count && han.IsSubsequence(plain.Full, v.Full) && !strings.Contains(v.Full, plain.Full)
	})
}

// choose splits the verdicts into the list and its near misses.
func choose(verdicts []verdict, minScore float64, accepted []KnownPair, model *Model) (listed, nearMisses []Pair) {
	likely := map[string][]*verdict{}
	for i := range verdicts {
		if v := &verdicts[i]; v.Score >= max(minScore, 0.5) && v.StoppedBy == "" && v.fullForm != nil {
			likely[v.Short] = append(likely[v.Short], v)
		}
	}
	var chosen, missed, doubtful []*verdict
	rivals, wanted := map[string]int{}, map[[2]string]bool{}
	for _, p := range accepted {
		wanted[p.key()] = true
	}
	for i := range verdicts {
		v := &verdicts[i]
		if _, met := rivals[v.Short]; !met && v.Score >= minNearScore && v.shortForm != nil && v.shortForm.Docs >= commonDocs {
			rivals[v.Short] = keptRivals
		}
		if v.StoppedBy = v.stoppedBy(minScore, likely); v.StoppedBy == "" {
			chosen, rivals[v.Short] = append(chosen, v), keptRivals
		} else if rivals[v.Short] > 0 || len(missed) < maxNearMisses || wanted[[2]string{v.Short, v.Full}] {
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
	if v.StoppedBy != "" {
		return v.StoppedBy
	}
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
	if v.inferred == nil && v.defined == nil {
		return p
	}
	if v.inferred != nil {
		p.Pattern = align.Pattern(p.Short, p.Full, func(i int) bool { return v.fullForm.Parts>>i&1 != 0 })
	} else {
		p.Pattern = align.Pattern(p.Short, p.Full, v.defined.StartsWord)
	}
	if v.defined == nil || v.inferred != nil && v.inferred.Score >= v.defined.Score {
		p.Evidence = weigh(model.cards[evidence.FinalStage.Name], evidence.FinalStage.Values(v.inferred))
	} else {
		p.Evidence = weigh(model.cards[define.TrustStage.Name], v.defined.Values)
	}
	return p
}

func weigh(card *scorecard.Card, values []float32) []Evidence {
	var all []Evidence
	for i, weight := range card.Explain(values) {
		switch column := card.Columns[i]; {
		case values[i] == measure.Absent:
		case column.Unordered:
			all = append(all, Evidence{Feature: column.Name, Weight: weight})
		default:
			all = append(all, Evidence{Feature: column.Name, Value: float64(values[i]), Weight: weight})
		}
	}
	slices.SortStableFunc(all, func(a, b Evidence) int { return cmp.Compare(math.Abs(b.Weight), math.Abs(a.Weight)) })
	return slices.Clone(all[:min(len(all), keptEvidence)])
}
