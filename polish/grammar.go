package polish

import (
	"slices"
	"strings"

	"github.com/suoxie/suoxie/polish/internal/inflect"
	"github.com/suoxie/suoxie/polish/nkjp"
)

// The rules in this file narrow the model's choice where grammar leaves none.

var (
	singular     = inflect.SlotsOf("sg")
	plural       = inflect.SlotsOf("pl")
	nominative   = inflect.SlotsOf("nom")
	genitive     = inflect.SlotsOf("gen")
	accusative   = inflect.SlotsOf("acc")
	locative     = inflect.SlotsOf("loc")
	instrumental = inflect.SlotsOf("inst")
	anyForm      = singular | plural
)

// allowed returns sets of forms that a phrase must keep to, the surest first.
func (p passage) allowed(ph phrase) []inflect.Slots {
	return []inflect.Slots{p.allowedByKind(ph), p.governed(ph), p.coordinated(ph), p.concordant(ph)}
}

func (p passage) allowedByKind(ph phrase) inflect.Slots {
	first, head, last := ph.first, ph.head, ph.last
	switch s := p[head].sense; s.kind {
	case kindUnit:
		return p.counted(first)
	case kindLabel:
		return p.numbered(last)
	case kindAdjective:
		if p.isName(last+1) && p.word(last+1).Name&masculine != 0 && !p.isWoman(first, last) {
			return anyForm &^ (feminine &^ nominative) // "o św. Janie" is about Jan, not Jana
		}
	case kindCode:
		if p.word(first - 1).Shape.IsNumber() {
			return genitive
		}
	case kindTitle:
		if p.isWoman(first, last) {
			return feminine
		}
		slots := p.named(last) &^ inflect.SlotsOf("f")
		if p[head].dotted && !s.dotted && p.word(p.afterTitles(last)).Name&nominative == 0 {
			slots &^= nominative // "dr." is how "doktora" and "doktorem" are written
		}
		return slots
	case kindName:
		return p.named(last)
	case kindPlace:
		if name := p.word(last + 1); s.lemma == "aleja" &&
			name.Adjective&plural != 0 && name.Adjective&feminine == 0 && p.word(last+2).Shape != inflect.Capital {
			return plural // "Al. Jerozolimskie", but "ul. Czartoryskich" is named after a family
		}
		if !p.isListed(last) {
			return singular
		}
	}
	return anyForm
}

// Lemmas that decide the case of what follows them.
var (
	// After these "o" means "about", not "by".
	speaking = strings.Fields("mówić mowa myśleć marzyć pisać informować wspominać pamiętać zapomnieć")
	// After these "z" means "with", not "from".
	joining = strings.Fields("zgodnie zgodny niezgodnie niezgodny zgodność niezgodność sprzeczny sprzeczność związek porównanie porównać wraz razem łącznie")
	// These take an instrumental or a dative object.
	wielding = strings.Fields("dysponować rozporządzać zarządzać kierować władać odpowiadać równać pomagać pomóc")
	// These take a genitive object, as any verb does after "nie".
	lacking = strings.Fields("brakować zabraknąć braknąć potrzebować wymagać żądać zażądać sięgać sięgnąć dotyczyć użyć używać")
)

// governed returns the forms that a preposition allows, if one stands before
// the phrase or before its number.
func (p passage) governed(ph phrase) inflect.Slots {
	s, at := p[ph.head].sense, ph.first-1
	if s.kind == kindTime && p.isDot(at) {
		at--
	}
	number := p.word(at)
	if (s.kind == kindUnit || s.kind == kindTime) && (number.Shape.IsNumber() || number.Shape == inflect.Roman) {
		slots := p.governedNumber(s, p.seriesStart(at)-1)
		if s.kind == kindUnit && slots&accusative != 0 && inflect.Quantity(number.Text) == inflect.Many {
			slots |= genitive // "na 5 metrów"
		}
		return slots
	}
	switch w := p.word(at); {
	case s.kind == kindLabel && p.word(ph.last+1).Shape.IsNumber() && (w.Text == "(" || w == inflect.Edge):
		return nominative
	case w.Text == "w" && (s.kind == kindLabel || s.kind == kindTime && (len(s.words) > 1 || ph.first < ph.last)):
		return locative
	case s.kind.isAdjective() && p.prepositionCases(at) != instrumental:
		return anyForm
	}
	return p.prepositionCases(at)
}

