package polish

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/suoxie/suoxie/polish/internal/inflect"
	"github.com/suoxie/suoxie/polish/internal/numeral"
	"github.com/suoxie/suoxie/polish/nkjp"
	"github.com/suoxie/suoxie/polish/polimorf"
)

var (
	personal = inflect.SlotsOf("m1")
	direct   = nominative | accusative
	// These are counted by collective numerals: "dwoje dzieci".
	countedCollectively = strings.Fields("dziecko drzwi rodzeństwo rodzice zwierzę niemowlę szczenię kocię pisklę prosię cielę wnuczę")
)

// countedAs returns the forms of a noun after an amount whose case and gender a tag gives.
func countedAs(a amount, tag nkjp.Tag, style numeral.Style) inflect.Slots {
	slots := inflect.SlotsOf(tag)
	inGenitive := slots.AnyCase() & genitive
	switch {
	case a.fraction != "":
		return inflect.SlotsOf(nkjp.Tag(tag.Gender())) & genitive
	case a.whole == 1 || style == numeral.Agreeing:
		return slots
	case a.whole%1000 == 0, style == numeral.Collective && slots&instrumental != 0:
		return inGenitive
	case slots&direct != 0 && (!numeral.IsFew(a.whole) || slots&personal != 0 || style == numeral.Collective):
		return inGenitive
	}
	return slots
}

// cardinalForms returns the forms of a span that can count a noun with the given slots.
func (c *contextWords) cardinalForms(s span, noun inflect.Slots, style numeral.Style) (readings []polimorf.Reading) {
	a, number := s.last(), plural
	if a == (amount{whole: 1}) {
		number = singular
	}
	for _, tag := range nounTags {
		slots := inflect.SlotsOf(tag)
		if slots&number == 0 || slots.AnyCase()&noun == 0 && a.fraction == "" {
			continue
		}
		style := style
		if slots&personal&nominative&noun != 0 && a.whole <= 4 && noun&genitive&slots.AnyCase() == 0 {
			style = numeral.Agreeing
		}
		if countedAs(a, tag, style)&noun != 0 {
			readings = append(readings, polimorf.Reading{Tag: tag, Form: s.spell(func(a amount) string { return c.cardinal(a, tag, style) })})
		}
	}
	return readings
}

// cardinal spells an amount. Up to three decimals are a fraction, as in "dwa i
// trzy dziesiąte", and more are read one by one.
func (c *contextWords) cardinal(a amount, tag nkjp.Tag, style numeral.Style) string {
	f, kase := c.numerals(), tag.Case()
	switch {
	case a.fraction == "":
		return f.Cardinal(a.whole, tag, style)
	case a.fraction == "5" && a.whole == 0:
		return "pół"
	case a.fraction == "5" && a.whole == 1 && tag.Gender() == "f":
		return "półtorej"
	case a.fraction == "5" && a.whole == 1:
		return "półtora"
	}
	if a.whole == 1 || tag.Gender() != "f" {
		tag = nkjp.Tag(kase + ":m3")
	}
	whole := f.Cardinal(a.whole, tag, numeral.Plain)
	switch {
	case a.fraction == "5":
		return whole + " i pół"
	case len(a.fraction) > 3:
		words := []string{whole, "przecinek"}
		for _, digit := range a.fraction {
			words = append(words, c.name(int64(digit-'0')))
		}
		return strings.Join(words, " ")
	}
	fraction := c.fraction(atoi(a.fraction), atoi("1"+strings.Repeat("0", len(a.fraction))), kase)
	if a.whole == 0 {
		return fraction
	}
	return whole + " i " + fraction
}

// fraction spells "trzy czwarte", whose denominator is counted like a feminine noun.
func (c *contextWords) fraction(numerator, denominator int64, kase string) string {
	tag := nkjp.Tag("pl:" + kase + ":f")
	if numerator == 1 {
		tag = nkjp.Tag("sg:" + kase + ":f")
	}
	parts := countedAs(amount{whole: numerator}, tag, numeral.Plain)
	at := slices.IndexFunc(adjectiveTags, func(t nkjp.Tag) bool { return inflect.SlotsOf(t)&parts != 0 })
	return c.numerals().Cardinal(numerator, tag, numeral.Plain) + " " + c.numerals().Ordinal(denominator, adjectiveTags[at])
}

