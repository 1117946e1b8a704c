package han

import "strings"

// SameSense reports whether two folded full forms of one abbreviation are, by their spelling,
// wordings of one thing. Names must also start and end alike, since 上海大学 and 山东大学 are two,
// and share most of the longer one, since the abbreviation alone makes a short one much like it.
func SameSense(short, a, b string, names bool) bool {
	if IsSubsequence(a, b) || IsSubsequence(b, a) {
		return true
	}
	shorter, common := min(Length(a), Length(b)), CommonLength(a, b)
	alike := shorter >= 4 && 4*common >= 3*shorter
	switch {
	case IsAcronym(short): // translations of one name
		return 5*common >= 3*shorter
	case names:
		return alike && strings.HasPrefix(b, string([]rune(a)[:2])) && Last(a) == Last(b) && 3*common >= 2*max(Length(a), Length(b))
	}
	return alike && (Length(a) == Length(b) || Last(a) == Last(b))
}
