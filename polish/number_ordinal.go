package polish

import (
	"regexp"
	"slices"
	"strings"

	"github.com/suoxie/suoxie/polish/internal/inflect"
	"github.com/suoxie/suoxie/polish/internal/numeral"
	"github.com/suoxie/suoxie/polish/nkjp"
	"github.com/suoxie/suoxie/polish/polimorf"
)

// A day, a year and a century are inanimate masculine nouns.
var inanimate = inflect.SlotsOf("sg:m3")

// rank chooses the form of an ordinal at token i among some slots.
func (c *contextWords) rank(i int, slots inflect.Slots, spell func(nkjp.Tag) string, allowed ...inflect.Slots) Expansion {
	var readings []polimorf.Reading
	for _, tag := range adjectiveTags {
		if inflect.SlotsOf(tag)&slots != 0 {
			readings = append(readings, polimorf.Reading{Form: spell(tag), Tag: tag})
		}
	}
	last := i
	if c.isOrdinalDot(i) {
		last++
	}
	base := spell("sg:nom:m3")
	x := c.pick(readings, allowed, func(tags []nkjp.Tag) inflect.Gap { return c.gap(i, last, lastWords(base, 1), tags) })
	x.Lemma, x.End = base, c.passage[last].end
	return x
}

// ordinal reads the span at token i as an ordinal in one of some slots.
func (c *contextWords) ordinal(i int, slots inflect.Slots, allowed ...inflect.Slots) (Expansion, bool) {
	s, _ := c.span(i)
	if !s.within(0, numeral.MaxOrdinal) || slots == 0 {
		return Expansion{}, false
	}
	return c.rank(i, slots, func(tag nkjp.Tag) string {
		return s.spell(func(a amount) string { return c.numerals().Ordinal(a.whole, tag) })
	}, allowed...), true
}

// isOrdinalDot reports whether number i has a full stop that ends no sentence.
func (p passage) isOrdinalDot(i int) bool {
	if !p.isDot(i+1) || p.isDot(i+2) {
		return false
	}
	next := p.word(i + 2)
	if next.Shape == inflect.Lower || next.Shape == inflect.Roman || p.is(i+2, ",;:") || p.is(i-1, "(") && p.is(i+2, ")") ||
		p.is(i+2, quotes+"(-–—") && p.word(i+3).Shape == inflect.Lower && p.word(i-1) != inflect.Edge {
		return true
	}
	// "na 5. Festiwalu", but not "wzrosła do 5. Festiwal trwa"
	return next.Shape == inflect.Capital && !isFunctionWord(next) && p.word(i).Shape != inflect.Year &&
		p.word(i-1).Preposition&(next.Noun|next.Adjective)&singular&^direct != 0
}

// timeCase returns the cases that a preposition gives the date or time at token i.
func (c *contextWords) timeCase(i int) inflect.Slots {
	at := c.seriesStart(i) - 1
	if c.first(at).Text == "około" {
		return genitive
	}
	return c.governedNumber(&sense{kind: kindTime}, at)
}

// agreeWith returns what an ordinal must keep to beside noun j: its tag, if it
// was an abbreviation.
func (c *contextWords) agreeWith(j int) inflect.Slots {
	if j < 0 || j >= len(c.passage) {
		return anyForm
	}
	return inflect.SlotsOf(c.passage[j].tag)
}

