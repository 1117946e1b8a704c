package polish

import (
	"strings"

	"github.com/suoxie/suoxie/polish/nkjp"
	"github.com/suoxie/suoxie/polish/paper"
)

// Scores are an Expander's results on test data, in per cent.
type Scores struct {
	// Cases counts the words of the paper's experiment, on which the next
	// four are measured.
	Cases int `json:"cases"`
	// The whole tag, given the context's tags: by each lemma's commonest tag
	// in the test data, by the paper's network and by the Expander's.
	CommonestTag float64 `json:"commonest_tag"`
	PaperTag     float64 `json:"paper_tag"`
	Tag          float64 `json:"tag"`
	// Word is the written word, from raw text with the word abbreviated.
	Word float64 `json:"word"`

	// Questions counts PolEval's rows, on which the rest are measured.
	Questions int     `json:"questions"`
	Inflected float64 `json:"inflected"`
	Base      float64 `json:"base"`
	// PolEval is 0.25 × Inflected + 0.75 × Base.
	PolEval float64 `json:"poleval"`
}

// Evaluate scores the Expander. An abbreviation that it leaves alone is wrong.
func (e *Expander) Evaluate(d Data) Scores {
	m, cases := e.opts.Model, paper.Cases(d.Manual)
	commonest := commonestTags(cases)
	s := Scores{
		Cases:        len(cases),
		CommonestTag: percent(cases, func(g nkjp.Gap) bool { return commonest[g.Word().Lemma] == g.Word().Tag }),
		PaperTag: percent(cases, func(g nkjp.Gap) bool {
			tag, _ := m.Paper.Predict(g)
			return tag == g.Word().Tag
		}),
		Tag: percent(cases, func(g nkjp.Gap) bool { return m.PredictTag(g) == g.Word().Tag }),
		Word: percent(cases, func(g nkjp.Gap) bool {
			word, _ := e.Answer(abbreviated(g))
			return strings.EqualFold(word, g.Word().Form)
		}),
		Questions: len(d.Questions),
		Inflected: percent(d.Questions, func(q Question) bool {
			inflected, _ := e.Answer(q)
			return strings.EqualFold(inflected, q.Inflected)
		}),
		Base: percent(d.Questions, func(q Question) bool {
			_, base := e.Answer(q)
			return strings.EqualFold(base, q.Base)
		}),
	}
	s.PolEval = 0.25*s.Inflected + 0.75*s.Base
	return s
}

// Answer expands a question's whole text, unaware of where its abbreviation
// is, and returns what became of that, inflected and as lemmas.
func (e *Expander) Answer(q Question) (inflected, base string) {
	var forms, lemmas []Expansion
	for _, x := range e.Find(q.text()) {
		x.Start, x.End = x.Start-len(q.Before), x.End-len(q.Before)
		if x.End <= 0 || x.Start >= len(q.Abbreviation) {
			continue
		}
		// Some questions ask for the first or the last half of "k. c." or "w/w.".
		if x.Start < 0 {
			x.Start, x.Text, x.Lemma = 0, lastWord(x.Text), lastWord(x.Lemma)
		} else if x.End > len(q.Abbreviation)+1 {
			x.Text, x.Lemma = strings.Fields(x.Text)[0], strings.Fields(x.Lemma)[0]
		}
		if x.End = min(x.End, len(q.Abbreviation)); strings.HasPrefix(q.Abbreviation[x.End:], ".") {
			x.End++ // the answers drop a full stop even where it ends the sentence
		}
		forms = append(forms, x)
		x.Text = x.Lemma
		lemmas = append(lemmas, x)
	}
	return Apply(q.Abbreviation, forms), Apply(q.Abbreviation, lemmas)
}

func lastWord(text string) string { return text[strings.LastIndexByte(text, ' ')+1:] }

func commonestTags(cases []nkjp.Gap) map[string]nkjp.Tag {
	commonest, counts := map[string]nkjp.Tag{}, map[nkjp.Token]int{}
	for _, g := range cases {
		key := nkjp.Token{Lemma: g.Word().Lemma, Tag: g.Word().Tag}
		if counts[key]++; counts[key] > counts[nkjp.Token{Lemma: key.Lemma, Tag: commonest[key.Lemma]}] {
			commonest[key.Lemma] = key.Tag
		}
	}
	return commonest
}

func percent[T any](all []T, right func(T) bool) float64 {
	n := 0
	for _, x := range all {
		if right(x) {
			n++
		}
	}
	return 100 * float64(n) / float64(max(1, len(all)))
}
