package evidence

import (
	"cmp"
	"slices"
	"strings"

	"github.com/suoxie/suoxie/internal/han"
	"github.com/suoxie/suoxie/miner/internal/measure"
)

// maxRivals bounds the candidates that each one is compared with.
const maxRivals = 40

// standing compares a candidate with the others of its short form and of its full form.
// Each value is its own less the best other's.
type standing struct {
	rivals                             int
	screenLead, screenLeadForFull      float64
	windowLead, neighbourLead          float64
	windowLeadForFull, meetingsLead    float64
	windowLeadOverOthers, fullUsesLead float64
}

// rivalry returns the finalists that share each value of key, the best by score first.
func rivalry(finalists []Evidence, key func(*Evidence) uint32, score func(*Evidence) float64) map[uint32][]*Evidence {
	groups := map[uint32][]*Evidence{}
	for i := range finalists {
		groups[key(&finalists[i])] = append(groups[key(&finalists[i])], &finalists[i])
	}
	for key, members := range groups {
		slices.SortStableFunc(members, func(a, b *Evidence) int { return cmp.Compare(score(b), score(a)) })
		groups[key] = members[:min(len(members), maxRivals)]
	}
	return groups
}

func byShort(e *Evidence) uint32 { return e.Short }
func byFull(e *Evidence) uint32  { return e.Full }

func fullUses(e *Evidence) float64 { return float64(e.FullForm.Count) }

// best returns the highest value among the rivals that count, or the floor.
func (e *Evidence) best(rivals []*Evidence, floor float64, counts func(*Evidence) bool, value func(*Evidence) float64) float64 {
	for _, rival := range rivals {
		if v := value(rival); v > floor && rival != e && (counts == nil || counts(rival)) {
			floor = v
		}
	}
	return floor
}

// isVariant reports whether one full form is the other with words added.
func (e *Evidence) isVariant(other *Evidence) bool {
	return han.IsSubsequence(e.FullForm.Text, other.FullForm.Text) || han.IsSubsequence(other.FullForm.Text, e.FullForm.Text)
}

func (e *Evidence) isUnrelated(other *Evidence) bool { return !e.isVariant(other) }

func (e *Evidence) extends(other *Evidence) bool {
	return strings.Contains(e.FullForm.Text, other.FullForm.Text)
}

// rivalRanker returns the function that sets a finalist's standing.
func rivalRanker(finalists []Evidence) func(*Evidence) {
	screen := func(e *Evidence) float64 { return measure.Logit(e.screen) }
	window := func(e *Evidence) float64 { return e.window }
	neighbours := func(e *Evidence) float64 { return e.left + e.right }
	both := func(e *Evidence) float64 { return float64(e.Both) }
	shorts, fulls := rivalry(finalists, byShort, screen), rivalry(finalists, byFull, screen)
	return func(e *Evidence) {
		ofShort, ofFull := shorts[e.Short], fulls[e.Full]
		e.standing = standing{
			rivals:               len(ofShort),
			screenLead:           screen(e) - e.best(ofShort, -7, nil, screen),
			screenLeadForFull:    screen(e) - e.best(ofFull, -7, nil, screen),
			windowLead:           window(e) - e.best(ofShort, 0, nil, window),
			windowLeadOverOthers: window(e) - e.best(ofShort, 0, e.isUnrelated, window),
			windowLeadForFull:    window(e) - e.best(ofFull, 0, nil, window),
			neighbourLead:        neighbours(e) - e.best(ofShort, 0, nil, neighbours),
			meetingsLead:         (both(e) + 1) / (e.best(ofShort, 0, nil, both) + 1),
			fullUsesLead:         fullUses(e) / e.best(ofShort, fullUses(e), e.isVariant, fullUses),
		}
	}
}

var rivalGroup = measure.Group[Evidence]{
	Name: "rivals",
	Measures: []pairMeasure{
		measure.Amount("screen", func(e *Evidence) float64 { return e.screen },
			"its score before contexts are compared", "比较上下文之前的得分", "比較上下文之前的得分"),
		measure.Amount("rivals", func(e *Evidence) float64 { return float64(e.rivals) },
			"candidate full forms of the abbreviation", "该简称的候选全称数", "該簡稱的候選全稱數"),
		measure.Amount("screen-lead", func(e *Evidence) float64 { return e.screenLead },
			"lead over the abbreviation's other full forms, by alignment and counts", "在取字和计数上领先其他候选全称的程度", "在取字和計數上領先其他候選全稱的程度"),
		measure.Amount("screen-lead-for-full", func(e *Evidence) float64 { return e.screenLeadForFull },
			"lead over the full form's other abbreviations, by alignment and counts", "在取字和计数上领先其他候选简称的程度", "在取字和計數上領先其他候選簡稱的程度"),
		measure.Amount("window-lead", func(e *Evidence) float64 { return e.windowLead },
			"lead over the abbreviation's other full forms, by context", "在上下文上领先其他候选全称的程度", "在上下文上領先其他候選全稱的程度"),
		measure.Amount("window-lead-over-others", func(e *Evidence) float64 { return e.windowLeadOverOthers },
			"lead over full forms of other senses, by context", "在上下文上领先其他义项的程度", "在上下文上領先其他義項的程度"),
		measure.Amount("window-lead-for-full", func(e *Evidence) float64 { return e.windowLeadForFull },
			"lead over the full form's other abbreviations, by context", "在上下文上领先其他候选简称的程度", "在上下文上領先其他候選簡稱的程度"),
		measure.Amount("claimed-uses", func(e *Evidence) float64 { return e.claimedUses },
			"share of the abbreviation's uses that fit this full form better than its rival", "简称的用例中更符合此全称的比例", "簡稱的用例中更符合此全稱的比例"),
		measure.Amount("rival-likeness", func(e *Evidence) float64 { return e.rivalLikeness },
			"likeness of the full form's contexts to its rival's", "全称与其竞争者上下文的相似度", "全稱與其競爭者上下文的相似度"),
		measure.Amount("neighbour-lead", func(e *Evidence) float64 { return e.neighbourLead },
			"lead over the abbreviation's other full forms, by neighbours", "在邻词上领先其他候选全称的程度", "在鄰詞上領先其他候選全稱的程度"),
		measure.Amount("meetings-lead", func(e *Evidence) float64 { return e.meetingsLead },
			"lead over the abbreviation's other full forms, by shared articles", "在同现文章数上领先其他候选全称的程度", "在同現文章數上領先其他候選全稱的程度"),
		measure.Amount("commonest-variant", func(e *Evidence) float64 { return e.fullUsesLead },
			"uses of the full form beside those of its commonest variant", "全称与其最常见变体的次数之比", "全稱與其最常見變體的次數之比"),
	},
}
