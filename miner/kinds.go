package miner

import (
	"context"
	"math/bits"
	"strings"

	"github.com/suoxie/suoxie/internal/han"
	"github.com/suoxie/suoxie/internal/scorecard"
	"github.com/suoxie/suoxie/miner/internal/measure"
	"github.com/suoxie/suoxie/miner/internal/text"
)

// kindWordsStage tells a name from a term by its words and characters alone.
var kindWordsStage = measure.NewWordStage("kind-words", (*verdict).pair, func(v *verdict, marks []scorecard.Mark) []scorecard.Mark {
	if v.inferred != nil {
		return v.inferred.Marks(marks)
	}
	return v.defined.Marks(marks)
})

// kindStage tells a name from a term.
var kindStage = measure.NewStage("kind", (*verdict).pair, measure.Group[verdict]{
	Name: "kind",
	Measures: []measure.Measure[verdict]{
		measure.Amount("kind-words", func(v *verdict) float64 { return v.kindWords }),
		measure.Amount("short-length", func(v *verdict) float64 { return float64(han.Length(v.Short)) }),
		measure.Amount("full-length", func(v *verdict) float64 { return float64(han.Length(v.Full)) }),
		measure.Amount("full-tokens", func(v *verdict) float64 { return float64(bits.OnesCount32(v.fullForm.Tokens)) }),
		measure.Amount("full-commonness", func(v *verdict) float64 { return float64(v.fullForm.Commonness) }),
		measure.Amount("short-commonness", func(v *verdict) float64 { return float64(v.shortForm.Commonness) }),
		measure.Amount("short-repeats", func(v *verdict) float64 { return measure.Ratio(v.shortForm.Uses, v.shortForm.Docs) }),
		measure.Amount("short-open-left", func(v *verdict) float64 { return measure.Smoothed(v.shortForm.OpenLeft, v.shortForm.Uses) }),
		measure.Amount("full-open-left", func(v *verdict) float64 { return measure.Smoothed(v.fullForm.OpenLeft, v.fullForm.Uses) }),
		measure.Amount("full-open-right", func(v *verdict) float64 { return measure.Smoothed(v.fullForm.OpenRight, v.fullForm.Uses) }),
		measure.Amount("both-of-full", func(v *verdict) float64 { return measure.Ratio(v.BothDocs, v.fullForm.Docs+1) }),
		measure.Amount("has-latin", func(v *verdict) float64 { return measure.Is(strings.ContainsFunc(v.Short, han.IsLatin)) }),
		measure.Amount("is-defined", func(v *verdict) float64 { return measure.Is(v.defined != nil) }),
		measure.Amount("full-in-quotes", func(v *verdict) float64 { return measure.Is(v.defined != nil && v.defined.Enclosed) }),
		measure.Code("short-last-tag", func(v *verdict) float64 { return float64(v.shortForm.LastTag) }),
		measure.Code("full-first-tag", func(v *verdict) float64 { first, _ := v.endTags(); return float64(first) }),
		measure.Code("full-last-tag", func(v *verdict) float64 { _, last := v.endTags(); return float64(last) }),
		// Names end in a small set of classifiers (局, 院, 队) and often start with a country.
		measure.Code("last-character", func(v *verdict) float64 { return float64(han.Last(v.Full)) }),
		measure.Code("first-character", func(v *verdict) float64 { return float64(han.First(v.Full)) }),
	},
})

func (v *verdict) endTags() (first, last text.Tag) {
	if v.fullForm.Uses == 0 {
		words := v.defined.FullWords()
		return words[0].Tag, words[len(words)-1].Tag
	}
	return v.fullForm.FirstTag, v.fullForm.LastTag
}

// tellKinds sets the Kind of each pair.
func tellKinds(ctx context.Context, verdicts []verdict, score measure.Scorer) error {
	scores, err := score(ctx, kindWordsStage.Sheet(verdicts))
	if err != nil {
		return err
	}
	for i, p := range scores {
		verdicts[i].kindWords = p
	}
	scores, err = score(ctx, kindStage.Sheet(verdicts))
	for i, p := range scores {
		if verdicts[i].Kind = Term; p >= 0.5 {
			verdicts[i].Kind = Name
		}
	}
	return err
}
