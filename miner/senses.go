package miner

import (
	"slices"
	"strings"

	"github.com/suoxie/suoxie/internal/han"
	"github.com/suoxie/suoxie/miner/internal/contexts"
)

// groupSenses sets the Sense of each pair. The pairs come best first, and each sense is named
// after its best full form.
func groupSenses(listed []*verdict) {
	senses := map[string][][]*verdict{} // by abbreviation, the pairs of each sense
	senseOf := map[*verdict]int{}
	// The longest wordings go first, since they hold the others together: 中国足协 and 足球协会.
	for _, v := range slices.SortedStableFunc(slices.Values(listed), func(a, b *verdict) int { return len(b.Full) - len(a.Full) }) {
		known := senses[v.Short]
		at := slices.IndexFunc(known, v.belongsTo)
		if at < 0 {
			at, known = len(known), append(known, nil)
		}
		known[at] = append(known[at], v)
		senseOf[v], senses[v.Short] = at, known
	}
	for _, v := range listed {
		if v.Sense == "" {
			for _, member := range senses[v.Short][senseOf[v]] {
				member.Sense = v.Full
			}
		}
	}
}

// belongsTo reports whether the full form shortens one of a sense's, or is a variant of all.
// Being like one is not enough: 科技大学 must not join two universities.
func (v *verdict) belongsTo(members []*verdict) bool {
	items := withoutJoiners(v.Full)
	shortens := func(member *verdict) bool { return han.IsSubsequence(items, member.Full) }
	return slices.ContainsFunc(members, shortens) || !slices.ContainsFunc(members, func(member *verdict) bool { return !v.sameSense(member) })
}

// withoutJoiners drops what stands between the items of a list, since that varies freely.
func withoutJoiners(full string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(han.Joiners, r) {
			return -1
		}
		return r
	}, full)
}

// mayBeASense reports whether a near miss is a name too likely to ignore. It is not listed, but
// it competes in the context model, so that its uses are not taken for a listed sense's.
func (p *Pair) mayBeASense() bool {
	return p.StoppedBy == LowScore && p.Kind == Name && p.Source == Inferred && p.Score >= 0.5 && p.BothDocs > 0
}

// sameTermLikeness is the likeness of contexts from which two terms mean the same.
const sameTermLikeness = 0.15

// sameSense reports whether two full forms of one abbreviation are variants. Names must be
// written alike, since two universities are used alike too. Terms may also be used alike.
func (v *verdict) sameSense(other *verdict) bool {
	names := v.Kind == Name || other.Kind == Name
	if alike := han.SameSense(v.Short, v.Full, other.Full, names); alike || names || han.IsAcronym(v.Short) {
		return alike
	}
	return v.inferred != nil && other.inferred != nil && contexts.Cosine(v.inferred.FullWindow, other.inferred.FullWindow) >= sameTermLikeness
}
