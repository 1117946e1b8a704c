package inflect

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/suoxie/suoxie/polish/nkjp"
)

// Reach is how many words the model looks at on each side of a gap.
const Reach = 12

// A Gap is a hidden word in its context.
type Gap struct {
	Before, After []*Word // both in reading order
	Lemma         string
	Kind          string     // shared by lemmas that behave alike; may be empty
	Tags          []nkjp.Tag // the tags to choose from
}

// at returns the word at an offset from the gap, or Edge.
func (g *Gap) at(offset int) *Word {
	switch {
	case offset < 0 && -offset <= min(Reach, len(g.Before)):
		return g.Before[len(g.Before)+offset]
	case offset > 0 && offset <= min(Reach, len(g.After)):
		return g.After[offset-1]
	}
	return Edge
}

// find walks from an offset in steps of ±1 to the first word that is wanted.
// It stops at the end of the sentence.
func (g *Gap) find(from, step int, wanted func(*Word) bool) int {
	for w := g.at(from); w != Edge && !wanted(w); w = g.at(from) {
		from += step
	}
	return from
}

// clipped returns the gap without the words of other sentences.
func (g Gap) clipped() *Gap {
	isStop := func(w *Word) bool { return w.Text == "." || w.Text == "!" || w.Text == "?" }
	if end := g.find(1, 1, isStop); end < len(g.After) {
		g.After = g.After[:end]
	}
	for i := -1; g.at(i) != Edge; i-- {
		if isStop(g.at(i)) && i < -1 && g.at(i+1).Shape != Lower {
			g.Before = g.Before[len(g.Before)+i+1:]
			break
		}
	}
	return &g
}

// A description is a gap as the network sees it.
type description struct {
	features []uint32 // hashed
	// Each agreement is the set of slots that would agree with one part of the
	// context. The network decides how much each counts.
	agreements [agreements]Slots
}

const agreements = 31

// add hashes a feature with FNV-1a.
func (d *description) add(number Slots, parts ...string) {
	const prime = 1099511628211
	h := uint64(14695981039346656037)
	for _, part := range parts {
		for i := range len(part) {
			h = (h ^ uint64(part[i])) * prime
		}
		h = (h ^ 0xff) * prime
	}
	for ; number != 0; number >>= 8 {
		h = (h ^ uint64(number&0xff)) * prime
	}
	d.features = append(d.features, uint32(h>>32)^uint32(h))
}

// addEach adds a feature for each group that s meets.
func (d *description) addEach(s Slots, groups []Slots, name, role string) {
	for _, group := range groups {
		if s&group != 0 {
			d.add(group, name, role)
		}
	}
}

func (d *description) addWord(name string, w *Word) {
	d.add(0, name, "class", w.Class)
	d.add(0, name, "shape", string(w.Shape))
	d.add((w.Noun | w.Adjective | w.Numeral | w.Preposition).widen(byForm), name, "forms")
	if w.tag != "" {
		d.add(0, name, "tag", string(w.tag))
	}
}

// key stands for a word in lexical features, where all numbers of a shape are one.
func key(w *Word) string {
	if w.Shape.IsNumber() || w.Shape == Roman {
		return string(w.Shape)
	}
	return w.Text
}

func ending(text string, letters int) string {
	start := len(text)
	for ; letters > 0 && start > 0; letters-- {
		_, size := utf8.DecodeLastRuneInString(text[:start])
		start -= size
	}
	return text[start:]
}

func describe(gap Gap) description {
	g, d := gap.clipped(), description{features: make([]uint32, 0, 128)}
	var own Slots
	var classes []string
	for _, tag := range g.Tags {
		own |= SlotsOf(tag)
		if pos := parse(tag).pos; !slices.Contains(classes, pos) {
			classes = append(classes, pos)
		}
	}
	own = own.widen(byGender)
	slices.Sort(classes)
	class := strings.Join(classes, "+")
	d.add(own, "own", class)
	d.add(0, "lemma", g.Lemma)
	d.add(0, "kind", g.Kind)
	d.add(0, "ending", ending(g.Lemma, 3))

	agree := slices.Concat(d.neighbours(g, own), d.phrase(g, own, class), d.clause(g))
	copy(d.agreements[:], agree)
	return d
}

// neighbours describes the three words on each side.
func (d *description) neighbours(g *Gap, own Slots) (agree []Slots) {
	for i, name := range []string{"-1", "+1", "-2", "+2", "-3", "+3"} {
		distance := i/2 + 1
		w := g.at(distance * (i%2*2 - 1))
		d.addWord(name, w)
		agree = append(agree, w.Adjective)
		if distance == 3 {
			continue
		}
		agree = append(agree, w.Noun, w.Noun.widen(byCase))
		d.add(0, name, "text", key(w))
		d.add(0, name, "ending", ending(key(w), 2))
		d.addEach(w.Adjective&own, byForm, name, "adjective")
		if distance == 1 {
			d.addEach(w.Noun, byCase, name, "noun")
			d.addEach(w.Noun, byGender, name, "noun")
			d.add(0, name, "long ending", ending(key(w), 3))
			d.add(0, name, "lemma+text", g.Lemma, key(w))
			d.add(0, name, "lemma+class", g.Lemma, w.Class)
			d.add((w.Noun | w.Adjective | w.Numeral).widen(byForm), name, "lemma+forms", g.Lemma, w.Class)
			d.add(0, name, "lemma+shape", g.Lemma, string(w.Shape))
			d.add(0, name, "kind+shape", g.Kind, string(w.Shape))
			d.add(own, name, "own+class", w.Class, string(w.Shape))
		}
	}
	d.add(0, "texts before", key(g.at(-2)), key(g.at(-1)))
	d.add(0, "classes before", g.at(-2).Class, g.at(-1).Class)
	d.add(0, "classes around", g.at(-1).Class, g.at(1).Class)
	d.add(0, "classes after", g.at(1).Class, g.at(2).Class)
	return agree
}

