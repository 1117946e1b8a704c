package inflect

import (
	"slices"
	"sync"

	"github.com/suoxie/suoxie/polish/nkjp"
)

// Slots is a set of combinations of number, case and gender. Two words can
// agree if their sets meet. The vocative counts as the nominative.
type Slots uint64

const cases, genders = 6, 5

// SlotsOf returns the slots that a tag allows: all values of each attribute
// that it lacks. So SlotsOf("pl:gen") is the genitive plural of any gender.
func SlotsOf(tag nkjp.Tag) Slots { return parse(tag).slots }

var (
	anySlot  = Slots(1)<<(2*cases*genders) - 1
	byNumber = slotsBy(2, func(slot int) int { return slot / genders / cases })
	byCase   = slotsBy(cases, func(slot int) int { return slot / genders % cases })
	byGender = slotsBy(genders, func(slot int) int { return slot % genders })
	byForm   = slotsBy(2*cases, func(slot int) int { return slot / genders }) // number and case
)

func slotsBy(values int, valueOf func(slot int) int) []Slots {
	sets := make([]Slots, values)
	for slot := range 2 * cases * genders {
		sets[valueOf(slot)] |= 1 << slot
	}
	return sets
}

// Cases returns all the slots of the cases that s has.
func (s Slots) Cases() Slots { return s.widen(byCase) }

// Genders returns all the slots of the genders that s has.
func (s Slots) Genders() Slots { return s.widen(byGender) }

// AnyCase returns the slots of s in every case.
func (s Slots) AnyCase() Slots {
	var wide Slots
	for _, number := range byNumber {
		wide |= (s & number).Genders() & number
	}
	return wide
}

// AnyNumber returns the slots of s in both numbers.
func (s Slots) AnyNumber() Slots {
	const half = cases * genders
	return (s | s<<half | s>>half) & anySlot
}

// widen returns the union of the groups that s meets.
func (s Slots) widen(groups []Slots) Slots {
	var wide Slots
	for _, group := range groups {
		if s&group != 0 {
			wide |= group
		}
	}
	return wide
}

// A parsedTag holds indexes into nkjp's lists, or -1 for a missing attribute.
type parsedTag struct {
	pos                  string
	number, kase, gender int
	slots                Slots
}

var parsedTags sync.Map

func parse(tag nkjp.Tag) *parsedTag {
	if p, ok := parsedTags.Load(tag); ok {
		return p.(*parsedTag)
	}
	p := &parsedTag{
		pos:    tag.POS(),
		number: slices.Index(nkjp.Numbers, tag.Number()),
		kase:   slices.Index(nkjp.Cases, tag.Case()),
		gender: slices.Index(nkjp.Genders, tag.Gender()),
		slots:  anySlot,
	}
	if p.number >= 0 {
		p.slots &= byNumber[p.number]
	}
	if p.kase >= 0 {
		p.slots &= byCase[p.kase%cases]
	}
	if p.gender >= 0 {
		p.slots &= byGender[p.gender]
	}
	parsedTags.Store(tag, p)
	return p
}
