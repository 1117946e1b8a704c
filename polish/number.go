package polish

import (
	"slices"
	"strings"

	"github.com/suoxie/suoxie/polish/internal/inflect"
	"github.com/suoxie/suoxie/polish/internal/numeral"
	"github.com/suoxie/suoxie/polish/nkjp"
	"github.com/suoxie/suoxie/polish/polimorf"
)

// A numberReader writes out the number at token i, if it is of the reader's kind.
type numberReader func(c *contextWords, i int) (Expansion, bool)

// The first reader that accepts a number reads it.
var (
	digitReaders = []numberReader{
		(*contextWords).readCompound,  // 5-letni
		(*contextWords).readDate,      // 3.05.2020
		(*contextWords).readClock,     // o 17.30
		(*contextWords).readPair,      // 2:1, 3/4, 10x15
		(*contextWords).readDay,       // 3 maja
		(*contextWords).readDecade,    // lata 90.
		(*contextWords).readYear,      // w 2023 r.
		(*contextWords).readDotted,    // 3. miejsce
		(*contextWords).readLabelled,  // art. 5
		(*contextWords).readCounting,  // z 3 osobami
		(*contextWords).readAttribute, // w 5 minucie
		(*contextWords).readInverted,  // od lat 5
		(*contextWords).readBare,
	}
	romanReaders = []numberReader{
		(*contextWords).readMonth,     // 3 V 1791
		(*contextWords).readAttribute, // XIX wiek
		(*contextWords).readLabelled,  // tom II
		(*contextWords).readRegnal,    // Jan III
	}
)

// readNumber writes out token i if it is a number that is read as one.
func (c *contextWords) readNumber(i int) (Expansion, bool) {
	readers := digitReaders
	if c.isRoman(i) {
		readers = romanReaders
	} else if !isDigit(rune(c.passage[i].text[0])) || c.isCode(i) {
		return Expansion{}, false
	}
	for _, read := range readers {
		x, ok := read(c, i)
		if !ok {
			continue
		}
		c.passage[i].tag = x.Tag
		first := i
		x.Start, x.End = c.passage[i].start, max(x.End, c.passage[i].end)
		if sign := c.sign(i); sign != "" {
			first--
			x.Start, x.Text, x.Lemma = c.passage[first].start, sign+x.Text, sign+x.Lemma
		}
		if c.startsSentence(first) || c.isRoman(i) && c.word(i-1).Shape == inflect.Capital && c.word(i-1).Name&masculine != 0 {
			x.Text = capitalize(x.Text)
		}
		return x, true
	}
	return Expansion{}, false
}

func (p passage) startsSentence(i int) bool {
	return i == 0 || !p.glued(i) && (p.is(i-1, "!?") || p.isDot(i-1) && p.word(i-2).Common && len(p[i-2].text) > 3 || p[i-1].endsHere && p[i-1].sense != nil)
}

// sign returns the word, with a space, for the sign of number i.
func (p passage) sign(i int) string {
	switch {
	case p.hasMinus(i):
		return "minus "
	case p.glued(i) && p.is(i-1, "+") && (!p.glued(i-1) || p.is(i-2, "(")):
		return "plus "
	}
	return ""
}

func (p passage) hasMinus(i int) bool {
	return p.glued(i) && (p.is(i-1, "−") || p.is(i-1, "-") && i > 1 && (!p.glued(i-1) || p.is(i-2, "(")) && !p.isNumber(i-2) &&
		(p.word(i-2).Preposition != 0 || p.word(i-2).IsPredicate() || p.is(i-2, "(:") || p.isUnit(i+1) && p[i+1].sense.words[0].text == "stopień"))
}

func (p passage) isUnit(i int) bool {
	return i < len(p) && p[i].sense != nil && p[i].sense.kind == kindUnit
}

func (c *contextWords) numerals() numeral.Forms { return numeral.Forms(c.forms) }

// first returns what stands at token i once abbreviations are written out, or
// the first word of that.
func (c *contextWords) first(i int) *inflect.Word {
	if i < 0 || i >= len(c.passage) || len(c.at(i)) == 0 {
		return c.word(i)
	}
	if c.isLetter(i) && c.passage[i].sense == nil {
		return fullStop // "w." is no preposition
	}
	return c.at(i)[0]
}

// nounSlots returns the forms that token i may have as a noun.
func (c *contextWords) nounSlots(i int) inflect.Slots {
	if i >= 0 && i < len(c.passage) && c.passage[i].tag.POS() == "subst" && c.first(i).Noun == 0 {
		return inflect.SlotsOf(c.passage[i].tag)
	}
	w := c.first(i)
	if w.Shape == inflect.Lower && !w.Common {
		if strings.HasSuffix(w.Text, "ów") && !numeral.IsFew(int64(c.leadingNumber(i-1))) {
			return inflect.SlotsOf("pl:gen:m3")
		}
		for ending, tag := range pluralEndings {
			if strings.HasSuffix(w.Text, ending) {
				return inflect.SlotsOf(tag)
			}
		}
	}
	if w.Preposition != 0 || w.Is("ppron12", "ppron3") {
		return 0
	}
	return w.Noun
}

// The forms of nouns that the dictionary lacks.
var pluralEndings = map[string]nkjp.Tag{"ów": "pl:gen:m1", "owie": "pl:nom:m1", "ach": "pl:loc", "ami": "pl:inst"}

// hasLemma reports whether token i may be a form of one of some words.
func (c *contextWords) hasLemma(i int, lemmas ...string) bool {
	w := c.first(i)
	return w.Shape.IsWord() && (slices.Contains(lemmas, w.Lemma) ||
		slices.ContainsFunc(polimorf.Analyze(w.Text), func(r polimorf.Reading) bool { return slices.Contains(lemmas, r.Lemma) }))
}

// pick chooses among a number's forms by the same rules and network as an
// abbreviation's. gap hides the number behind a word with the given tags.
func (c *contextWords) pick(readings []polimorf.Reading, allowed []inflect.Slots, gap func([]nkjp.Tag) inflect.Gap) Expansion {
	readings = narrow(readings, allowed)
	best, probability := readings[0], 1.0
	if slices.ContainsFunc(readings, func(r polimorf.Reading) bool { return r.Form != best.Form }) {
		best, probability = likeliest(readings, c.network.Predict(gap(tagsOf(readings))))
	}
	return Expansion{Text: best.Form, Tag: best.Tag, Probability: probability}
}

// tagsBySlot lists, for a part of speech, a tag for each number, case and gender.
func tagsBySlot(pos, suffix string) (tags []nkjp.Tag) {
	for _, number := range nkjp.Numbers {
		for _, kase := range nkjp.Cases[:6] {
			for _, gender := range []string{"m3", "m2", "m1", "f", "n"} {
				tags = append(tags, nkjp.Tag(pos+":"+number+":"+kase+":"+gender+suffix))
			}
		}
	}
	return tags
}

var nounTags, adjectiveTags = tagsBySlot("subst", ""), tagsBySlot("adj", ":pos")