// prepositionCases returns the cases that token at allows, if it is surely a preposition.
func (p passage) prepositionCases(at int) inflect.Slots {
	switch w := p.word(at); {
	case w.Text == "z" && slices.Contains(joining, p.word(at-1).Lemma):
		return instrumental
	case w.Preposition == 0 || w.Is("qub", "adv", "conj", "comp") && len(w.Text) > 2 || w.Text == "ponad":
		return anyForm
	case slices.Contains([]string{"z", "ze", "przed", "między", "pomiędzy"}, w.Text):
		return w.Preposition &^ accusative // rare after these
	default:
		return w.Preposition
	}
}

// governedNumber returns the cases that token at gives the number after it,
// which counts a unit or numbers a time.
func (p passage) governedNumber(s *sense, at int) inflect.Slots {
	w, counts := p.word(at), s.kind == kindUnit
	isVerb := w.IsPredicate() && w.Preposition == 0
	switch {
	case counts && (slices.Contains(lacking, w.Lemma) || isVerb && p.word(at-1).Text == "nie"):
		return genitive
	case counts && isVerb && !slices.Contains(wielding, w.Lemma):
		return nominative | accusative
	case !counts && w.Text == "w":
		return locative
	case !counts && (w.Text == "na" || w.Text == "za"), counts && w.Text == "o" && !slices.Contains(speaking, p.word(at-1).Lemma):
		return accusative
	case w.Text == "po" && (s.lemma == "złoty" || s.lemma == "grosz"):
		return accusative // a price: "po 2 złote"
	}
	return p.prepositionCases(at)
}

// coordinated gives a label the case of its twin: "z art. 5 ustawy oraz art. 6".
func (p passage) coordinated(ph phrase) inflect.Slots {
	s := p[ph.head].sense
	if s.kind != kindLabel || !slices.Contains([]string{"i", "oraz", "lub", "albo", ","}, p.word(ph.first-1).Text) {
		return anyForm
	}
	slots := anyForm
	for j := ph.first - 1; j >= max(0, ph.first-sentenceReach) && !p[j].endsHere && !p.is(j, ".;"); j-- {
		if p[j].tag == "" || p[j].sense.kind != kindLabel {
			continue
		}
		if p[j].sense == s {
			return inflect.SlotsOf(nkjp.Tag(p[j].tag.Case()))
		}
		if p.word(j-1).Preposition != 0 && p.isNumber(ph.first-2) && j > ph.first-inflect.Reach && p.word(ph.first-1).Text != "," {
			slots = inflect.SlotsOf(nkjp.Tag(p[j].tag.Case())) // "z § 5 oraz art. 6"
		}
	}
	return slots
}

// concordant returns the forms that agree with a title's name, or with the noun
// before an attribute.
func (p passage) concordant(ph phrase) inflect.Slots {
	s := p[ph.head].sense
	if s.kind.isPerson() {
		name := p.word(p.afterTitles(ph.last))
		if slots := name.Name & singular; slots&masculine == masculine&nominative {
			return nominative | feminine
		} else if slots != 0 && !name.Common && p.word(ph.first-1).Lemma != "pan" {
			return slots.Cases()
		}
	}
	if s.kind != kindAttribute {
		return anyForm
	}
	at := ph.first - 1
	if p.is(at, ",") {
		for j := at; j >= max(0, at-sentenceReach) && !p[j].endsHere && !p.is(j, ".;"); j-- {
			if p[j].tag != "" && p[j].sense.kind == kindAttribute && p.is(j-1, ",") {
				return inflect.SlotsOf(p[j].tag) // "Anna Nowak, ur. w Łodzi, zam. w Gdyni"
			}
		}
		at--
	}
	if first := p.word(at - 1); p.isName(at) && first.Shape == inflect.Capital && first.Name != 0 && !first.Common {
		return first.Name & singular
	}
	if p.word(at-1).Preposition != 0 && at < ph.first-1 {
		return singular & nominative // "Urodził się w Łodzi, zm. w Gdyni"
	}
	return p.word(at).Noun
}

