package score

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/suoxie/suoxie/internal/han"
)

// A Row is one row of a list.
type Row struct {
	Pair
	Score float64
	// Kind is Name or Term, as the list marks it.
	Kind Label
	// Docs counts the articles that use the abbreviation.
	Docs int
}

// Latin reports whether the abbreviation has no Han character, like IMF.
func (r Row) Latin() bool {
	return !han.In(r.Short)
}

// A Sample chooses the rows on which shares are measured. The zero value takes all.
type Sample struct {
	// Size is the most rows to take, or 0 for all.
	Size int
	Seed uint64
}

// Draw shuffles the rows and returns the first Size of them. A pair's place in
// the shuffle depends only on the pair and the seed, never on its score or
// label, so that a changed list needs few new judgements.
func (s Sample) Draw(rows []Row) []Row {
	places := make(map[Pair]uint64, len(rows))
	for _, row := range rows {
		sum := sha256.Sum256(fmt.Appendf(nil, "%d\t%s\t%s", s.Seed, row.Short, row.Full))
		places[row.Pair] = binary.BigEndian.Uint64(sum[:])
	}
	rows = slices.SortedFunc(slices.Values(rows), func(a, b Row) int { return cmp.Compare(places[a.Pair], places[b.Pair]) })
	if s.Size > 0 && s.Size < len(rows) {
		return rows[:s.Size]
	}
	return rows
}

// A Part is the score of some of a list's rows.
type Part struct {
	// Rows counts them all, and Precision those in the sample.
	Rows      int
	Precision Share
	// Yield counts the distinct abbreviations with a row judged right, in the
	// sample or not. MaxYield adds those that an unjudged row may yet bring.
	Yield, MaxYield int
}

// A Band is the rows whose scores are at least Low and under High, or exactly 1 in the top band.
type Band struct {
	Low, High, MeanScore float64
	Precision            Share
}

// A Report is the score of a list. All-Latin abbreviations count only in Latin.
type Report struct {
	// All is the whole list, and Names its rows marked name.
	All, Names, Latin Part
	// Common is the rows of the 500 abbreviations that stand in the most articles.
	Common Part
	// Kind is the share of the right rows whose kind is their label.
	Kind Share
	// Bands are the tenths of the score's range that hold rows, lowest first.
	Bands []Band
	// Unjudged are the sampled rows without a label, shuffled.
	Unjudged []Row
}

// List scores a list. The all-Latin rows are sampled apart from the others.
func List(rows []Row, labels Labels, sample Sample) Report {
	chinese := where(rows, func(r Row) bool { return !r.Latin() })
	latin := where(rows, Row.Latin)
	isName := func(r Row) bool { return r.Kind == Name }
	drawn, drawnLatin := sample.Draw(chinese), sample.Draw(latin)

	isCommon := commonest(chinese)
	report := Report{
		Common:   part(where(chinese, isCommon), where(drawn, isCommon), labels),
		All:      part(chinese, drawn, labels),
		Names:    part(where(chinese, isName), where(drawn, isName), labels),
		Latin:    part(latin, drawnLatin, labels),
		Bands:    bands(drawn, labels),
		Unjudged: where(slices.Concat(drawn, drawnLatin), func(r Row) bool { return labels[r.Pair] == Unjudged }),
	}
	for _, row := range drawn {
		if label := labels[row.Pair]; label.Right() {
			report.Kind.Count(label == row.Kind)
		}
	}
	return report
}

// commonest returns the test for a row of the 500 abbreviations that stand in the most articles.
func commonest(rows []Row) func(Row) bool {
	const common = 500
	shorts := map[string]bool{}
	for _, row := range slices.SortedFunc(slices.Values(rows), func(a, b Row) int { return cmp.Or(cmp.Compare(b.Docs, a.Docs), a.Compare(b.Pair)) }) {
		if len(shorts) < common {
			shorts[row.Short] = true
		}
	}
	return func(r Row) bool { return shorts[r.Short] }
}

func where(rows []Row, keep func(Row) bool) []Row {
	return slices.DeleteFunc(slices.Clone(rows), func(r Row) bool { return !keep(r) })
}

func part(rows, drawn []Row, labels Labels) Part {
	right, possible := map[string]bool{}, map[string]bool{}
	for _, row := range rows {
		label := labels[row.Pair]
		if label.Right() {
			right[row.Short] = true
		}
		if label.Right() || label == Unjudged {
			possible[row.Short] = true
		}
	}
	p := Part{Rows: len(rows), Yield: len(right), MaxYield: len(possible)}
	for _, row := range drawn {
		p.Precision.Add(labels[row.Pair])
	}
	return p
}

func bands(rows []Row, labels Labels) []Band {
	const n = 10
	all := make([]Band, n)
	for _, row := range rows {
		i := min(max(int(row.Score*n), 0), n-1)
		b := &all[i]
		b.Low, b.High = float64(i)/n, float64(i+1)/n
		b.Precision.Add(labels[row.Pair])
		b.MeanScore += (row.Score - b.MeanScore) / float64(b.Precision.Total)
	}
	return slices.DeleteFunc(all, func(b Band) bool { return b.Precision.Total == 0 })
}

// A Point is the list as it would be with a higher threshold.
type Point struct {
	MinScore  float64
	Precision Share
	Yield     int
}

// Curve returns a point for each distinct score, highest first, without the all-Latin rows.
// As in [List], precision is measured on the sample and yield on all rows.
func (s Sample) Curve(rows []Row, labels Labels) []Point {
	rows = where(rows, func(r Row) bool { return !r.Latin() })
	slices.SortFunc(rows, func(a, b Row) int { return cmp.Compare(b.Score, a.Score) })
	drawn := map[Pair]bool{}
	for _, row := range s.Draw(rows) {
		drawn[row.Pair] = true
	}
	var points []Point
	var precision Share
	right := map[string]bool{}
	for i, row := range rows {
		if drawn[row.Pair] {
			precision.Add(labels[row.Pair])
		}
		if labels[row.Pair].Right() {
			right[row.Short] = true
		}
		if i+1 == len(rows) || rows[i+1].Score != row.Score {
			points = append(points, Point{row.Score, precision, len(right)})
		}
	}
	return points
}
