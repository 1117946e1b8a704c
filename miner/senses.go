package miner

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// groupSenses sets the Sense of each pair. The pairs come best first, so each sense is named
// after its best full form.
func groupSenses(pairs []Pair) {
	senses := map[string][][]string{} // by abbreviation, the full forms of each sense
	for i := range pairs {
		p := &pairs[i]
		known := senses[p.Short]
		// A form must fit every member: 科技大学 must not join two universities.
		at := slices.IndexFunc(known, func(members []string) bool {
			return !slices.ContainsFunc(members, func(full string) bool { return !sameSense(full, p.Full) })
		})
		if at < 0 {
			at, known = len(known), append(known, nil)
		}
		known[at] = append(known[at], p.Full)
		p.Sense, senses[p.Short] = known[at][0], known
	}
}

// sameSense reports whether two full forms of one abbreviation are variants: one is the other
// with more words, or they start alike and share most of their characters.
func sameSense(a, b string) bool {
	if isSubsequence(a, b) || isSubsequence(b, a) {
		return true
	}
	shorter := min(utf8.RuneCountInString(a), utf8.RuneCountInString(b))
	return shorter >= 4 && strings.HasPrefix(b, string([]rune(a)[:2])) && 4*commonLength(a, b) >= 3*shorter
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
