package miner

import (
	"math"
	"slices"

	"github.com/suoxie/suoxie/internal/scorecard"
)

// A measure is one named number about a T. The model cuts it into bins, which are its features.
// glosses.tsv puts each measure in plain words.
type measure[T any] struct {
	name string
	of   func(*T) float64
}

// A group is the measures of one kind of evidence. An ablation leaves out one group at a time.
type group[T any] struct {
	name     string
	amounts  []measure[T] // ordered values
	variants []measure[T] // codes without order, such as tags
}

// A sheet holds the measures of some pairs, which one stage of the model is to score.
type sheet struct {
	columns []scorecard.Column
	rows    int
	// reader returns one worker's function that writes a row's measures.
	reader func() func(row int, into []float32)
	// pair returns the keys of a row's two forms.
	pair func(row int) (short, full string)
	// importance, if set, weighs a row in training. It must not depend on the row's label.
	importance func(row int) float64
	// alone, if set, holds the same rows as if each one's article were the whole corpus.
	// Training learns from both.
	alone *sheet
	// rivals, if set, returns the rows among which only one can be right.
	rivals func(row int) (from, to int)
}

func columnsOf[T any](groups []group[T]) (columns []scorecard.Column, measures []measure[T]) {
	for _, g := range groups {
		for i, m := range slices.Concat(g.amounts, g.variants) {
			columns = append(columns, scorecard.Column{Name: m.name, Group: g.name, Unordered: i >= len(g.amounts)})
			measures = append(measures, m)
		}
	}
	return columns, measures
}

func measureAll[T any](groups []group[T], subject *T) (values []float32) {
	for _, g := range groups {
		for _, measures := range [][]measure[T]{g.amounts, g.variants} {
			for _, m := range measures {
				values = append(values, float32(m.of(subject)))
			}
		}
	}
	return values
}

// newSheet measures rows. view returns a row, for which it may use the scratch space.
func newSheet[T any](groups []group[T], rows int, view func(row int, scratch *T) *T, pair func(int) (string, string)) *sheet {
	columns, measures := columnsOf(groups)
	reader := func() func(int, []float32) {
		var scratch T
		return func(row int, into []float32) {
			subject := view(row, &scratch)
			for i, m := range measures {
				into[i] = float32(m.of(subject))
			}
		}
	}
	return &sheet{columns: columns, rows: rows, reader: reader, pair: pair}
}

type number interface {
	~int | ~uint8 | ~uint32 | ~float32 | ~float64
}

// ratio returns a/b, or 0 if b is.
func ratio[A, B number](a A, b B) float64 {
	if b == 0 {
		return 0
	}
	return float64(a) / float64(b)
}

func is(condition bool) float64 { return float64(count(condition)) }

func logit(p float64) float64 {
	p = min(max(p, 1e-6), 1-1e-6)
	return math.Log(p / (1 - p))
}

// absent is the value of a measure that does not apply. It is below all others.
const absent = -99