// readDotted reads a number that a full stop marks as an ordinal.
func (c *contextWords) readDotted(i int) (Expansion, bool) {
	if c.isDot(i+1) && c.word(i-1).Text == "raz" {
		return c.ordinal(i, inanimate&accusative) // "po raz 5."
	}
	if verb := c.word(i - 1); c.isDot(i+1) && (verb.Text == "był" || verb.Text == "była") {
		return c.ordinal(i, verb.Verb) // a place in a race, or an hour
	}
	if c.is(i-1, "(") && c.isDot(i+1) && c.is(i+2, ")") {
		return c.ordinal(i, inanimate&nominative)
	}
	if !c.isOrdinalDot(i) {
		return Expansion{}, false
	}
	if c.word(i-1).Text == "po" && c.is(i+2, ",:") {
		return c.ordinal(i, inflect.SlotsOf("sg:acc:n")) // "po 2., …"
	}
	noun, slots := c.nounAfter(i)
	if slots == 0 && !c.word(i-1).Shape.IsWord() && (c.isCandidate(i+2) || !c.word(i+2).Common) {
		return Expansion{}, false // an item of a list
	}
	if slots == 0 {
		return c.ordinal(i, anyForm, c.word(i-1).Preposition)
	}
	return c.ordinal(i, slots, c.word(i-1).Preposition, c.agreeWith(noun))
}

// readAttribute reads a number before a singular noun, or a series before a plural one.
func (c *contextWords) readAttribute(i int) (Expansion, bool) {
	noun, slots := c.nounAfter(i)
	if c.isRoman(i) && (c.isRegnal(i) || len(c.passage[i].text) == 1 && c.word(i-1).Shape.IsNumber() && !c.isCandidate(i+1)) { // "650 V"
		return Expansion{}, false
	}
	if last, sameCase := c.seriesEnd(i); !sameCase {
		return c.ordinal(i, slots&singular, c.timeCase(i))
	} else if c.isRoman(i) && (last > i || c.seriesStart(i) < i) && slots&singular == 0 {
		slots = slots.AnyNumber() & singular // "w XIX i XX wiekach"
	}
	if !c.isRoman(i) {
		if slots &= singular; c.leadingNumber(i) > 200 || c.first(noun).IsPredicate() || c.first(noun).Is("num", "adv", "qub") ||
			c.isUnit(noun) || c.nounSlots(noun) == 0 || c.first(noun).Shape != inflect.Lower && c.word(i-1).Preposition&slots == 0 || c.isHouseNumber(i) {
			return Expansion{}, false
		}
	}
	if c.isRoman(i) && slots&genitive != 0 && (c.word(i-1).Shape.IsNumber() || c.isDot(i-1) && c.word(i-2).Shape.IsNumber()) && c.hasLemma(noun, "wiek") {
		slots &= genitive // "w latach 90. XX wieku"
	}
	return c.ordinal(i, slots, c.agreeWith(noun), c.timeCase(i), singular)
}

// Nouns that an ordinal follows: "strona piąta". Others take a number's name: "numer pięć".
var numberedByRank = strings.Fields(`artykuł ustęp paragraf punkt podpunkt rozdział tom część strona klasa pozycja
	wiek rok księga odcinek werset wydanie zeszyt piętro kategoria grupa`)

// readLabelled reads a number that says which one the noun before it is.
func (c *contextWords) readLabelled(i int) (Expansion, bool) {
	s, ok := c.span(i)
	label := c.seriesStart(i) - 1
	if !ok || label < 0 || c.passage[label].endsHere && c.passage[label].sense != nil {
		return Expansion{}, false
	}
	sense := c.passage[label].sense
	sure := sense != nil && sense.kind == kindLabel && !c.isUnit(i+1) || c.hasLemma(label, "artykuł", "ustęp", "paragraf", "numer")
	if _, slots := c.nounAfter(i); !sure && !c.isRoman(i) && (len(c.cardinalForms(s, slots, numeral.Plain)) > 0 || c.isUnit(i+1)) {
		return Expansion{}, false
	}
	slots := c.nounSlots(label)
	if written := slots & c.agreeWith(label); written != 0 {
		slots = written
	}
	if c.isUnit(label) || (slots&singular == 0 || c.word(label-1).Shape == inflect.Year) && c.hasLemma(label, "rok") || c.isRoman(i) && c.word(label).Shape.IsNumber() {
		return Expansion{}, false
	}
	if !c.hasLemma(label, numberedByRank...) && (!c.isRoman(i) || c.isRegnal(i) || len(c.passage[i].text) == 1) {
		return c.named(s), sure && !c.isRoman(i)
	}
	if slots&singular == 0 {
		slots = slots.AnyNumber() // "na stronach piątej-siódmej"
	}
	return c.ordinal(i, slots&singular, c.word(label-1).Preposition)
}

