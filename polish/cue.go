package polish

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/suoxie/suoxie/polish/internal/inflect"
)

// A cue is a context that calls for a sense. The table writes it as
// "before_after", where each side is empty, a token or one of tokenClasses.
// A leading "!" makes it rule out the other senses.
type cue struct {
	text          string
	before, after tokenTest
}

type tokenTest func(p passage, i int) bool

var (
	masculine = inflect.SlotsOf("sg:m1")
	feminine  = inflect.SlotsOf("sg:f")
	thing     = inflect.SlotsOf("sg:m3") | inflect.SlotsOf("sg:n")
)

var tokenClasses = map[string]tokenTest{
	"EDGE":    func(p passage, i int) bool { return p.word(i) == inflect.Edge || p.is(i, ".!?") },
	"NUM":     passage.isNumber,
	"COUNT":   hasShape(inflect.One, inflect.Few, inflect.Many),
	"DECIMAL": hasShape(inflect.Decimal),
	"YEAR":    hasShape(inflect.Year),
	"RANGE":   hasShape(inflect.Range),
	"SCORE": func(p passage, i int) bool {
		return p.word(i).Shape == inflect.Clock && strings.Contains(p[i].text, ":")
	},
	"ORDINAL": func(p passage, i int) bool { return p.word(i).Shape.IsNumber() && p.isDot(i+1) },
	"FIXTURE": passage.isFixture,
	"CLOCK":   hasShape(inflect.Clock),
	"HOUR":    passage.isHour,
	"CENTURY": func(p passage, i int) bool { return p.word(i).Shape == inflect.Roman && len(p[i].text) > 1 },
	"PROVINCE": func(p passage, i int) bool {
		return p.isDistrict(i) && p.word(i).Adjective&inflect.SlotsOf("sg:n") != 0 && !strings.HasSuffix(p[i].text, "ej")
	},
	"CITATION": passage.isInCitation,
	"DISTRICT": passage.isDistrict,
	"VERB":     func(p passage, i int) bool { return p.word(i).IsPredicate() },
	"HOUSE":    passage.isHouseNumber,
	"DATE":     hasShape(inflect.Code),
	"ROMAN":    func(p passage, i int) bool { return p.word(i).Shape == inflect.Roman || p.is(i, "IVX") },
	"LETTER": func(p passage, i int) bool {
		w := p.word(i)
		return w.Shape.IsWord() && len(w.Text) == 1 && (!strings.ContainsAny(w.Text, "wzou") || !p.word(i+1).Shape.IsWord())
	},
	"HYPHEN": func(p passage, i int) bool {
		return p.is(i, hyphens) && p.glued(i) && (p.word(i-1).Shape.IsNumber() || p.word(i-1).Shape == inflect.Roman)
	},
	"PER": func(p passage, i int) bool { // "km/h", but not "a/t"
		return p.is(i, "/") && (len(p.word(i-1).Text) > 1 && p.word(i-1).Shape != inflect.Mark || p.isNumber(i-2) || p.is(i-1, "$€"))
	},
	"QUALITY": func(p passage, i int) bool { // an adjective that describes no office holder
		w, next := p.word(i), p.word(i+1)
		return w.Adjective != 0 && w.Shape == inflect.Lower && (p.word(i-2).Lemma == "być" && next.Noun == 0 ||
			w.Noun == 0 && next.Noun&masculine == 0 && next.Shape != inflect.Capital)
	},
	"QUOTE":  func(p passage, i int) bool { return p.is(i, quotes) },
	"PREP":   func(p passage, i int) bool { return p.word(i).Preposition != 0 },
	"NOUN":   func(p passage, i int) bool { return p.isNoun(i) },
	"ADJ":    func(p passage, i int) bool { return p.word(i).Adjective != 0 },
	"ADVERB": func(p passage, i int) bool { return p.word(i).Is("adv") },
	"PERSON": func(p passage, i int) bool { return p.word(i).Shape == inflect.Lower && p.word(i).Noun&masculine != 0 },
	"CAP":    passage.isCapitalized,
	"TITLE":  passage.isTitle,
	"NAME":   passage.isName,
	"HE":     func(p passage, i int) bool { return p.isName(i) && p.word(i).Name&masculine != 0 },
	"MRS":    passage.isWomansSurname,
	"SHE":    func(p passage, i int) bool { return p.isName(i) && p.word(i).Name&feminine != 0 },
}

func hasShape(shapes ...inflect.Shape) tokenTest {
	return func(p passage, i int) bool { return slices.Contains(shapes, p.word(i).Shape) }
}

func parseCue(text string) (cue, error) {
	before, after, ok := strings.Cut(strings.TrimPrefix(text, "!"), "_")
	c := cue{text, parseTest(before), parseTest(after)}
	if !ok || c.before == nil || c.after == nil {
		return cue{}, fmt.Errorf("unknown cue %q", text)
	}
	return c, nil
}

func parseTest(side string) tokenTest {
	if side != strings.ToLower(side) {
		return tokenClasses[side]
	}
	return func(p passage, i int) bool {
		return side == "" || strings.ReplaceAll(p.word(i).Text, " ", "") == side
	}
}

// cue returns the first of a sense's cues that fits around token i, or "".
func (p passage) cue(i int, s *sense) string {
	before := i - 1
	if p.isDot(before) && p.word(before-1).Shape.IsNumber() && s.kind != kindUnit && p.word(i).Shape == inflect.Lower {
		before-- // an ordinal: "w 20. r. życia"
	}
	for _, c := range s.cues {
		if c.before(p, before) && c.after(p, i+1) {
			return c.text
		}
	}
	return ""
}

