package miner

import (
	"slices"
	"strings"
	"unicode/utf8"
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
	a, b := v.Full, other.Full
	if isSubsequence(a, b) || isSubsequence(b, a) {
		return true
	}
	length, otherLength := utf8.RuneCountInString(a), utf8.RuneCountInString(b)
	shorter := min(length, otherLength)
	alike := shorter >= 4 && 4*commonLength(a, b) >= 3*shorter
	switch {
	case isAcronym(v.Short): // translations of one name
		return 5*commonLength(a, b) >= 3*shorter
	case v.Kind == Name || other.Kind == Name:
		return alike && strings.HasPrefix(b, string([]rune(a)[:2])) && lastRune(a) == lastRune(b)
	case alike && (length == otherLength || lastRune(a) == lastRune(b)):
		return true
	}
	return v.inferred != nil && other.inferred != nil && cosine(v.inferred.fullWindow, other.inferred.fullWindow) >= sameTermLikeness
}

// commonLength returns the length of the longest common subsequence.
func commonLength(a, b string) int {
	runes := []rune(b)
	row := make([]int, len(runes)+1)
	for _, r := range a {
		diagonal := 0
		for j, other := range runes {
			best := max(row[j], row[j+1], diagonal+int(count(r == other)))
			diagonal, row[j+1] = row[j+1], best
		}
	}
	return row[len(runes)]
}