// isRegnal reports whether Roman numeral i follows a person's name.
func (c *contextWords) isRegnal(i int) bool {
	w := c.word(i - 1)
	return w.Shape == inflect.Capital && w.Name&(masculine|feminine) != 0 && (!w.Common || c.nounSlots(i+1) == 0) && !c.isCandidate(i+1) &&
		(c.first(i+1).Shape != inflect.Lower || c.nounSlots(i+1) == 0 || w.Name&masculine != 0)
}

// readRegnal reads the number of a ruler.
func (c *contextWords) readRegnal(i int) (Expansion, bool) {
	if !c.isRegnal(i) {
		return Expansion{}, false
	}
	name := c.word(i - 1).Name
	return c.ordinal(i, name&(masculine|feminine), c.word(i-2).Name, c.word(i-2).Preposition, masculine)
}

var months = strings.Fields("stycznia lutego marca kwietnia maja czerwca lipca sierpnia września października listopada grudnia")

// isMonth reports whether token i names the month of a date, or numbers it: "3 V 1791".
func (p passage) isMonth(i int) bool {
	day := p.leadingNumber(i - 1)
	return slices.Contains(months, p.word(i).Text) ||
		p.isRoman(i) && romanValue(p[i].text) <= 12 && 1 <= day && day <= 31 &&
			(p.word(i+1).Shape == inflect.Year || len(p[i].text) > 1 && p.word(i+1).Shape == inflect.Mark && len(p[i-1].text) <= 2)
}

// readMonth reads the Roman numeral of a date.
func (c *contextWords) readMonth(i int) (Expansion, bool) {
	if !c.isMonth(i) {
		return Expansion{}, false
	}
	n := romanValue(c.passage[i].text) - 1
	return Expansion{Text: months[n], Lemma: periods[n], Tag: "subst:sg:gen:m3", Probability: 1}, true
}

// dayCase returns the forms of the day at token i: the genitive, unless a preposition wants another.
func (c *contextWords) dayCase(i int) inflect.Slots {
	if slots := c.timeCase(i); slots != anyForm && slots&genitive == 0 {
		return slots & inanimate
	}
	return genitive & inanimate
}

// readDay reads a day before its month.
func (c *contextWords) readDay(i int) (Expansion, bool) {
	month, _ := c.seriesEnd(i)
	if month++; c.isDot(month) {
		month++
	}
	if s, _ := c.span(i); !s.within(1, 31) || !c.isMonth(month) {
		return Expansion{}, false
	}
	return c.ordinal(i, c.dayCase(i))
}

var (
	dayFirst  = regexp.MustCompile(`^(\d\d?)[-./](\d\d?)[-./]([12]\d\d\d)$|^(\d\d?)\.(0\d|1[012])()$`)
	yearFirst = regexp.MustCompile(`^([12]\d\d\d)[-./](\d\d)[-./](\d\d)$`)
)

// readDate reads a date that is all in digits.
func (c *contextWords) readDate(i int) (Expansion, bool) {
	var day, month, year int64
	if m := yearFirst.FindStringSubmatch(c.passage[i].text); m != nil {
		day, month, year = atoi(m[3]), atoi(m[2]), atoi(m[1])
	} else if m := dayFirst.FindStringSubmatch(c.passage[i].text); m != nil {
		day, month, year = atoi(m[1]+m[4]), atoi(m[2]+m[5]), atoi(m[3])
	}
	if day < 1 || day > 31 || month < 1 || month > 12 {
		return Expansion{}, false
	}
	// "12.05" is more often a time, and "12.06" a date.
	if year == 0 && (c.isUnit(i+1) || c.followsHourWord(i) || day < 24 && month%5 == 0 && !c.hasLemma(i-1, "dzień")) {
		return Expansion{}, false
	}
	rest := " " + months[month-1]
	if year > 0 {
		rest += " " + c.numerals().Ordinal(year, "sg:gen:m3")
	}
	return c.rank(i, c.dayCase(i), func(tag nkjp.Tag) string { return c.numerals().Ordinal(day, tag) + rest }), true
}

