package miner

import (
	"slices"
	"strings"

	"github.com/suoxie/suoxie/internal/han"
	"github.com/suoxie/suoxie/miner/internal/evidence"
	"github.com/suoxie/suoxie/miner/internal/measure"
	"github.com/suoxie/suoxie/miner/internal/text"
)

const (
	// maxNearMisses bounds the unlisted pairs that are kept, besides the rivals of listed ones.
	maxNearMisses = 10000
	// A listed abbreviation keeps so many unlisted full forms, from that score on.
	keptRivals, minRivalScore = 3, 0.1
	// So does each short form that stands in commonDocs articles.
	commonDocs = 10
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
	// 重大 = 重庆大学, 台中 = 台湾和中国
	{"another-word", isAnotherWord, measure.Gloss{"the short form is mostly a place or an everyday word, and few of its articles have the full form", "短词多半是地名或日常用词，含它的文章很少写出此全称", "短詞多半是地名或日常用詞，含它的文章很少寫出此全稱"}},
}

// isPadded finds a likely pair plus a word that both forms share. A search gains nothing from it,
// and no reader looks it up unless it is a name or term of its own: 世卫组织.
func isPadded(v *verdict, likely map[string][]*verdict) bool {
	if v.Salience > 0.5 {
		return false
	}
	for core := range evidence.Cores(v.Short, v.Full) {
		if slices.ContainsFunc(likely[core[0]], func(other *verdict) bool { return other.Full == core[1] }) {
			return true
		}
	}
	return false
}

// hasWordInserted finds a full form that is a commoner one with a word inside. Were the plainer
// one only a half-shortened variant, it would be the rarer (深圳交易所) or end in the abbreviation (中国证监会).
func hasWordInserted(v *verdict, likely map[string][]*verdict) bool {
	return v.inferred.SkippedInside > int(v.fullForm.Links) && slices.ContainsFunc(likely[v.Short], func(plain *verdict) bool {
		return plain.fullForm.Count > v.fullForm.Count && han.IsSubsequence(plain.Full, v.Full) &&
			!strings.Contains(v.Full, plain.Full) && !strings.HasSuffix(plain.Full, v.Short)
	})
}

// isAnotherWord finds a pair that may be right somewhere, but would mislead nearly every search for its short form.
func isAnotherWord(v *verdict, _ map[string][]*verdict) bool {
	const few, everyday = 10, 11 // one article in so many; the dictionary has seen it a thousand times
	short := v.shortForm
	describes := short.TokenCount() == 1 && short.Commonness >= everyday && (short.FirstTag == text.TagVerb || short.FirstTag == text.TagAdjective)
	return few*v.BothDocs < int(short.Docs) && (describes && v.Kind == Name && !v.inferred.Consecutive() || v.inferred.NamesAPlace())
}

// choose splits the verdicts into the list and its near misses.
func choose(verdicts []verdict, minScore float64, accepted []KnownPair) (chosen, missed []*verdict) {
	likely := map[string][]*verdict{}
	for i := range verdicts {
		if v := &verdicts[i]; v.Score >= max(minScore, 0.5) && v.StoppedBy == "" && v.fullForm != nil {
			likely[v.Short] = append(likely[v.Short], v)
		}
	}
	var doubtful []*verdict
	rivals, wanted := map[string]int{}, map[[2]string]bool{}
	for _, p := range accepted {
		wanted[p.key()] = true
	}
	for i := range verdicts {
		v := &verdicts[i]
		if _, met := rivals[v.Short]; !met && v.shortForm != nil && v.shortForm.Docs >= commonDocs {
			rivals[v.Short] = keptRivals
		}
		if v.StoppedBy = v.stoppedBy(minScore, likely); v.StoppedBy == "" {
			chosen, rivals[v.Short] = append(chosen, v), keptRivals
		} else if rivals[v.Short] > 0 && v.Score >= minRivalScore || len(missed) < maxNearMisses || wanted[[2]string{v.Short, v.Full}] {
			missed, rivals[v.Short] = append(missed, v), rivals[v.Short]-1
			if v.mayBeASense() {
				doubtful = append(doubtful, v)
			}
		}
	}
	groupSenses(slices.Concat(chosen, doubtful))
	return chosen, missed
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
