package miner

import (
	"slices"

	"github.com/suoxie/suoxie/internal/han"
	"github.com/suoxie/suoxie/miner/internal/contexts"
)

// groupSenses sets the Sense of each pair. The pairs come best first, so each sense is named
// after its best full form.
func groupSenses(listed []*verdict) {
	senses := map[string][][]*verdict{} // by abbreviation, the pairs of each sense
	for _, v := range listed {
		known := senses[v.Short]
		// A form must fit every member: 科技大学 must not join two universities.
		at := slices.IndexFunc(known, func(members []*verdict) bool {
			return !slices.ContainsFunc(members, func(member *verdict) bool { return !v.sameSense(member) })
		})
		if at < 0 {
			at, known = len(known), append(known, nil)
		}
		known[at] = append(known[at], v)
		v.Sense, senses[v.Short] = known[at][0].Full, known
	}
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
