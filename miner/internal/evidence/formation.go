package evidence

import (
	"strings"

	"github.com/suoxie/suoxie/internal/scorecard"
	"github.com/suoxie/suoxie/miner/internal/formation"
	"github.com/suoxie/suoxie/miner/internal/measure"
)

// FormationStage judges a candidate by its words and characters alone.
var FormationStage = measure.NewWordStage("formation", (*Evidence).pair, func(e *Evidence, marks []scorecard.Mark) []scorecard.Mark {
	class := measure.Count(e.Consecutive()) | measure.Count(e.isList())<<1
	return formation.Marks(marks, e.ShortForm.Text, e.FullForm.Text, class, e.wordsKept)
})

func (e *Evidence) isList() bool {
	return strings.ContainsAny(e.FullForm.Text, "、和与及") && e.FullForm.TokenCount() > 2
}

var formationGroup = measure.Group[Evidence]{
	Name: "formation",
	Measures: []pairMeasure{
		measure.Amount("formation", func(e *Evidence) float64 { return measure.Logit(e.formation) },
			"how well it follows the ways in which such words shorten", "是否符合这些词惯常的缩略方式", "是否符合這些詞慣常的縮略方式"),
		measure.Amount("formation-if-likely", func(e *Evidence) float64 { return max(measure.Logit(e.formation), -1.5) },
			"the same, in finer steps among likely pairs", "同上，在较可能的词对中细分", "同上，在較可能的詞對中細分"),
	},
}
