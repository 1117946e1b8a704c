package miner

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/suoxie/suoxie/internal/han"
)

func TestAlignSucceedsExactlyWhenTheLCSIsTheShortForm(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		short, full := smallText(1, 5).Draw(t, "short"), smallText(0, 12).Draw(t, "full")
		kept := Align(short, full)
		if whole := han.CommonLength(short, full) == len([]rune(short)); whole != (kept != nil) || whole != han.IsSubsequence(short, full) {
			t.Fatalf("the LCS is whole: %v, but the alignment is %v", whole, kept)
		}
		for i, at := range kept {
			if []rune(full)[at] != []rune(short)[i] || i > 0 && at <= kept[i-1] {
				t.Fatalf("%v does not spell the short form", kept)
			}
		}
	})
}

func TestVariantsShareASenseAndDifferentThingsDoNot(t *testing.T) {
	pairs := []Pair{
		{Short: "科大", Full: "中国科技大学"}, {Short: "科大", Full: "香港科技大学"}, {Short: "科大", Full: "中国科学技术大学"},
		{Short: "人大", Full: "人民代表大会"}, {Short: "人大", Full: "中国人民大学"}, {Short: "人大", Full: "人民大学"},
		{Short: "证监会", Full: "中国证券监督管理委员会"}, {Short: "证监会", Full: "证券监督管理委员会"},
		{Short: "足协", Full: "中国足协"}, {Short: "足协", Full: "足球协会"}, {Short: "足协", Full: "中国足球协会"},
		{Short: "中欧", Full: "中国、欧盟"}, {Short: "中欧", Full: "中国与欧盟"},
	}
	var listed []*verdict
	for _, p := range pairs {
		listed = append(listed, &verdict{Pair: p})
		listed[len(listed)-1].Kind = Name
	}
	groupSenses(listed)
	for i, head := range []int{0, 1, 0, 3, 4, 4, 6, 6, 8, 8, 8, 11, 11} {
		if listed[i].Sense != pairs[head].Full {
			t.Errorf("%s has the sense %s, want %s", pairs[i].Full, listed[i].Sense, pairs[head].Full)
		}
	}
}

func smallText(least, most int) *rapid.Generator[string] {
	return rapid.StringOfN(rapid.SampledFrom([]rune("甲乙丙丁")), least, most, -1)
}
