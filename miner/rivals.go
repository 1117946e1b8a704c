package miner

import (
	"cmp"
	"slices"
	"strings"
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
func rivalry(finalists []evidence, key func(*evidence) uint32, score func(*evidence) float64) map[uint32][]*evidence {
	groups := map[uint32][]*evidence{}
	for i := range finalists {
		groups[key(&finalists[i])] = append(groups[key(&finalists[i])], &finalists[i])
	}
	for key, members := range groups {
		slices.SortStableFunc(members, func(a, b *evidence) int { return cmp.Compare(score(b), score(a)) })
		groups[key] = members[:min(len(members), maxRivals)]
	}
	return groups
}

func byShort(e *evidence) uint32 { return e.short }
func byFull(e *evidence) uint32  { return e.full }

func fullUses(e *evidence) float64 { return float64(e.fullForm.Count) }

// best returns the highest value among the rivals that count, or the floor.
func (e *evidence) best(rivals []*evidence, floor float64, counts func(*evidence) bool, value func(*evidence) float64) float64 {
	for _, rival := range rivals {
		if v := value(rival); v > floor && rival != e && (counts == nil || counts(rival)) {
			floor = v
		}
	}
	return floor
}

// isVariant reports whether one full form is the other with words added.
func (e *evidence) isVariant(other *evidence) bool {
	return isSubsequence(e.fullForm.Text, other.fullForm.Text) || isSubsequence(other.fullForm.Text, e.fullForm.Text)
}

func (e *evidence) isUnrelated(other *evidence) bool { return !e.isVariant(other) }

func (e *evidence) extends(other *evidence) bool {
	return strings.Contains(e.fullForm.Text, other.fullForm.Text)
}

// rivalRanker returns the function that sets a finalist's standing.
func rivalRanker(finalists []evidence) func(*evidence) {
	screen := func(e *evidence) float64 { return logit(e.screen) }
	window := func(e *evidence) float64 { return e.window }
	neighbours := func(e *evidence) float64 { return e.left + e.right }
	both := func(e *evidence) float64 { return float64(e.Both) }
	shorts, fulls := rivalry(finalists, byShort, screen), rivalry(finalists, byFull, screen)
	return func(e *evidence) {
		ofShort, ofFull := shorts[e.short], fulls[e.full]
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
