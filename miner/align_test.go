package miner

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestAlignmentPrefersWordStartsAndTheLastCharacter(t *testing.T) {
	for _, c := range []struct{ short, words, want string }{
		{"中研院", "中央/研究院", "[中]央/[研]究[院]"},
		{"国资委", "国务院/国有/资产/管理/委员会", "国务院/[国]有/[资]产/管理/[委]员会"},
		{"高院", "最高/法院/高级/法院", "最高/法院/[高]级/法[院]"},
		{"清华", "清华/大学", "[清华]/大学"},
		{"IMF", "国际/货币/基金", "国际/货币/基金"},
	} {
		var starts []bool
		for word := range strings.SplitSeq(c.words, "/") {
			starts = append(append(starts, true), make([]bool, len([]rune(word))-1)...)
		}
		got := pattern(c.short, strings.ReplaceAll(c.words, "/", ""), func(i int) bool { return i < len(starts) && starts[i] })
		if got != c.want {
			t.Errorf("%s: got %s, want %s", c.short, got, c.want)
		}
	}
}

func smallText(least, most int) *rapid.Generator[string] {
	return rapid.StringOfN(rapid.SampledFrom([]rune("甲乙丙丁")), least, most, -1)
}

func TestAlignSucceedsExactlyWhenTheLCSIsTheShortForm(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		short, full := smallText(1, 5).Draw(t, "short"), smallText(0, 12).Draw(t, "full")
		kept := Align(short, full)
		if whole := commonLength(short, full) == len([]rune(short)); whole != (kept != nil) || whole != isSubsequence(short, full) {
			t.Fatalf("the LCS is whole: %v, but the alignment is %v", whole, kept)
		}
		for i, at := range kept {
			if []rune(full)[at] != []rune(short)[i] || i > 0 && at <= kept[i-1] {
				t.Fatalf("%v does not spell the short form", kept)
			}
		}
	})
}

// formOf makes a form of the given words that a corpus uses often.
func formOf(words string, first, last tag) form {
	f := form{Count: 100 - uint32(len(words)), Head: 100, Tail: 100, Docs: 10, Shape: Shape{FirstTag: first, LastTag: last}}
	for word := range strings.SplitSeq(words, "/") {
		f.Tokens |= 1 << f.Length
		f.Text, f.Length, f.Parts = f.Text+word, f.Length+uint8(len([]rune(word))), f.Tokens
	}
	return f
}

func proposalOf(table *formTable, short, full int) proposal {
	return table.proposal(candidate{short: uint32(short), full: uint32(full), kept: keptCharacters(&table.forms[short], &table.forms[full])})
}

func TestRules(t *testing.T) {
	for _, c := range []struct {
		short, full string
		last        tag
		want        string
	}{
		{"银行", "中国/商业/银行", tagNoun, "shared-head"},
		{"银行", "银行/行", tagNoun, "one-shorter"},
		{"北京", "北京/市", tagNoun, "one-shorter"},
		{"记者", "记者/了解", tagVerb, "loose-phrase"},
		{"上院", "上海/第一/中级/人民/法院", tagNoun, "too-sparse"},
		{"中共2大", "中共/20/次/大会", tagNoun, "splits-number"},
		{"中共20大", "中共/20/次/大会", tagNoun, ""},
		{"清华", "清华/大学", tagNoun, ""},
		{"外贸", "对外/贸易", tagVerbalNoun, ""},
		{"人民银行", "中国/人民/银行", tagNoun, ""},
		{"女网", "女子/网球", tagNoun, ""},
	} {
		p := proposalOf(&formTable{forms: []form{formOf(c.short, tagNoun, tagNoun), formOf(c.full, tagPlace, c.last)}}, 0, 1)
		if got := brokenRule(&p); got != c.want {
			t.Errorf("%s = %s: broke %q, want %q", c.short, c.full, got, c.want)
		}
		if got := RuleAgainst(c.short, p.fullForm.Text); got != "" && got != c.want {
			t.Errorf("%s = %s: RuleAgainst says %q, want %q or nothing", c.short, c.full, got, c.want)
		}
	}
}

func TestPairingFindsWhatComparingAllWithAllFinds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		table := &formTable{}
		for _, text := range rapid.SliceOfNDistinct(smallText(2, 8), 1, 30, rapid.ID).Draw(t, "forms") {
			var words []string
			for word := range slices.Chunk([]rune(text), 2) {
				words = append(words, string(word))
			}
			table.forms = append(table.forms, formOf(strings.Join(words, "/"), tagNoun, tagNoun))
		}
		want := map[[2]uint32]bool{}
		for s, short := range table.forms {
			for f, full := range table.forms {
				if s != f && short.canBeShort() && full.canBeFull() && isSubsequence(short.Text, full.Text) {
					if p := proposalOf(table, s, f); brokenRule(&p) == "" {
						want[[2]uint32{uint32(s), uint32(f)}] = true
					}
				}
			}
		}
		got, err := table.pair(t.Context(), 2)
		missed := slices.ContainsFunc(got, func(c candidate) bool { return !want[[2]uint32{c.short, c.full}] })
		if err != nil || missed || len(got) != len(want) {
			t.Fatalf("got %v, %v; want %v", got, err, want)
		}
	})
}

func TestVariantsShareASenseAndDifferentThingsDoNot(t *testing.T) {
	pairs := []Pair{
		{Short: "科大", Full: "中国科技大学"}, {Short: "科大", Full: "香港科技大学"}, {Short: "科大", Full: "中国科学技术大学"},
		{Short: "人大", Full: "人民代表大会"}, {Short: "人大", Full: "中国人民大学"}, {Short: "人大", Full: "人民大学"},
		{Short: "证监会", Full: "中国证券监督管理委员会"}, {Short: "证监会", Full: "证券监督管理委员会"},
	}
	var listed []*verdict
	for _, p := range pairs {
		listed = append(listed, &verdict{Pair: p})
		listed[len(listed)-1].Kind = Name
	}
	groupSenses(listed)
	for i, head := range []int{0, 1, 0, 3, 4, 4, 6, 6} {
		if listed[i].Sense != pairs[head].Full {
			t.Errorf("%s has the sense %s, want %s", pairs[i].Full, listed[i].Sense, pairs[head].Full)
		}
	}
}
