package polish

import (
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/suoxie/suoxie/polish/internal/inflect"
)

// A passage is the tokens that give each other context: a line or a paragraph.
type passage []token

// scan cuts a text into tokens, and joins those that spell an abbreviation.
func scan(text string) passage {
	tokens := passage(tokenize(text))
	p := make(passage, 0, len(tokens))
	for i := 0; i < len(tokens); {
		t, length := tokens[i], 1
		for _, s := range theTable().byFirst[strings.ToLower(norm.NFC.String(t.text))] {
			if (t.senses == nil || len(s.parts) == length) && tokens.spells(i, s, text) {
				t.senses, length = append(t.senses, s), len(s.parts)
			}
		}
		i += length
		if t.senses != nil {
			t.end = tokens[i-1].end
			t.text = norm.NFC.String(text[t.start:t.end])
			if t.dotted = tokens.isDot(i) && !t.senses[0].isSymbol(); t.dotted {
				t.end++
				i++
			}
		}
		p = append(p, t)
	}
	p.moveCurrencies(text)
	return p
}

// spells reports whether the tokens from i on are the sense's abbreviation.
// Spaces may follow its inner full stops, but no line break.
func (p passage) spells(i int, s *sense, text string) bool {
	end := i + len(s.parts)
	if end > len(p) || strings.ContainsAny(text[p[i].start:p[end-1].end], "\r\n\t") {
		return false
	}
	exact := s.written != strings.ToLower(s.written)
	for j, part := range s.parts {
		written := norm.NFC.String(p[i+j].text)
		if written != part && (exact || !strings.EqualFold(written, part)) {
			return false
		}
		// Capitals after the first part are initials or units: "p. O. Nowak".
		if j > 0 && written != part && p[i].text == s.parts[0] {
			return false
		}
		if j > 0 && !p.glued(i+j) && s.parts[j-1] != "." && !strings.Contains(s.written, " "+part) {
			return false
		}
	}
	if !s.dotted || p.isDot(end) {
		return true
	}
	// People drop full stops: "5 tys zł". Trust only what cannot be a word.
	return len(s.parts) == 1 && s.anywhere && p[i].text == s.parts[0] && !s.isWord && !isWordLike(p[i].text) &&
		(len(s.cues) > 0 || len(p[i].text) > 3 || s.kind == kindLead || s.kind == kindFixed || s.kind == kindAdjective)
}

// isWordLike reports whether an abbreviation's letters may be a word or a
// list's letter instead.
func isWordLike(letters string) bool {
	return utf8.RuneCountInString(letters) == 1 || inflect.Analyze(letters).Common
}

// tokenAt returns the token that starts at a byte offset, or -1.
func (p passage) tokenAt(offset int) int {
	if i, ok := slices.BinarySearchFunc(p, offset, func(t token, offset int) int { return t.start - offset }); ok {
		return i
	}
	return -1
}

// glued reports whether token i follows its predecessor without a space.
func (p passage) glued(i int) bool { return i > 0 && i < len(p) && p[i-1].end == p[i].start }

func (p passage) isDot(i int) bool { return p.glued(i) && p[i].text == "." }

// word analyses token i on first use. Beyond the passage it is inflect.Edge.
func (p passage) word(i int) *inflect.Word {
	if i < 0 || i >= len(p) {
		return inflect.Edge
	}
	if p[i].word == nil {
		p[i].word = inflect.Analyze(norm.NFC.String(p[i].text))
		if p.is(i, "IVX") && !p.isDot(i+1) && (p.isCandidate(i+1) || i > 0 && inflect.ShapeOf(p[i-1].text) == inflect.Lower) {
			p[i].word = inflect.Analyze("II") // a numeral, not the conjunction
		}
	}
	return p[i].word
}

// is reports whether token i is one of some marks.
func (p passage) is(i int, marks string) bool {
	return i >= 0 && i < len(p) && utf8.RuneCountInString(p[i].text) == 1 && strings.Contains(marks, p[i].text)
}

func (p passage) isCandidate(i int) bool { return i >= 0 && i < len(p) && p[i].senses != nil }

const (
	hyphens     = "-‐‑"
	quotes      = `"'„“”‘’«»`
	apostrophes = "'’"
)

// standsAlone reports whether token i is no piece of something longer, such as
// "gov.pl", "VAT-u", "dr-a" or "A4m".
func (p passage) standsAlone(i int) bool {
	isWord := func(j int) bool { return p.word(j).Shape.IsWord() && !p.isCandidate(j) }
	if p.glued(i) && p.glued(i-1) && isWord(i-2) && p.is(i-1, hyphens+apostrophes+".&") {
		return false
	}
	if !p.glued(i + 1) {
		return true
	}
	if p[i].dotted {
		return !isWord(i+1) || p.word(i+1).Shape != inflect.Lower || len(p[i+1].text) > 4
	}
	return !p.is(i+1, hyphens+apostrophes) || !p.glued(i+2) || !isWord(i+2)
}

// allowsCase reports whether token i's capitals suit a sense. "J." is an
// initial, "Mm" no unit, and "OK" is "około" only in a text of capitals.
func (p passage) allowsCase(i int, s *sense) bool {
	first := p[i].text[:spanOf(p[i].text, inWord)]
	if strings.HasPrefix(p[i].text, s.parts[0]) {
		return true
	}
	switch inflect.ShapeOf(first) {
	case inflect.Capital:
		isInitial := utf8.RuneCountInString(first) == 2 && p.isName(i-1) && s.kind == kindLabel && p.word(i+1).Shape == inflect.Mark && len(s.parts) == 1 // "Jan Cz."
		return !isInitial && (s.kind != kindUnit || s.anywhere)
	case inflect.Initial:
		if len(s.parts) > 1 && p[i].text != strings.ToUpper(p[i].text) {
			return true // "M.in."
		}
		return s.lemma == "rok" && p.word(i-1).Shape == inflect.Year && p.amongCapitals(i)
	case inflect.Upper:
		return p.amongCapitals(i) && (p[i].dotted && s.dotted || s.anywhere && len(s.cues) > 0)
	}
	return false
}

// amongCapitals reports whether the words near token i are all in capitals.
func (p passage) amongCapitals(i int) bool {
	found := false
	for j := i - 3; j <= i+3; j++ {
		switch p.word(j).Shape {
		case inflect.Lower, inflect.Capital:
			return false
		case inflect.Upper, inflect.Initial:
			found = found || j != i
		}
	}
	return found
}
