package han

import "unicode/utf8"

// Consume returns what is left of short after text has supplied its characters in order.
func Consume(short, text string) string {
	want, size := utf8.DecodeRuneInString(short)
	for _, r := range text {
		if r == want && size > 0 {
			short = short[size:]
			want, size = utf8.DecodeRuneInString(short)
		}
	}
	return short
}

// IsSubsequence reports whether the longest common subsequence (LCS) of the two is all of short.
func IsSubsequence(short, full string) bool { return Consume(short, full) == "" }

// CommonLength returns the length of the longest common subsequence, in characters.
func CommonLength(a, b string) int {
	runes := []rune(b)
	row := make([]int, len(runes)+1)
	for _, r := range a {
		diagonal := 0
		for j, other := range runes {
			if r == other {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], max(row[j], row[j+1], diagonal)
		}
	}
	return row[len(runes)]
}
