package miner

import (
	"cmp"
	"slices"

	"github.com/suoxie/suoxie/miner/internal/define"
	"github.com/suoxie/suoxie/miner/internal/evidence"
	"github.com/suoxie/suoxie/miner/internal/term"
)

// A verdict is a scored pair, inferred, defined or both.
type verdict struct {
	Pair
	shortForm, fullForm *term.Form
	inferred            *evidence.Evidence // nil if only defined
	defined             *define.Definition // nil if only inferred
	kindWords           float64            // what its words say for a name
}

func (v *verdict) pair() (short, full string) { return v.Short, v.Full }

// join returns the inferred pairs, with their scores, and the defined ones, best first. One that is both takes the higher score.
func join(inferred []evidence.Evidence, scores []float64, defined []define.Definition) []verdict {
	verdicts := make([]verdict, 0, len(inferred)+len(defined))
	rows := map[[2]string]int{}
	for i := range inferred {
		e := &inferred[i]
		p := Pair{Short: e.ShortForm.Text, Full: e.FullForm.Text, Score: scores[i], Salience: e.Salience, Source: Inferred, BothDocs: int(e.Both)}
		rows[[2]string{p.Short, p.Full}] = len(verdicts)
		verdicts = append(verdicts, verdict{Pair: p, shortForm: e.ShortForm, fullForm: e.FullForm, inferred: e})
	}
	for i := range defined {
		d := &defined[i]
		row, found := rows[[2]string{d.Short, d.Full}]
		if !found {
			row = len(verdicts)
			p := Pair{Short: d.Short, Full: d.Full, BothDocs: d.Docs}
			verdicts = append(verdicts, verdict{Pair: p, shortForm: &d.ShortForm, fullForm: &d.FullForm})
		}
		v := &verdicts[row]
		v.defined, v.Source, v.Score = d, Defined, max(v.Score, d.Score)
		v.Salience = cmp.Or(v.Salience, d.Score) // for want of other evidence, a defined word is an abbreviation
	}
	slices.SortFunc(verdicts, func(a, b verdict) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.Short, b.Short), cmp.Compare(a.Full, b.Full))
	})
	return verdicts
}