// readDecade reads "lata 90.".
func (c *contextWords) readDecade(i int) (Expansion, bool) {
	s, _ := c.span(i)
	label := c.seriesStart(i) - 1
	slots := c.nounSlots(label) & plural & inflect.SlotsOf("m3")
	if !s.within(20, 90) || s.last().whole%10 != 0 || slots == 0 || !c.hasLemma(label, "rok") {
		return Expansion{}, false
	}
	if c.first(label).Text == "lat" && (c.first(i+1).Is("num") || c.is(label-1, ",(") || c.hasLemma(label-1, "mieć") || !c.isDot(i+1) && c.nounSlots(label-1) == 0) {
		return Expansion{}, false // an age
	}
	return c.ordinal(i, slots)
}

// readYear reads a number before "rok", and one that looks like a year after a
// month, "rok" or a preposition.
func (c *contextWords) readYear(i int) (Expansion, bool) {
	s, _ := c.span(i)
	noun, slots := c.nounAfter(i)
	before := c.seriesStart(i) - 1
	afterMonth := c.isMonth(before) || c.nounSlots(before) != 0 && c.hasLemma(before, periods...)
	switch {
	case slots&inanimate != 0 && c.hasLemma(noun, "rok") && s.within(2, 9999) && c.first(before).Text != "numer":
		if _, sameCase := c.seriesEnd(i); !sameCase {
			return c.ordinal(i, inanimate, c.timeCase(i))
		}
		if c.passage[noun].tag != "" {
			return c.ordinal(i, slots&inanimate, c.agreeWith(noun))
		}
		if c.word(before).Preposition == 0 {
			return c.ordinal(i, slots&inanimate, genitive)
		}
		return c.ordinal(i, slots&inanimate, c.timeCase(i))
	case !s.within(1000, 2100) && (len(s.ends) < 2 || s.ends[0].whole < 1000 || s.ends[0].whole > 2100 || !s.within(1, 2100)) || c.isUnit(noun):
		return Expansion{}, false
	case c.hasLemma(before, "rok") && c.nounSlots(before)&plural != 0:
		return c.named(s), true // "w latach 1990-1995"
	case c.hasLemma(before, "rok"):
		return c.ordinal(i, c.nounSlots(before)&inanimate, c.agreeWith(before), c.timeCase(before), genitive)
	case afterMonth:
		return c.ordinal(i, genitive&inanimate)
	case slots&plural&genitive != 0 && c.first(noun).Shape == inflect.Lower:
		return Expansion{}, false
	case slices.Contains([]string{"w", "od", "do", "z", "po", "przed", "sprzed", "na", "między"}, c.word(before).Text):
		return c.ordinal(i, inanimate, c.timeCase(i), genitive)
	}
	return c.named(s), true
}

// A year after these is in the genitive. The months come first, in order.
var periods = strings.Fields(`styczeń luty marzec kwiecień maj czerwiec lipiec sierpień wrzesień październik listopad grudzień
	wiosna jesień zima kwartał połowa półrocze początek koniec`)

var (
	clock        = regexp.MustCompile(`^([01]?\d|2[0-4])(?:[.:]([0-5]\d))?$`)
	roundMinutes = regexp.MustCompile(`^(00|15|30|45)$`)
	weekdays     = strings.Fields("poniedziałek wtorek środa czwartek piątek sobota niedziela")
)

