package evidence

import (
	"github.com/suoxie/suoxie/miner/internal/formation"
	"github.com/suoxie/suoxie/miner/internal/measure"
)

// A pair is salient if readers take its short form for an abbreviation (北大, 环保), and
// not for a plain word that could be said at more length (昨晚, 售价).
var (
	SalienceWordsStage = measure.NewSpellingStage("salience-words", (*Evidence).pair, formation.Spelled)
	SalienceStage      = measure.NewStage("salience", (*Evidence).pair, FinalGroups...)
)

var salienceGroup = measure.Group[Evidence]{
	Name: formationGroup.Name,
	Measures: []pairMeasure{
		measure.Amount("salience-words", func(e *Evidence) float64 { return measure.Logit(e.salienceWords) },
			"how like a name or a fixed term its words are", "用词像名称或固定术语的程度", "用詞像名稱或固定術語的程度"),
	},
}
