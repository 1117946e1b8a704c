package miner

import (
	"math/bits"
	"strings"
	"unicode/utf8"
)

// A verdict is a scored pair, inferred, defined or both.
type verdict struct {
	Pair
	shortForm, fullForm *form
	inferred            *evidence   // nil if only defined
	defined             *definition // nil if only inferred
}

// kindMeasures tell a name from a term.
var kindMeasures = []group[verdict]{{
	name: "kind",
	amounts: []measure[verdict]{
		{"short-length", func(v *verdict) float64 { return float64(utf8.RuneCountInString(v.Short)) }},
		{"full-length", func(v *verdict) float64 { return float64(utf8.RuneCountInString(v.Full)) }},
		{"full-tokens", func(v *verdict) float64 { return float64(bits.OnesCount32(v.fullForm.Tokens)) }},
		{"full-commonness", func(v *verdict) float64 { return float64(v.fullForm.Commonness) }},
		{"short-commonness", func(v *verdict) float64 { return float64(v.shortForm.Commonness) }},
		{"short-repeats", func(v *verdict) float64 { return ratio(v.shortForm.Uses, v.shortForm.Docs) }},
		{"short-open-left", func(v *verdict) float64 { return smoothed(v.shortForm.OpenLeft, v.shortForm.Uses) }},
		{"full-open-left", func(v *verdict) float64 { return smoothed(v.fullForm.OpenLeft, v.fullForm.Uses) }},
		{"full-open-right", func(v *verdict) float64 { return smoothed(v.fullForm.OpenRight, v.fullForm.Uses) }},
		{"both-of-full", func(v *verdict) float64 { return ratio(v.BothDocs, v.fullForm.Docs+1) }},
		{"has-latin", func(v *verdict) float64 { return is(strings.ContainsFunc(v.Short, isLatin)) }},
		{"is-defined", func(v *verdict) float64 { return is(v.defined != nil) }},
		{"full-in-quotes", func(v *verdict) float64 { return is(v.defined != nil && v.defined.Enclosed) }},
	},
	variants: []measure[verdict]{
		{"short-last-tag", func(v *verdict) float64 { return float64(v.shortForm.LastTag) }},
		{"full-first-tag", func(v *verdict) float64 { first, _ := v.endTags(); return float64(first) }},
		{"full-last-tag", func(v *verdict) float64 { _, last := v.endTags(); return float64(last) }},
		// Names end in a small set of classifiers (局, 院, 队) and often start with a country.
		{"last-character", func(v *verdict) float64 { return float64(lastRune(v.Full)) }},
		{"first-character", func(v *verdict) float64 { return float64(firstRune(v.Full)) }},
	},
}}

func (v *verdict) endTags() (first, last tag) {
	if v.fullForm.Uses == 0 {
		words := v.defined.words()
		return words[0].Tag, words[len(words)-1].Tag
	}
	return v.fullForm.FirstTag, v.fullForm.LastTag
}
