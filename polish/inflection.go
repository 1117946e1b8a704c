package polish

import (
	"slices"
	"strings"

	"github.com/suoxie/suoxie/polish/internal/inflect"
	"github.com/suoxie/suoxie/polish/nkjp"
	"github.com/suoxie/suoxie/polish/polimorf"
)

// A phrase is a run of abbreviations that take one form: "ks. prof. dr hab.".
type phrase struct{ first, head, last int }

func (p passage) phraseAt(i int) phrase {
	ph := phrase{i, i, i}
	for ph.last < ph.first+inflect.Reach && p.agrees(ph.last+1) {
		ph.last++
	}
	for j := ph.last; j >= ph.first; j-- {
		if !p[j].sense.kind.isAdjective() {
			ph.head = j
		}
	}
	return ph
}

// contextWords turns each token into the words that the model sees in its
// place. An abbreviation is its expansion, in every form until one is chosen.
type contextWords struct {
	passage
	forms   forms
	network *inflect.Model    // nil in training
	words   [][]*inflect.Word // by token; filled on first use
}

func newContext(p passage, f forms) *contextWords {
	return &contextWords{passage: p, forms: f, words: make([][]*inflect.Word, len(p))}
}

var fullStop = inflect.Analyze(".")

func (c *contextWords) at(i int) []*inflect.Word {
	if c.words[i] != nil {
		return c.words[i]
	}
	switch s := c.passage[i].sense; {
	case c.isInitial(i) || c.isDot(i) && c.isInitial(i-1):
		c.words[i] = []*inflect.Word{} // initials show no case
	case s == nil:
		c.set(i, c.word(i))
	case s.head < 0:
		c.write(i, s.spell(c.forms, polimorf.Reading{}))
	default:
		head := s.words[s.head]
		c.set(i, inflect.FromReadings(head.text, c.forms.of(head, "")))
	}
	return c.words[i]
}

func (c *contextWords) write(i int, expansion string) {
	var words []*inflect.Word
	for word := range strings.FieldsSeq(expansion) {
		words = append(words, inflect.Analyze(word))
	}
	c.set(i, words...)
}

func (c *contextWords) set(i int, words ...*inflect.Word) {
	if c.passage[i].endsHere {
		words = append(words, fullStop)
	}
	c.words[i] = words
}

// gap hides the tokens from first to last behind a word with the given forms.
func (c *contextWords) gap(first, last int, lemma string, tags []nkjp.Tag) inflect.Gap {
	g := inflect.Gap{Lemma: lemma, Kind: string(theTable().kinds[lemma]), Tags: tags}
	for i := max(0, first-inflect.Reach); i < first; i++ {
		g.Before = append(g.Before, c.at(i)...)
	}
	if c.passage[last].endsHere {
		g.After = append(g.After, fullStop)
	}
	for i := last + 1; i < min(len(c.words), last+1+inflect.Reach); i++ {
		g.After = append(g.After, c.at(i)...)
	}
	return g
}

// choices returns the forms that a phrase's head may take, and its gap.
func (c *contextWords) choices(ph phrase) ([]polimorf.Reading, inflect.Gap) {
	s := c.passage[ph.head].sense
	head := s.words[s.head]
	readings := c.forms.of(head, s.kind)
	allowed := c.allowed(ph)
	switch counted := allowed[0]; {
	case head.text == "procent" && counted == plural:
		allowed[0] = countedBy(inflect.Many) // "2 procent", like "5 procent"
		if allowed[1]&accusative != 0 {
			allowed[1] |= genitive
		}
	case head.text == "procent" && counted == singular&genitive:
		allowed[0] = plural & genitive // "2,5 procent"
	case head.text == "złoty" && counted == singular:
		readings[slices.Index(tagsOf(readings), "subst:sg:acc:m2")].Form = "złoty" // "za 1 złoty"
	}
	readings = narrow(readings, allowed)
	return readings, c.gap(ph.first, ph.last, head.text, tagsOf(readings))
}

// narrow keeps the readings that fit each set in turn, unless none would be left.
func narrow(readings []polimorf.Reading, allowed []inflect.Slots) []polimorf.Reading {
	for _, slots := range allowed {
		refused := func(r polimorf.Reading) bool { return inflect.SlotsOf(r.Tag)&slots == 0 }
		if fitting := slices.DeleteFunc(slices.Clone(readings), refused); len(fitting) > 0 {
			readings = fitting
		}
	}
	return readings
}

// likeliest returns the written form whose tags have the most probability in
// all, under the likeliest of them.
func likeliest(readings []polimorf.Reading, probabilities []float64) (polimorf.Reading, float64) {
	totals := map[string]float64{}
	for i, r := range readings {
		totals[r.Form] += probabilities[i]
	}
	best := 0
	for i, r := range readings {
		if totals[r.Form] > totals[readings[best].Form] || r.Form == readings[best].Form && probabilities[i] > probabilities[best] {
			best = i
		}
	}
	return readings[best], min(1, totals[readings[best].Form])
}

// agreeing returns the form of a word that agrees with a tag, in gender too
// if the word has that gender.
func agreeing(readings []polimorf.Reading, tag nkjp.Tag) polimorf.Reading {
	best, most := readings[0], -1
	for _, r := range readings {
		score := 0
		for _, same := range []bool{r.Tag.Case() == tag.Case(), r.Tag.Number() == tag.Number(), r.Tag.Gender() == tag.Gender()} {
			if score *= 2; same {
				score++
			}
		}
		if score > most {
			best, most = r, score
		}
	}
	return best
}

// spell writes a sense out around the given form of its head.
func (s *sense) spell(f forms, head polimorf.Reading) string {
	words := make([]string, len(s.words))
	for i, w := range s.words {
		switch {
		case i == s.head:
			words[i] = head.Form
		case w.class == uninflected:
			words[i] = w.text
		default:
			words[i] = agreeing(f.of(w, ""), head.Tag).Form
		}
	}
	return strings.Join(words, " ")
}