// multipliers are the nouns that act as numerals, by lemma and abbreviated.
var multipliers = []string{"tysiąc", "milion", "miliard", "bilion", "tys", "mln", "mld", "bln", "setka", "dziesiątek"} //nolint:misspell // Polish

// The dictionary has "jeden" as an adjective.
var formsOfOne = []string{"jeden", "jedna", "jedno", "jednego", "jednej", "jedną", "jednym", "jednemu"}

func (p passage) isMultiplier(i int) bool {
	return slices.Contains(multipliers, p.word(i).Lemma) || slices.Contains(multipliers, p.word(i).Text)
}

func (p passage) isNumber(i int) bool {
	w := p.word(i)
	return w.Shape.IsNumber() || w.Numeral != 0 || slices.Contains(formsOfOne, w.Text) || p.isMultiplier(i) || p.is(i, "½¼¾")
}

// isHouseNumber reports whether token i ends an address such as "ul. Długa 5A".
func (p passage) isHouseNumber(i int) bool {
	if p.glued(i) && p.word(i).Shape.IsWord() {
		i--
	}
	return p.word(i).Shape.IsNumber() && p.word(i).Shape != inflect.Decimal && p.word(i-1).Shape == inflect.Capital
}

// isHour reports whether token i is a number that may be an hour of the day.
func (p passage) isHour(i int) bool {
	hour := p.leadingNumber(i)
	return 1 <= hour && hour <= 23
}

// leadingNumber returns the value of the digits that token i starts with, or -1.
func (p passage) leadingNumber(i int) int {
	text := p.word(i).Text
	if n, err := strconv.Atoi(text[:spanOf(text, isDigit)]); err == nil {
		return n
	}
	return -1
}

// isDistrict reports whether token i is an adjective made from a place's name.
func (p passage) isDistrict(i int) bool {
	w := p.word(i)
	return w.Shape == inflect.Lower && w.Adjective != 0 && !p.isNoun(i+1) &&
		slices.ContainsFunc([]string{"ski", "cki", "dzki"}, func(ending string) bool { return strings.Contains(w.Text, ending) })
}

// The stems of words that come with a page number.
var citing = strings.Fields("książ pisze pisał czyta autor rozdz wydaw wyd red tłum cyt zob por tamże ibid ibide rapor") //nolint:misspell // Polish

// isInCitation reports whether the words up to token i speak of a publication.
func (p passage) isInCitation(i int) bool {
	for j := i; j >= max(0, i-2*inflect.Reach); j-- {
		if w := p.word(j); slices.Contains(citing, stem(w.Text)) {
			return true
		}
	}
	return false
}

// isFixture reports whether token i opens the date of a match: "Wisła - Legia (".
func (p passage) isFixture(i int) bool {
	for j := i - 2; j >= i-inflect.Reach && p.is(i, "(,"); j-- {
		if p.is(j, "-–—") && (p.isCapitalized(j+1) || p.isCapitalized(j-1)) {
			return true
		}
	}
	return false
}

func (p passage) isNoun(i int) bool {
	isNoun := func(s *sense) bool { return s.head >= 0 && !s.kind.isAdjective() }
	return p.word(i).Preposition == 0 && p.word(i).Is("subst", "ger") ||
		p.isCandidate(i) && p[i].dotted && slices.ContainsFunc(p[i].senses, isNoun)
}

func (p passage) isTitle(i int) bool {
	return p.isCandidate(i) && !p.isInitial(i) && slices.ContainsFunc(p[i].senses, func(s *sense) bool { return s.kind.isPerson() })
}

func (p passage) isInitial(i int) bool {
	return p.word(i).Shape == inflect.Initial && (p[i].dotted || p.isDot(i+1))
}

// isCapitalized reports whether token i has a capital that may be a name's.
func (p passage) isCapitalized(i int) bool {
	w := p.word(i)
	return w.Shape.IsWord() && w.Shape != inflect.Lower && (p.isInitial(i) || !isFunctionWord(w))
}

// isName reports whether token i is more likely a proper noun than the first
// word of a sentence.
func (p passage) isName(i int) bool {
	w := p.word(i)
	if p.isInitial(i) {
		return true
	}
	return (w.Shape == inflect.Capital || w.Shape == inflect.Upper) && (!w.Common || w.Name != 0 && !isFunctionWord(w))
}

// isWomansSurname reports whether token i is a name that ends in a consonant
// where a man's would have an ending: "z p. Merkel".
func (p passage) isWomansSurname(i int) bool {
	w, governor := p.word(i), p.word(i-2)
	if governor.Class != "prep" || governor.Preposition&nominative != 0 || w.Shape != inflect.Capital || w.Name&masculine&^nominative != 0 && w.Name&feminine == 0 {
		return false
	}
	return !surnameEnding.MatchString(w.Text)
}

var surnameEnding = regexp.MustCompile(`([aąeęiouy]|[eiyo]m|[aiy]ch|ów)$`)

func isFunctionWord(w *inflect.Word) bool {
	return w.Is("prep", "conj", "comp", "qub", "ppron12", "ppron3", "pred") ||
		w.Is("adv") && w.Name&nominative == 0 || // "Potem", but not "Lesko"
		slices.Contains([]string{"ten", "być", "mieć", "taki", "który", "nasz", "mój"}, w.Lemma)
}

// afterTitles returns the first token past i that is no title, initial or
// uninflected abbreviation: the name in "prof. dr hab. J. Nowak".
func (p passage) afterTitles(i int) int {
	for n := 0; n < inflect.Reach; n++ {
		i++
		if !p.isCandidate(i) && !p.isDot(i) && !p.isInitial(i) || p.isDot(i) && !p.isInitial(i-1) {
			break
		}
	}
	return i
}