// name spells a number as it is called when it counts nothing.
func (c *contextWords) name(n int64) string { return c.numerals().Cardinal(n, "nom:m3", numeral.Plain) }

// named writes a span out in its base form.
func (c *contextWords) named(s span) Expansion {
	text := s.spell(func(a amount) string { return c.cardinal(a, "nom:m3", numeral.Plain) })
	return Expansion{Text: text, Lemma: text, Tag: "num:pl:nom:m3", Probability: 1}
}

var two = inflect.Analyze("2")

// count chooses a cardinal's form. After 2 a noun has the numeral's own
// case, so the network is asked for the form that the noun would have there.
func (c *contextWords) count(i, noun int, s span, readings []polimorf.Reading) Expansion {
	lemma := c.first(noun).Lemma
	if sense := c.passage[noun].sense; sense != nil {
		lemma = sense.lemma
	}
	allowed := []inflect.Slots{c.countingCase(i, lemma)}
	if tag := c.passage[noun].tag; tag != "" {
		allowed = append(allowed, inflect.SlotsOf(nkjp.Tag(tag.Gender())))
	}
	if s.last() == (amount{whole: 1}) { // an adjective
		for k, r := range readings {
			readings[k].Tag = "adj" + r.Tag[len("subst"):] + ":pos"
		}
		x := c.pick(readings, allowed, func(tags []nkjp.Tag) inflect.Gap { return c.gap(i, i, "jeden", tags) })
		x.Lemma = c.named(s).Lemma
		return x
	}
	if noun != i && c.hasLemma(noun, "tona") {
		allowed = append(allowed, feminine.Genders()) // counted far more often than "ton"
	} else if genders := c.forms[usualKey+c.first(noun).Text]; genders != nil {
		allowed = append(allowed, inflect.SlotsOf(genders[0].Tag).Genders())
	}
	if usual := c.forms[usualMenKey+lemma]; usual != nil && usual[0].Tag.Gender() == "m1" {
		allowed = append(allowed, personal)
	} else if usual != nil {
		allowed = append(allowed, anyForm&^personal)
	}
	if c.nounSlots(noun) == 0 && noun != i {
		allowed = append(allowed, anyForm&^feminine.Genders()) // nothing shows the gender
	}
	x := c.pick(readings, allowed, func(tags []nkjp.Tag) inflect.Gap {
		g := c.gap(c.seriesStart(i), noun, lemma, tags)
		g.Before = append(g.Before, two)
		return g
	})
	x.Lemma, x.Tag = c.named(s).Lemma, "num"+x.Tag[len("subst"):]
	return x
}

// countingCase returns the cases that the words before cardinal i allow.
func (c *contextWords) countingCase(i int, lemma string) inflect.Slots {
	start := c.seriesStart(i)
	for start > i-inflect.Reach && (slices.Contains(approximators, c.first(start-1).Text) || c.is(start-1, "+~") || c.hasMinus(start)) {
		start--
	}
	switch before := c.first(start - 1); {
	case before.Text == "w" && slices.Contains([]string{"potem", "później", "po"}, c.word(i+2).Text):
		return accusative // "w 5 minut później"
	case before.Text == "po" && c.isShare(i):
		return accusative
	case before.Text == "około":
		return genitive
	case c.hasLemma(start-1, spanning...) && (c.word(start-2).Preposition != 0 || !slices.Contains(spanning, before.Text)):
		return genitive
	case c.passage[i].text == "1" && before.Preposition == 0:
		return anyForm // "jest jednym z nich"
	case before == inflect.Edge || before == fullStop || c.is(start-1, ".:;(-–—="):
		return nominative
	case before.Text == "niż" || before.Text == "a":
		return direct
	case before.Text == "," || before.Is("conj", "comp") && before.Preposition == 0:
		for j := start - 2; j >= max(0, start-5); j-- {
			if tag := c.passage[j].tag; tag.POS() == "num" {
				return inflect.SlotsOf(tag).Cases() // "dla 5 kobiet i 6 dziewcząt"
			}
		}
		if before.Text == "," || c.nounSlots(start-2)&genitive == 0 {
			return direct
		}
	}
	return c.governedNumber(&sense{kind: kindUnit, lemma: lemma}, start-1)
}

