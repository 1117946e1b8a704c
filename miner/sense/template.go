package sense

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/suoxie/suoxie/segment"
)

// A Template says which features the words around a form give. The paper tries
// nouns, tags and both, in windows of 5 and 10.
type Template struct {
	// Nouns makes a feature of each noun, and Tags of each part of speech.
	Nouns, Tags bool
	// Window is the number of words taken on each side. Punctuation is not counted.
	Window int
}

// Features returns the distinct features of the form at tokens[from:to], sorted.
// They are named "noun=疫苗" and "tag=v", whichever side the word is on.
func (t Template) Features(tokens []segment.Token, from, to int) []string {
	var features []string
	window(tokens, from, to, t.Window, func(i, _ int) {
		if t.Nouns && IsNoun(tokens[i]) {
			features = append(features, "noun="+tokens[i].Text)
		}
		if t.Tags {
			features = append(features, "tag="+tokens[i].Tag)
		}
	})
	slices.Sort(features)
	return slices.Compact(features)
}

// window visits up to size words on each side of tokens[from:to], giving each
// one's index and its distance in words, which is negative on the left.
func window(tokens []segment.Token, from, to, size int, visit func(i, distance int)) {
	for i, n := from-1, 0; i >= 0 && n < size; i-- {
		if isWord(tokens[i]) {
			n++
			visit(i, -n)
		}
	}
	for i, n := to, 0; i < len(tokens) && n < size; i++ {
		if isWord(tokens[i]) {
			n++
			visit(i, n)
		}
	}
}

// IsNoun reports whether a token is a noun. That takes in verbal nouns,
// abbreviations, Latin words and unknown Han words, most of which are names.
func IsNoun(t segment.Token) bool {
	switch t.Tag {
	case "vn", "an", "j", "eng":
		return true
	case "x":
		return isWord(t)
	}
	return strings.HasPrefix(t.Tag, "n")
}

// isWord tells unknown words from punctuation, which has the same tag.
func isWord(t segment.Token) bool {
	if t.Tag != "x" {
		return true
	}
	r, _ := utf8.DecodeRuneInString(t.Text)
	return unicode.IsLetter(r)
}
