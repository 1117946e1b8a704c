// Package measure joins the miner's stages to its models. A stage writes named numbers about
// its rows on a [Sheet], and a [Scorer] answers with a probability for each row.
package measure

import (
	"github.com/suoxie/suoxie/internal/scorecard"
)

// A Gloss puts a measure or a rule in plain words: English, Simplified and Traditional.
type Gloss [3]string

// A Measure is one named number about a T. The model cuts it into bins, which are its features.
type Measure[T any] struct {
	name      string
	of        func(*T) float64
	unordered bool
	gloss     Gloss
}

// Amount makes a measure of ordered values. One that users see needs the three texts of a gloss,
// unless another measure of that name has them.
func Amount[T any](name string, of func(*T) float64, words ...string) Measure[T] {
	m := Measure[T]{name: name, of: of}
	copy(m.gloss[:], words)
	return m
}

// Code is [Amount] for values without order, such as tags.
func Code[T any](name string, of func(*T) float64, words ...string) Measure[T] {
	m := Amount(name, of, words...)
	m.unordered = true
	return m
}

// A Group is the measures of one kind of evidence. An ablation leaves out one group at a time.
type Group[T any] struct {
	Name     string
	Measures []Measure[T]
}

// A Stage is one decision of the method, with the measures that its model sees.
type Stage[T any] struct {
	Name     string
	Columns  []scorecard.Column
	measures []Measure[T]
	marks    func(*T, []scorecard.Mark) []scorecard.Mark
	spelled  Speller
	// pair returns the keys of a subject's two forms.
	pair func(*T) (short, full string)
}

// NewStage lays the groups' measures out as columns.
func NewStage[T any](name string, pair func(*T) (short, full string), groups ...Group[T]) *Stage[T] {
	s := &Stage[T]{Name: name, pair: pair}
	for _, g := range groups {
		for _, m := range g.Measures {
			s.Columns = append(s.Columns, scorecard.Column{Name: m.name, Group: g.Name, Unordered: m.unordered})
			s.measures = append(s.measures, m)
		}
	}
	return s
}

// NewWordStage makes a stage whose features are the marks that a function appends.
func NewWordStage[T any](name string, pair func(*T) (short, full string), marks func(*T, []scorecard.Mark) []scorecard.Mark) *Stage[T] {
	return &Stage[T]{Name: name, pair: pair, marks: marks}
}

// A Speller appends the marks that follow from the keys of a pair alone.
type Speller func(into []scorecard.Mark, short, full string) []scorecard.Mark

// NewSpellingStage is [NewWordStage] for a stage that can also learn from pairs which no corpus has.
func NewSpellingStage[T any](name string, pair func(*T) (short, full string), spelled Speller) *Stage[T] {
	s := NewWordStage(name, pair, func(subject *T, into []scorecard.Mark) []scorecard.Mark {
		short, full := pair(subject)
		return spelled(into, short, full)
	})
	s.spelled = spelled
	return s
}

// Values returns a subject's value in each column.
func (s *Stage[T]) Values(subject *T) []float32 {
	values := make([]float32, len(s.measures))
	s.write(subject, values)
	return values
}

func (s *Stage[T]) write(subject *T, into []float32) {
	for i := range s.measures {
		into[i] = float32(s.measures[i].of(subject))
	}
}

// AddGlosses enters the stage's glosses by name.
func (s *Stage[T]) AddGlosses(into map[string]Gloss) {
	for _, m := range s.measures {
		if m.gloss != (Gloss{}) {
			into[m.name] = m.gloss
		}
	}
}