// isShare reports whether "po" before number i deals out, as in "dostali po 5" and "mają po 17, 18 lat":
// "after" would need a noun in the locative.
func (c *contextWords) isShare(i int) bool {
	_, slots := c.nounAfter(i)
	return slots == 0 && c.passage[i].text != "1" && c.groupAfter(i) == 0 && c.nounSlots(i+3)&plural&locative == 0
}

var (
	// These stand between a number and the word that decides its case.
	approximators = strings.Fields("ponad blisko prawie niemal niespełna przeszło zaledwie aż tylko nawet już jeszcze jedynie minimum maksymalnie")
	// Unless they head a list of data, these take a genitive: "w ciągu 5 lat".
	spanning = strings.Fields("ciąg wiek wysokość odległość okres głębokość długość szerokość powierzchnia pojemność moc wartość poziom promień upływ przestrzeń prędkość rząd dystans waga przedział suma kwota")
)

// readCounting reads a number before the noun that it counts.
func (c *contextWords) readCounting(i int) (Expansion, bool) {
	s, ok := c.span(i)
	noun, slots := c.nounAfter(i)
	if !ok || slots == 0 {
		return Expansion{}, false
	}
	style := numeral.Plain
	if c.hasLemma(noun, countedCollectively...) && s.last().whole < 100 {
		style = numeral.Collective
	}
	if s.last().fraction == "" && c.first(noun).Text == "procent" {
		slots = inflect.SlotsOf("m3") &^ instrumental &^ locative &^ inflect.SlotsOf("dat") // "2 procent"
	}
	readings := c.cardinalForms(s, slots, style)
	if len(readings) == 0 || c.isRank(i, s, slots, readings) {
		return Expansion{}, false
	}
	if c.first(noun).Shape != inflect.Lower && c.passage[noun].sense == nil &&
		(slots&plural == 0 || slots&plural&^direct == 0 && !c.word(i-1).Shape.IsWord() && !c.startsSentence(i) || c.isHouseNumber(i) && slots&^(plural&(genitive|accusative)) != 0) {
		return Expansion{}, false // "ul. Długa 1 Kraków"
	}
	return c.count(i, noun, s, readings), true
}

// isRank reports whether a number that might count its noun numbers it: "do 2 klasy".
func (c *contextWords) isRank(i int, s span, noun inflect.Slots, readings []polimorf.Reading) bool {
	if s.last().fraction != "" || c.isUnit(i+1) {
		return false
	}
	if s.last().whole == 1 {
		return c.hasLemma(i+1, "miejsce", "piętro", "klasa", "liga", "runda", "połowa", "kwartał", "półrocze")
	}
	governed := c.word(c.seriesStart(i) - 1).Preposition
	return governed&noun&singular != 0 && !slices.ContainsFunc(readings, func(r polimorf.Reading) bool { return inflect.SlotsOf(r.Tag)&governed != 0 })
}

