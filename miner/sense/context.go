package sense

import (
	"slices"
	"unicode/utf8"

	"github.com/suoxie/suoxie/segment"
)

// A Context is the surroundings of one occurrence of a form. It holds hashes
// and no text, so neither does a model.
type Context struct {
	// Features are sorted and distinct.
	Features []uint32
}

// The windows, in words on each side.
const (
	closeWords   = 3
	spelledWords = 6
	nearWords    = 10 // the paper's best
	clauseWords  = 15
	passageWords = 40
	topicWords   = 250
)

// A kind is a family of features. It takes the top bits of their hashes.
type kind uint32

const (
	nearWord kind = iota // the paper's nouns, and the other words
	nearTag              // the paper's tags
	topicNoun
	passageWord
	// The rest come in two sides: the kind itself is the left, and the next is the right.
	closeWord
	_
	closeCharacter
	_
	adjacentToken
	_
	adjacentTag
	_
	// adjacentAnywhere is a token next to this or another occurrence of the form.
	adjacentAnywhere
	_
	// topicMark is punctuation, which tells regions and kinds of text apart.
	topicMark
	nearCharacter
	kinds

	kindShift = 28
)

// trust scales the prior variance of each kind's weights.
var trust = [kinds]float64{
	nearWord: 1, nearTag: 0.5, nearCharacter: 1, topicNoun: 0.5, topicMark: 0.35, passageWord: 0.25,
	closeWord: 1, closeWord + 1: 1,
	closeCharacter: 1.5, closeCharacter + 1: 1.5,
	adjacentToken: 2.5, adjacentToken + 1: 2.5,
	adjacentTag: 1, adjacentTag + 1: 1,
	adjacentAnywhere: 1, adjacentAnywhere + 1: 1,
}

// ContextAt returns the context of the form at tokens[from:to], where tokens
// are those of a whole article. Only their Text and Tag are read.
func ContextAt(tokens []segment.Token, from, to int) Context {
	features := make([]uint32, 0, 2*topicWords)
	add := func(k kind, text string) { features = append(features, k.feature(text)) }
	// A long word is rare, but shares its start or its end with others: 日本政府, 日本.
	addWithEnds := func(k kind, word string) {
		const end = len("日本")
		if add(k, word); len(word) > end {
			add(k, word[:end])
			add(k, word[len(word)-end:])
		}
	}
	addAdjacent := func(k kind, from, to int, of func(segment.Token) string) {
		if from > 0 {
			add(k, of(tokens[from-1]))
		}
		if to < len(tokens) {
			add(k+1, of(tokens[to]))
		}
	}
	text := func(t segment.Token) string { return t.Text }
	addAdjacent(adjacentToken, from, to, text)
	addAdjacent(adjacentAnywhere, from, to, text)
	addAdjacent(adjacentTag, from, to, func(t segment.Token) string { return t.Tag })
	if from > 1 {
		add(adjacentToken, tokens[from-2].Text+"|"+tokens[from-1].Text)
	}
	if to+1 < len(tokens) {
		add(adjacentToken+1, tokens[to].Text+"|"+tokens[to+1].Text)
	}

	form := tokens[from:to]
	window(tokens, from, to, topicWords, func(i, offset int) {
		// A full form's repeats would give its sense away, and an abbreviation has no such help.
		if start, ok := occurrenceAround(tokens, i, form); ok {
			addAdjacent(adjacentAnywhere, start, start+len(form), text)
			return
		}
		t, distance, side := tokens[i], -offset, kind(0)
		if offset > 0 {
			distance, side = offset, 1
		}
		if IsNoun(t) {
			addWithEnds(topicNoun, t.Text)
		}
		if distance <= clauseWords && IsNoun(t) {
			add(topicNoun, "|"+t.Text)
		}
		if distance <= passageWords && utf8.RuneCountInString(t.Text) > 1 {
			addWithEnds(passageWord, t.Text)
		}
		if distance <= nearWords {
			add(nearWord, t.Text)
			add(nearTag, t.Tag)
		}
		if i > 0 && !isWord(tokens[i-1]) {
			add(topicMark, tokens[i-1].Text)
		}
		if distance <= spelledWords {
			for _, r := range t.Text {
				add(nearCharacter, string(r))
			}
		}
		if distance <= closeWords {
			add(closeWord+side, t.Text)
		}
		if distance < closeWords {
			for _, r := range t.Text {
				add(closeCharacter+side, string(r))
			}
		}
	})
	slices.Sort(features)
	return Context{Features: slices.Clone(slices.Compact(features))}
}

// occurrenceAround returns the start of the occurrence of form that tokens[i] lies in, if any.
func occurrenceAround(tokens []segment.Token, i int, form []segment.Token) (start int, ok bool) {
	for k := range form {
		if start := i - k; form[k].Text == tokens[i].Text && start >= 0 && start+len(form) <= len(tokens) &&
			slices.EqualFunc(tokens[start:start+len(form)], form, func(a, b segment.Token) bool { return a.Text == b.Text }) {
			return start, true
		}
	}
	return 0, false
}

// feature hashes text by FNV-1a. Stored models depend on it.
func (k kind) feature(text string) uint32 {
	const offset, prime = 2166136261, 16777619
	h := uint32(offset)
	for i := range len(text) {
		h = (h ^ uint32(text[i])) * prime
	}
	return uint32(k)<<kindShift | (h^h>>kindShift)&(1<<kindShift-1)
}
