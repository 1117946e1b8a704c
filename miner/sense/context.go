package sense

import (
	"slices"

	"github.com/suoxie/suoxie/segment"
)

// A Context is the surroundings of one occurrence of a form. It holds hashes
// and no text, so neither does a model.
type Context struct {
	// Features are sorted and distinct.
	Features []uint32
}

const (
	// nearWords is the paper's best window, for nouns and tags.
	nearWords = 10
	// topicWords is the window from which nouns are taken as the article's topic.
	topicWords = 150
)

// The kinds of feature.
const (
	nearNoun = iota + 1
	nearTag
	topicNoun
	wordBefore
	wordAfter
)

// ContextAt returns the context of the form at tokens[from:to], where tokens
// are those of a whole article.
func ContextAt(tokens []segment.Token, from, to int) Context {
	var features []uint32
	form := tokens[from:to]
	window(tokens, from, to, topicWords, func(i, distance int) {
		// A full form's repeats would give its sense away, and an abbreviation has no such help.
		if isPartOf(tokens, i, form) {
			return
		}
		t, near := tokens[i], max(distance, -distance) <= nearWords
		if near {
			features = append(features, hash(nearTag, t.Tag))
		}
		if IsNoun(t) {
			features = append(features, hash(topicNoun, t.Text))
			if near {
				features = append(features, hash(nearNoun, t.Text))
			}
		}
		switch distance {
		case -1:
			features = append(features, hash(wordBefore, t.Text))
		case 1:
			features = append(features, hash(wordAfter, t.Text))
		}
	})
	slices.Sort(features)
	return Context{Features: slices.Clone(slices.Compact(features))}
}

// isPartOf reports whether tokens[i] lies in an occurrence of form.
func isPartOf(tokens []segment.Token, i int, form []segment.Token) bool {
	for k := range form {
		if start := i - k; form[k].Text == tokens[i].Text && start >= 0 && start+len(form) <= len(tokens) &&
			slices.EqualFunc(tokens[start:start+len(form)], form, func(a, b segment.Token) bool { return a.Text == b.Text }) {
			return true
		}
	}
	return false
}

// hash is FNV-1a. Stored models depend on it.
func hash(kind uint32, text string) uint32 {
	const offset, prime = 2166136261, 16777619
	h := (offset ^ kind) * prime
	for i := range len(text) {
		h = (h ^ uint32(text[i])) * prime
	}
	return h
}