// readInverted reads a number after the unit that it counts: "od lat 5".
func (c *contextWords) readInverted(i int) (Expansion, bool) {
	s, ok := c.span(i)
	noun := c.seriesStart(i) - 1
	slots := c.nounSlots(noun) & plural
	if !ok || slots == 0 || c.isCandidate(noun) || !c.hasLemma(noun, "rok", "dzień", "miesiąc", "tydzień", "minuta") {
		return Expansion{}, false
	}
	if governed := slots & c.first(noun-1).Preposition; governed != 0 {
		slots = governed
	} else {
		slots = slots.AnyCase() & nominative // "miał lat 34"
	}
	x := c.named(s)
	tag := nounTags[slices.IndexFunc(nounTags, func(t nkjp.Tag) bool { return inflect.SlotsOf(t)&slots != 0 })]
	x.Text, x.Tag = s.spell(func(a amount) string { return c.cardinal(a, tag, numeral.Plain) }), "num"+tag[len("subst"):]
	return x, true
}

// readBare reads a number that no noun follows. It takes its form from the
// group that it is part of ("2 z nich"), a pronoun, a verb or a preposition.
func (c *contextWords) readBare(i int) (Expansion, bool) {
	s, ok := c.span(i)
	if !ok {
		return Expansion{}, false
	}
	start := c.seriesStart(i)
	for start > i-inflect.Reach && slices.Contains(approximators, c.word(start-1).Text) {
		start--
	}
	before, slots := c.first(start-1), c.groupAfter(i)
	men := c.countsMen(i, s, before)
	switch {
	case slots&men != 0:
		slots &= men
	case slots != 0:
	case determiners[before.Text] != 0 && s.last().whole > 1:
		slots = determiners[before.Text]
	case men != 0:
		slots = men
	case s.last() == amount{whole: 2} && c.followsFeminine(start):
		slots = feminine.Genders() & direct
	case before.Preposition != 0:
		slots = inflect.SlotsOf("m3")
	}
	readings := c.cardinalForms(s, slots, numeral.Plain)
	if slots == men {
		readings = narrow(readings, []inflect.Slots{nominative})
	}
	if len(readings) == 0 {
		return c.named(s), true
	}
	return c.count(i, i, s, readings), true
}

var (
	menAsSubject = personal & plural & nominative // dwaj
	menAsGroup   = personal & plural & genitive   // dwóch
	// What a pronoun before a number says of the noun that is left out.
	determiners = map[string]inflect.Slots{
		"ci": menAsSubject, "tamci": menAsSubject, "wszyscy": menAsSubject, "pozostali": menAsSubject,
		"tych": menAsGroup, "tamtych": menAsGroup, "owych": menAsGroup, "pozostałych": menAsGroup, "nas": menAsGroup, "was": menAsGroup,
	}
)

// countsMen returns the form of the men that number i counts, if its verb or
// "którzy" shows that they are men: "dwóch odmówiło", but "dwie odmówiły".
func (c *contextWords) countsMen(i int, s span, before *inflect.Word) inflect.Slots {
	if !s.within(2, 999) || before.Preposition&^nominative != 0 {
		return 0
	}
	if c.word(i+2).Text == "którzy" {
		return menAsGroup
	}
	verb := c.verbAfter(i)
	switch {
	case !numeral.IsFew(s.last().whole) || !verb.Is("praet"):
		return 0
	case verb.Verb == inflect.SlotsOf("sg:nom:n"):
		return menAsGroup
	case verb.Verb == menAsSubject && s.within(2, 4):
		return menAsSubject
	}
	return 0
}

// followsFeminine reports whether the noun that is left out after token i, taken to be the
// last one before it, is feminine: "wódeczka, może dwie". A noun just before a number labels it.
func (c *contextWords) followsFeminine(i int) bool {
	if c.word(i-1).Preposition != 0 || c.nounSlots(i-1) != 0 {
		return false
	}
	for j := i - 2; j >= max(0, i-inflect.Reach) && !c.startsSentence(j+1); j-- {
		if slots := c.nounSlots(j); slots != 0 && c.word(j).Class == "subst" {
			return slots&^feminine.Genders() == 0
		}
	}
	return false
}

// groupAfter returns the genders of the group in "2 z tych książek", or none.
func (c *contextWords) groupAfter(i int) inflect.Slots {
	if !slices.Contains([]string{"z", "ze", "spośród"}, c.word(i+1).Text) {
		return 0
	}
	if c.word(i+2).Text == "nich" {
		return anyForm
	}
	if c.word(i + 2).Shape.IsNumber() {
		i++ // "1 z 4 bram"
	}
	_, group := c.nounAfter(i + 1)
	return (group & plural & genitive).Genders()
}

