package evidence

import (
	"strings"

	"github.com/suoxie/suoxie/internal/han"
	"github.com/suoxie/suoxie/internal/scorecard"
	"github.com/suoxie/suoxie/miner/internal/formation"
	"github.com/suoxie/suoxie/miner/internal/measure"
)

var (
	// FormationStage judges a candidate by its words and characters alone.
	FormationStage = measure.NewWordStage("formation", (*Evidence).pair, (*Evidence).Marks)
	// WordingStage does so again for the finalists, without regard to how they are segmented.
	WordingStage = measure.NewSpellingStage("wording", (*Evidence).pair, formation.Spelled)
)

// Marks appends the features of the pair's words and characters.
func (e *Evidence) Marks(marks []scorecard.Mark) []scorecard.Mark {
	class := measure.Count(e.Consecutive()) | measure.Count(e.isList())<<1
	return formation.Marks(marks, e.ShortForm.Text, e.FullForm.Text, class, e.wordsKept)
}

func (e *Evidence) isList() bool {
	return strings.ContainsAny(e.FullForm.Text, han.Joiners) && e.FullForm.TokenCount() > 2
}

var formationGroup = measure.Group[Evidence]{
	Name: "formation",
	Measures: []pairMeasure{
		measure.Amount("formation", func(e *Evidence) float64 { return measure.Logit(e.formation) },
			"how well it follows the ways in which such words shorten", "是否符合这些词惯常的缩略方式", "是否符合這些詞慣常的縮略方式"),
		measure.Amount("formation-if-likely", func(e *Evidence) float64 { return max(measure.Logit(e.formation), -1.5) },
			"how its way of shortening ranks among likely pairs", "缩略方式在较可能的词对中的排位", "縮略方式在較可能的詞對中的排位"),
	},
}

var wordingGroup = measure.Group[Evidence]{
	Name: formationGroup.Name,
	Measures: []pairMeasure{
		measure.Amount("wording", func(e *Evidence) float64 { return measure.Logit(e.wording) },
			"how like the wording of right pairs it is", "用词与正确词对的相似程度", "用詞與正確詞對的相似程度"),
		measure.Amount("wording-if-likely", func(e *Evidence) float64 { return max(measure.Logit(e.wording), 0) },
			"how its wording ranks among likely pairs", "用词在较可能的词对中的排位", "用詞在較可能的詞對中的排位"),
	},
}