// followsHourWord reports whether "godzina" announces number i.
func (c *contextWords) followsHourWord(i int) bool {
	start := c.seriesStart(i)
	if c.word(start-1).Text == "do" && c.word(start-2).Shape.IsNumber() {
		start -= 2
	}
	if c.word(start-1).Text == "od" {
		start--
	}
	return c.hasLemma(start-1, "godzina") && !c.isUnit(start-1) && (c.isCandidate(start-1) || !c.isNumber(start-2)) || c.word(start-1).Text == "godz"
}

// readClock reads a time of day, or a range of two.
func (c *contextWords) readClock(i int) (Expansion, bool) {
	ends, dash := cutRange(c.passage[i].text)
	var times [][]string
	for _, end := range ends {
		m := clock.FindStringSubmatch(end)
		if m == nil {
			return Expansion{}, false
		}
		times = append(times, m)
	}
	before, last := c.seriesStart(i)-1, i
	if len(times) == 1 && times[0][2] == "" && c.isDot(i+1) && roundMinutes.MatchString(c.word(i+2).Text) &&
		(c.followsHourWord(i) || slices.Contains([]string{"o", "od", "do"}, c.word(before).Text)) && c.first(i+3).Noun&plural&genitive == 0 {
		times[0][2], last = c.passage[i+2].text, i+2 // "od 15. 30"
	}
	if (c.isUnit(i+1) || c.isAmongScores(i)) && !c.followsHourWord(i) {
		return Expansion{}, false
	}
	if last == i && !strings.ContainsAny(c.passage[i].text, ".:") {
		_, noun := c.nounAfter(i)
		if c.first(i+1).Shape != inflect.Lower || c.isCandidate(before) && noun&plural == 0 {
			noun = 0
		}
		if c.word(before).Text == "o" && c.isCandidate(i+1) {
			return Expansion{}, false
		}
		counts := noun&plural != 0 || c.isMonth(i+1)
		if announced := c.followsHourWord(i); (counts || c.passage[i].text == "1" && noun != 0) && (!announced || !c.isCandidate(before)) ||
			!announced && (noun != 0 && c.word(i+1).Text != "rano" || c.word(before).Text != "o" && !c.hasLemma(before, weekdays...)) {
			return Expansion{}, false
		}
	}
	slots, allowed := nominative&feminine, anyForm
	if hour := c.nounSlots(before) & feminine; hour != 0 && c.hasLemma(before, "godzina") {
		slots, allowed = hour, c.agreeWith(before)
	} else if c.word(before).Text == "o" {
		slots = locative & feminine
	} else if cases := c.timeCase(i); cases != anyForm {
		slots = cases & feminine
	}
	x := c.rank(i, slots, func(tag nkjp.Tag) string {
		var spelled []string
		for _, m := range times {
			spelled = append(spelled, c.timeOfDay(atoi(m[1]), atoi(m[2]), nkjp.Tag("sg:"+tag.Case()+":f")))
		}
		return strings.Join(spelled, dash)
	}, allowed)
	x.End = max(x.End, c.passage[last].end)
	return x, true
}

// isAmongScores reports whether "18:19" at token i stands near a score that can be no time.
func (p passage) isAmongScores(i int) bool {
	for j := i - 4; j <= i+4 && strings.Contains(p[i].text, ":") && p.word(i-1).Preposition == 0 && !p.isCandidate(i-1); j++ {
		if text := p.word(j).Text; p.word(j).Shape == inflect.Clock && !clock.MatchString(text) && !strings.HasSuffix(p[i].text, "0") {
			return true
		}
	}
	return false
}

// timeOfDay spells "siedemnasta trzydzieści", where only the hour inflects.
func (c *contextWords) timeOfDay(hour, minute int64, tag nkjp.Tag) string {
	words := []string{c.numerals().Ordinal(hour, tag)}
	if hour == 0 {
		words[0] = c.name(0)
	}
	if 0 < minute && minute < 10 {
		words = append(words, c.name(0))
	}
	if minute > 0 {
		words = append(words, c.name(minute))
	}
	return strings.Join(words, " ")
}
