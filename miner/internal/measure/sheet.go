package measure

import (
	"context"

	"github.com/suoxie/suoxie/internal/rounds"
	"github.com/suoxie/suoxie/internal/scorecard"
)

// A Scorer returns the probability of each row of a sheet. Mining and training differ only in theirs.
type Scorer func(context.Context, *Sheet) ([]float64, error)

// A Sheet holds the measures of some pairs, which one stage of the model is to score.
type Sheet struct {
	Stage   string
	Columns []scorecard.Column
	Rows    int
	// Reader returns one worker's function that writes a row's measures.
	Reader func() func(row int, into []float32)
	// Marker takes the place of Columns and Reader in a stage that reads words.
	Marker func() func(row int, into []scorecard.Mark) []scorecard.Mark
	// OfPairs, if set, returns such a sheet for any pairs of keys.
	OfPairs func(pairs [][2]string) *Sheet
	// Pair returns the keys of a row's two forms.
	Pair func(row int) (short, full string)
	// Importance, if set, weighs a row in training. It must not depend on the row's label.
	Importance func(row int) float64
	// Favour, if set, is how many times more it costs to miss a right row than to list a wrong one.
	Favour func(row int) float64
	// Alone, if set, holds the same rows as if each one's article were the whole corpus.
	// Training learns from both.
	Alone *Sheet
	// Rivals, if set, returns the rows among which only one can be right.
	Rivals func(row int) (from, to int)
}

// Sheet measures subjects.
func (s *Stage[T]) Sheet(subjects []T) *Sheet {
	return s.ViewSheet(len(subjects), func(row int, _ *T) *T { return &subjects[row] }, func(row int) (string, string) { return s.pair(&subjects[row]) })
}

// ViewSheet measures subjects that view makes when asked, for which it may use the scratch space.
func (s *Stage[T]) ViewSheet(rows int, view func(row int, scratch *T) *T, pair func(row int) (short, full string)) *Sheet {
	if s.marks != nil {
		sheet := &Sheet{Stage: s.Name, Rows: rows, Pair: pair, Marker: func() func(int, []scorecard.Mark) []scorecard.Mark {
			var scratch T
			return func(row int, into []scorecard.Mark) []scorecard.Mark { return s.marks(view(row, &scratch), into) }
		}}
		if s.spelled != nil {
			sheet.OfPairs = NewSpellingStage(s.Name, func(p *[2]string) (string, string) { return p[0], p[1] }, s.spelled).Sheet
		}
		return sheet
	}
	reader := func() func(int, []float32) {
		var scratch T
		return func(row int, into []float32) { s.write(view(row, &scratch), into) }
	}
	return &Sheet{Stage: s.Name, Columns: s.Columns, Rows: rows, Reader: reader, Pair: pair}
}

// Score returns the probability of each row, by the card that is to judge it.
func (s *Sheet) Score(ctx context.Context, workers int, judge func(row int) *scorecard.Card) ([]float64, error) {
	scores := make([]float64, s.Rows)
	return scores, rounds.Each(ctx, workers, s.Rows, func() func(int) {
		if s.Marker != nil {
			mark, marks := s.Marker(), []scorecard.Mark(nil)
			return func(row int) {
				marks = mark(row, marks[:0])
				scores[row] = judge(row).ProbabilityOfMarks(marks)
			}
		}
		read, values := s.Reader(), make([]float32, len(s.Columns))
		return func(row int) {
			read(row, values)
			scores[row] = judge(row).Probability(values)
		}
	})
}