// phrase describes the gap's modifiers and the word before them, which most
// often decides the case.
func (d *description) phrase(g *Gap, own Slots, class string) []Slots {
	left, count := own, ""
	start := g.find(-1, -1, func(w *Word) bool {
		switch {
		case w.Shape.IsNumber() || w.Shape == Roman || w.Numeral != 0:
			if count == "" {
				count = key(w)
			}
		case w.Adjective&left != 0:
			left &= w.Adjective
		case count != "" && (w.Text == "około" || w.Text == "ponad" || w.Text == "blisko"):
		default:
			return w.Preposition != 0 || w.Noun != 0 || !w.Is("adv", "qub", "adja") && w.Text != `"` && w.Text != "„"
		}
		return false
	})
	right := own
	end := g.find(1, 1, func(w *Word) bool {
		if slots := w.Adjective | w.Name; slots&right != 0 {
			right &= slots
			return false
		}
		return !w.Shape.IsNumber()
	})
	governor, next := g.at(start), g.at(end)
	d.addWord("governor", governor)
	d.addWord("before governor", g.at(start-1))
	d.addWord("next", next)
	d.add(0, "governor", key(governor))
	d.add(own, "governor+own", class, governor.Class)
	d.add(0, "governor's lemma", governor.Lemma)
	d.add(0, "governor+lemma", key(governor), g.Lemma)
	d.add(0, "governor+kind", key(governor), g.Kind)
	d.add(0, "governor+count", key(governor), count)
	d.add(0, "count", count)
	d.add(0, "governor's class+lemma", governor.Class, g.Lemma)
	d.add(0, "governor+next", key(governor), g.at(1).Class)
	d.add(0, "governor+first", key(governor), key(g.at(-1)), g.Lemma)
	d.add(left.widen(byForm), "left+lemma", g.Lemma)
	d.add(0, "next", key(next))
	d.add(left.widen(byForm), "left")
	d.add(right.widen(byForm), "right")
	d.add((left & right).widen(byCase), "both", governor.Class)
	if governor.Preposition != 0 {
		d.add(0, "preposition's head", g.at(start-1).Lemma, governor.Text)
		d.add(0, "preposition's verb", g.at(g.find(start, -1, isVerb)).Lemma, governor.Text)
	}
	isNoun := func(w *Word) bool { return w.Noun != 0 }
	conjunct := g.at(g.find(start, -1, isNoun)).Noun
	preposition := g.at(g.find(start, -1, func(w *Word) bool { return w.Preposition != 0 || isVerb(w) }))
	d.add(0, "preposition", preposition.Text, governor.Class)
	d.addEach(conjunct, byCase, "conjunct", "")
	var relative, coordinated Slots
	if w := g.at(g.find(end, 1, func(w *Word) bool { return w.Text != "," && w.Preposition == 0 })); w.Lemma == "który" {
		relative = w.Adjective.AnyCase()
	}
	if next.Is("conj") || next.Text == "," {
		coordinated = g.at(g.find(end, 1, isNoun)).Noun.widen(byCase)
	}
	person := g.at(g.find(1, 1, func(w *Word) bool { return w.Name != 0 && w.Shape == Capital || w.Shape == Mark || isVerb(w) })).Name
	d.add(person.widen(byGender), "name", g.Kind)
	return []Slots{
		person, left, right, governor.Preposition, preposition.Preposition,
		g.at(-1).Numeral, g.at(-2).Numeral, next.Noun, relative, coordinated,
		conjunct, conjunct.widen(byCase), conjunct.widen(byNumber),
	}
}

func isVerb(w *Word) bool {
	return w.Preposition == 0 && (w.IsPredicate() || w.Is("inf", "pcon", "pant") || w.Class == "impt")
}

// clause describes the nearest verb on each side, and whether its subject and
// object may lie elsewhere.
func (d *description) clause(g *Gap) (agree []Slots) {
	for i, name := range []string{"verb before", "verb after"} {
		step := 2*i - 1
		at := g.find(step, step, isVerb)
		verb, path := g.at(at), ""
		for j := step; j != at; j += step {
			if w := g.at(j); w.Text == "," || w.Is("comp") {
				path = "beyond a comma"
			} else if path == "" && w.Noun != 0 {
				path = "beyond a noun"
			}
		}
		d.add(verb.Verb, name, verb.Class, path)
		if verb == Edge || path == "beyond a comma" {
			agree = append(agree, 0, verb.Verb)
			continue
		}
		agree = append(agree, verb.Verb, 0)
		d.add(0, name, "lemma", verb.Lemma)
		for j := at - 3; j <= at+3; j++ {
			switch w := g.at(j); {
			case w.Text == "się" || w.Text == "nie" && j < at:
				d.add(0, name, w.Text)
			case w.Noun&verb.Verb != 0 && j != at && g.at(j-1).Preposition == 0:
				d.add(w.Noun.widen(byCase), name, "rival subject")
			}
		}
	}
	return agree
}