// verbAfter returns the predicate that follows number i or its group, or inflect.Edge.
func (c *contextWords) verbAfter(i int) *inflect.Word {
	reach := 3
	if c.groupAfter(i) != 0 {
		reach = 6
	}
	for j := i + 1; j < i+reach && c.word(j).Shape != inflect.Mark; j++ {
		if c.word(j).IsPredicate() {
			return c.word(j)
		}
	}
	return inflect.Edge
}

var pair = regexp.MustCompile(`^(\d{1,4})([:/x×])(\d{1,4})$`)

// readPair reads a score, a fraction, a season or dimensions.
func (c *contextWords) readPair(i int) (Expansion, bool) {
	m := pair.FindStringSubmatch(c.passage[i].text)
	if m == nil {
		return Expansion{}, false
	}
	a, b := atoi(m[1]), atoi(m[3])
	x := Expansion{Probability: 1}
	switch {
	case m[2] == ":":
		x.Text = c.name(a) + " do " + c.numerals().Cardinal(b, "gen:m3", numeral.Plain)
	case m[2] != "/" || a > 1000 && (b == a+1 || b == (a+1)%100):
		x.Text = c.name(a) + " na " + c.name(b)
	case c.isHouseNumber(i) && c.isCandidate(i-2), a < 100 && 1900 < b && b < 2100:
		x.Text = c.name(a) + " przez " + c.name(b)
	case 0 < a && a < b && b <= 10 && c.leadingNumber(i-1) > 0:
		x.Text = "i " + c.fraction(a, b, "nom")
	case 0 < a && a < b && b <= 10:
		var readings []polimorf.Reading
		for _, kase := range nkjp.Cases[:6] {
			readings = append(readings, polimorf.Reading{Form: c.fraction(a, b, kase), Tag: nkjp.Tag("subst:pl:" + kase + ":f")})
		}
		x = c.count(i, i, span{ends: []amount{{whole: 2}}}, readings)
		x.Lemma = readings[0].Form
		return x, true
	default:
		return Expansion{}, false
	}
	x.Lemma = x.Text
	return x, true
}

// readCompound reads a number that a hyphen joins to a word, or to an ending:
// "5-letni", "23-proc.", "5-ciu".
func (c *contextWords) readCompound(i int) (Expansion, bool) {
	if !c.hasSuffix(i) {
		return Expansion{}, false
	}
	s, _ := c.span(i)
	n, suffix := s.last().whole, c.passage[i+2]
	x := Expansion{End: suffix.end, Probability: 1, Lemma: c.name(n)}
	if suffix.sense == nil && len(suffix.text) <= 4 {
		for _, tag := range adjectiveTags {
			for _, x.Text = range []string{c.numerals().Cardinal(n, tag, numeral.Plain), c.numerals().Ordinal(n, tag)} {
				if strings.HasSuffix(x.Text, suffix.text) {
					return x, true
				}
			}
		}
	}
	word := c.first(i + 2)
	if suffix.endsHere && suffix.sense != nil {
		x.End--
	}
	x.Text, x.Lemma, x.Tag = c.numerals().Prefix(n)+word.Text, c.numerals().Prefix(n)+cmp.Or(word.Lemma, word.Text), suffix.tag
	return x, true
}

// hasSuffix reports whether number i is the first half of a word.
func (c *contextWords) hasSuffix(i int) bool {
	if !c.is(i+1, hyphens) || !c.glued(i+1) || !c.glued(i+2) || c.first(i+2).Shape != inflect.Lower {
		return false
	}
	s, _ := c.span(i)
	suffix := c.passage[i+2]
	return len(s.ends) == 1 && s.within(1, 1000) && (suffix.senses == nil || suffix.tag.POS() == "adj")
}
