package export

import (
	"slices"
	"strings"
	"unicode"

	"github.com/suoxie/suoxie/internal/han"
)

// A termCheck says why an engine cannot be given a term, if it cannot.
type termCheck func(term string) Reason

// unsearchable refuses a term that any analysis would turn into another (C++ into c) or into nothing.
func unsearchable(term string) Reason {
	for word := range strings.SplitSeq(term, " ") {
		if word == "" || strings.ContainsFunc(word, func(r rune) bool { return !isWordRune(r) }) {
			return Punctuation
		}
	}
	return ""
}

func isWordRune(r rune) bool {
	return unicode.In(r, unicode.Lu, unicode.Ll, unicode.Lo, unicode.Nd, unicode.Ideographic)
}

// englishStopWords are those of Lucene's EnglishAnalyzer, and IK's stock list.
var englishStopWords = strings.Fields(`a an and are as at be but by for if in into is it no not of on or
	such that the their then there these they this to was will with`)

// fatalToLucene also refuses a term from which a stock analyzer removes a word, as A from A股.
// One such term keeps the whole index from opening.
func fatalToLucene(term string) Reason {
	if reason := unsearchable(term); reason != "" {
		return reason
	}
	key := termKey(term)
	for word := range strings.FieldsFuncSeq(key, func(r rune) bool { return !han.IsAlphanumeric(r) }) {
		if slices.Contains(englishStopWords, word) {
			return Eliminated
		}
	}
	for _, r := range key { // IK knows no other letters
		if r != ' ' && !han.IsAlphanumeric(r) && !han.Is(r) && !isJapaneseOrKorean(r) {
			return Eliminated
		}
	}
	return ""
}
