package polish

import "github.com/suoxie/suoxie/polish/internal/inflect"

// sentenceReach bounds the search for a sentence's verb, in tokens.
const sentenceReach = 40

// nextWord returns the first token after i that is no quote, bracket or dash.
func (p passage) nextWord(i int) int {
	next := i + 1
	for next < i+4 && p.is(next, quotes+"()[]-–—*") {
		next++
	}
	return next
}

// mayEnd reports whether what follows token i could begin a sentence.
func (p passage) mayEnd(i int) bool {
	next := p.word(p.nextWord(i))
	return next == inflect.Edge || next.Shape.IsWord() && next.Shape != inflect.Lower || p.isDot(i+1)
}

// endsSentence reports whether the full stop of abbreviation i is also the
// sentence's, or part of an ellipsis.
func (p passage) endsSentence(i int) bool {
	s, next := p[i].sense, p.nextWord(i)
	w := p.word(next)
	switch {
	case p.isDot(i + 1):
		return p.isDot(i+2) && !p.isDot(i+3)
	case p.is(i+1, ")]") && p.glued(i+1):
		return p.mayEnd(i) && p.bracketsSentence(i)
	case w == inflect.Edge:
		return true
	case !s.dotted && s.kind == kindUnit && (w.Shape != inflect.Lower || next > i+1):
		return !p.is(next, ",;:") && !p.isCounted(i, next) // "zł" has no full stop of its own
	case w.Shape.IsNumber() && s.kind == kindFixed:
		return p.hasVerb(i, -1) && p.hasVerb(next, 1)
	case !p.mayEnd(i):
		return false
	}
	switch s.kind {
	case kindLead:
		return false
	case kindFixed:
		if w.Common && !p.isCandidate(i-1) { // but "W 753 r. p.n.e. Rzym…"
			return true
		}
	case kindTitle, kindName, kindPlace, kindAdjective:
		return isFunctionWord(w) && !p.isInitial(next) && (w.Preposition == 0 || p.word(next+1).Shape == inflect.Lower)
	case kindLabel:
		if tokenClasses["LETTER"](p, next) || tokenClasses["ROMAN"](p, next) || w.Shape == inflect.Upper {
			return false
		}
	case kindAttribute:
		if p.isName(next) || p.is(i-1, "(") {
			return false
		}
	}
	if isFunctionWord(w) && !p.isInitial(next) && !p.amongCapitals(i) {
		return true
	}
	// "W 2005 r. Sejm uchwalił": a sentence is not over before it has a verb.
	return !p.isCounted(i, next) && (p.hasVerb(i, -1) || w.IsPredicate() && w.Name == 0) && (!p.isName(next) || p.hasVerb(next, 1))
}

// isCounted reports whether multiplier i counts token next: "5 tys. Polaków".
func (p passage) isCounted(i, next int) bool {
	w := p.word(next)
	return p.isMultiplier(i) && next == i+1 && !isFunctionWord(w) &&
		(w.Shape == inflect.Upper || w.Noun&inflect.SlotsOf("pl:gen") != 0)
}

// isLastWord reports whether token i, which looks like an abbreviation, is a
// noun that ends a sentence: "Miał dziwny sen. Anna też."
func (p passage) isLastWord(i int) bool {
	w, before := p.word(i), p.word(i-1)
	fullName := p.isCandidate(i+1) || p.isInitial(i+1) || p.word(i+2).Shape == inflect.Capital
	if len(w.Text) == 1 || w.Noun == 0 || fullName || before.Preposition != 0 || before.Shape.IsNumber() {
		return false
	}
	return before.Adjective&w.Noun != 0 || p.clauseHasVerb(i, -1) && p.clauseHasVerb(i, 1)
}

// clauseHasVerb reports whether a predicate stands on one side of token i,
// before any mark or conjunction.
func (p passage) clauseHasVerb(i, step int) bool {
	for j := i + step; j != i+step*inflect.Reach; j += step {
		if w := p.word(j); w.Shape == inflect.Mark || w.Is("conj", "comp") {
			break
		} else if w.IsPredicate() && w.Name == 0 && w.Preposition == 0 {
			return true
		}
	}
	return false
}

// hasVerb reports whether the sentence has a predicate on one side of token i.
func (p passage) hasVerb(i, step int) bool {
	for j := i; j != i+step*sentenceReach && p.word(j) != inflect.Edge; j += step {
		if p.is(j, ".!?") && p.mayEnd(j) && !p.isInitial(j-1) || j < i && p[j].endsHere && !p.isInitial(j) {
			break
		}
		if w := p.word(j); w.IsPredicate() && w.Name == 0 && !p.isCandidate(j) || w.Class == "impt" {
			return true
		}
	}
	return false
}

// bracketsSentence reports whether the bracket that closes after token i was
// opened between sentences.
func (p passage) bracketsSentence(i int) bool {
	for j := i; j >= max(0, i-sentenceReach); j-- {
		if p.is(j, "([") {
			return (j == 0 || p.is(j-1, ".!?")) && p.word(j+1).Shape != inflect.Lower
		}
	}
	return false
}
