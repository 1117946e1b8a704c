package polish

import (
	"slices"
	"strings"

	"github.com/suoxie/suoxie/polish/internal/inflect"
)

// seriesEnd returns the last number of a series that shares a noun, as in
// "2 lub 3 osoby", and whether it shares the case too, which "od 2 do 3" does not.
func (p passage) seriesEnd(i int) (last int, sameCase bool) {
	last, sameCase = i, true
	for range 3 {
		link := last + 1
		if p.isDot(link) {
			link++
		}
		if !p.linksNumbers(last, link) && (p.word(link).Text != "do" || !p.areAlike(last, link+1)) {
			break
		}
		last, sameCase = link+1, sameCase && p.word(link).Text != "do"
	}
	return last, sameCase
}

// linksNumbers reports whether token link joins number i to the one after it.
func (p passage) linksNumbers(i, link int) bool {
	text := p.word(link).Text
	return p.areAlike(i, link+1) && (slices.Contains([]string{"i", "lub", "albo", "czy", "oraz", "-", "–"}, text) ||
		text == "a" && (strings.HasSuffix(p.word(i-1).Text, "między") || strings.HasSuffix(p.word(i-2).Text, "między")))
}

func (p passage) areAlike(i, j int) bool {
	a, b := p.word(i).Shape, p.word(j).Shape
	return p.isRoman(i) && p.isRoman(j) || a.IsNumber() && b.IsNumber() && (a == inflect.Year) == (b == inflect.Year)
}

// seriesStart returns the first number of the series that ends at token i.
func (p passage) seriesStart(i int) int {
	for range 3 {
		previous := i - 2
		if p.isDot(previous) {
			previous--
		}
		if !p.linksNumbers(previous, i-1) {
			break
		}
		i = previous
	}
	return i
}

// nounAfter returns the noun that number i belongs to, and the forms that it
// and its adjectives may have. An adjective may stand for the noun: "5 rannych".
func (c *contextWords) nounAfter(i int) (at int, slots inflect.Slots) {
	last, sameCase := c.seriesEnd(i)
	at = last + 1
	if c.isDot(at) && c.isOrdinalDot(last) {
		at++
	}
	for modifiers, j := anyForm, at; j < at+6 && j < len(c.passage); j++ {
		if c.is(j+1, hyphens) && c.glued(j+1) && c.glued(j+2) && c.word(j+2).Shape == inflect.Lower && !c.isCandidate(j) {
			j += 2 // the last half inflects: "2 13-latków", "3 biało-czerwone flagi"
			if c.first(j).Adjective == 0 && c.nounSlots(j) == 0 {
				continue
			}
		}
		w := c.first(j)
		if c.is(j, `"„`) && j == at && c.glued(j+1) || slices.Contains([]string{"jego", "jej", "ich"}, w.Text) ||
			c.is(j, ",") && j > at && c.first(j+1).Adjective&modifiers != 0 && c.nounSlots(j+2)&modifiers != 0 {
			continue
		}
		if s := c.passage[j].sense; s != nil && (s.kind.isPerson() || s.kind == kindPlace) && slots == 0 && c.passage[j].tag.Number() != "pl" {
			break
		}
		if noun := c.nounSlots(j) & modifiers; noun != 0 {
			// In "2 chore dzieci" the first word could be a noun too.
			if w.Adjective&modifiers&c.nounSlots(j+1) == 0 || c.passage[j].sense != nil {
				at, slots = j, noun
				break
			}
		}
		if w.Is("adv", "qub") && w.Adjective == 0 && w.Preposition == 0 && c.first(j+1).Adjective != 0 {
			continue
		}
		if modifiers &= w.Adjective; modifiers == 0 || w.Preposition != 0 {
			break
		}
		slots = modifiers
	}
	if !sameCase {
		slots = slots.AnyCase()
	}
	return at, slots
}
