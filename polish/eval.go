package polish

import (
	"strings"
	"unicode/utf8"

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

	// The corpus's numbers that get their written form back from digits: its
	// numerals, and "jeden" and the ordinals, which it tags as adjectives.
	Numerals Share `json:"numerals"`
	One      Share `json:"one"`
	Ordinals Share `json:"ordinals"`

	// Questions counts PolEval's rows, on which the rest are measured.
	Questions int     `json:"questions"`
	Inflected float64 `json:"inflected"`
	Base      float64 `json:"base"`
	// PolEval is 0.25 × Inflected + 0.75 × Base.
	PolEval float64 `json:"poleval"`
	// The rows that were expanded and have the right base form: all of them,
	// and those whose abbreviation is no single letter.
	Written       Share `json:"written"`
	WrittenLonger Share `json:"written_longer"`
	// Always is PolEval with nothing left alone for being doubtful.
	Always float64 `json:"poleval_always"`
}

// A Share says how many of some cases are right.
type Share struct {
	Right int `json:"right"`
	Of    int `json:"of"`
}

func (s *Share) add(right bool) {
	if s.Of++; right {
		s.Right++
	}
}

// Percent returns the share in per cent, or 0 if there are no cases.
func (s Share) Percent() float64 { return 100 * float64(s.Right) / float64(max(1, s.Of)) }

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
	}
	e.scoreQuestions(&s, d.Questions)
	var always Scores
	(&Expander{Options{Model: m}}).scoreQuestions(&always, d.Questions)
	s.Always = always.PolEval
	for _, c := range e.numberCases(d.Manual) {
		switch {
		case c.ordinal:
			s.Ordinals.add(c.isRight())
		case c.pos == "adj":
			s.One.add(c.isRight())
		default:
			s.Numerals.add(c.isRight())
		}
	}
	return s
}

func (e *Expander) scoreQuestions(s *Scores, questions []Question) {
	var forms, lemmas Share
	for _, q := range questions {
		inflected, base := e.Answer(q)
		right := strings.EqualFold(base, q.Base)
		forms.add(strings.EqualFold(inflected, q.Inflected))
		lemmas.add(right)
		if inflected != q.Abbreviation {
			s.Written.add(right)
			if utf8.RuneCountInString(strings.TrimSuffix(q.Abbreviation, ".")) > 1 {
				s.WrittenLonger.add(right)
			}
		}
	}
	s.Questions, s.Inflected, s.Base = len(questions), forms.Percent(), lemmas.Percent()
	s.PolEval = 0.25*s.Inflected + 0.75*s.Base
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
			n := len(strings.FieldsFunc(x.Abbreviation[-x.Start:], func(r rune) bool { return !inWord(r) }))
			x.Start, x.Text, x.Lemma = 0, lastWords(x.Text, n), lastWords(x.Lemma, n)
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

func lastWords(text string, n int) string {
	words := strings.Fields(text)
	return strings.Join(words[max(0, len(words)-n):], " ")
}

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
	var s Share
	for _, x := range all {
		s.add(right(x))
	}
	return s.Percent()
}