// counted returns the forms of a unit at token i.
func (p passage) counted(i int) inflect.Slots {
	before := p.word(i - 1)
	switch {
	case p.is(i-1, "/"):
		return singular & accusative
	case p.isMultiplier(i - 1):
		return plural & genitive
	case before.Text == "pół" || before.Lemma == "półtora" || before.Text == "ćwierć" || p.is(i-1, "½¼¾"):
		return singular & genitive
	case !before.Shape.IsNumber():
		return anyForm
	}
	return countedBy(inflect.Quantity(before.Text))
}

// countedBy returns the forms of a noun after a number: 1 metr, 2 metry,
// 5 metrów, 2,5 metra, and in the other cases "po 2 metrach", "po 5 metrach".
func countedBy(quantity inflect.Shape) inflect.Slots {
	switch quantity {
	case inflect.Decimal:
		return singular & genitive
	case inflect.One:
		return singular
	case inflect.Few:
		return plural
	}
	return plural &^ nominative &^ accusative
}

// numbered returns the forms of a label at token i: "strona 5", "strony 5-7".
func (p passage) numbered(i int) inflect.Slots {
	switch shape := p.word(i + 1).Shape; {
	case shape == inflect.Range && p.word(i-1).Text == "w":
		return plural
	case shape == inflect.Range || !shape.IsNumber():
		return anyForm
	case p.word(i+3).Shape.IsNumber() && (p.is(i+2, "i-–") || p.word(i+2).Text == "oraz"):
		return anyForm
	}
	return singular
}

// named returns the forms of a title before a name that the dictionary knows.
func (p passage) named(i int) inflect.Slots {
	at := p.afterTitles(i)
	if !p.isName(at) || p.isListed(i) || p.word(at).Name != 0 && p.word(at).Name&singular == 0 {
		return anyForm
	}
	return singular
}

// isListed reports whether several names follow token i: "ul. Długiej i Krótkiej".
func (p passage) isListed(i int) bool {
	end := p.afterTitles(i)
	for end < i+inflect.Reach && p.word(end).Shape == inflect.Capital {
		end++
	}
	return !p.word(i+1).Shape.IsNumber() && p.word(i+1).Shape != inflect.Capital && !p.isCandidate(i+1) ||
		p.is(end, "i,") && p.word(end+1).Shape == inflect.Capital
}

// isWoman reports whether the titles from first to last are a woman's.
func (p passage) isWoman(first, last int) bool {
	if before := p.word(first - 1); before.Text == "pani" || before.Text == "panią" {
		return true
	}
	at := p.afterTitles(last)
	name := p.word(at)
	if name.Shape != inflect.Capital {
		return false
	}
	slots := name.Name
	if before := p.word(first - 1); before.Preposition&^nominative != 0 && before.Class == "prep" && slots == masculine&nominative {
		return true // a man's surname would inflect: "do dr Nowak"
	}
	if slots == 0 {
		slots = name.Adjective
	}
	// A man's surname would agree: "Aleksandra Nowaka", but "Aleksandra Nowak".
	if surname := p.word(at + 1); surname.Shape == inflect.Capital && slots&surname.Name&masculine == 0 &&
		(surname.Name != 0 || !strings.ContainsAny(surname.Text[len(surname.Text)-1:], "aeiouy")) {
		return slots&feminine != 0
	}
	return slots&feminine != 0 && slots&masculine == 0
}

// agrees reports whether abbreviation i takes the same form as the one before.
func (p passage) agrees(i int) bool {
	if i <= 0 || i >= len(p) || p[i-1].sense == nil || p[i].sense == nil || p[i-1].endsHere {
		return false
	}
	a, b := p[i-1].sense, p[i].sense
	switch {
	case a.head < 0 || b.head < 0 || a.words[0].text == "pełniący":
		return false
	case b.kind == kindAttribute:
		return true
	case a.kind == kindAdjective:
		return b.kind != kindUnit
	}
	return (a.kind.isPerson() || a.kind == kindAttribute) && (b.kind.isPerson() || b.kind == kindAdjective)
}
