package candidate

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/suoxie/suoxie/internal/han"
	"github.com/suoxie/suoxie/miner/internal/term"
	"github.com/suoxie/suoxie/miner/internal/text"
)

func smallText(least, most int) *rapid.Generator[string] {
	return rapid.StringOfN(rapid.SampledFrom([]rune("甲乙丙丁")), least, most, -1)
}

// formOf makes a form of the given words that a corpus uses often.
func formOf(words string, first, last text.Tag) term.Form {
	f := term.Form{Use: term.Use{Count: 100 - uint32(len(words)), Head: 100, Tail: 100, Docs: 10, Shape: term.Shape{FirstTag: first, LastTag: last}}}
	for word := range strings.SplitSeq(words, "/") {
		f.Tokens |= 1 << f.Length
		f.Text, f.Length, f.Parts = f.Text+word, f.Length+uint8(len([]rune(word))), f.Tokens
	}
	return f
}

func proposalOf(table *term.Table, short, full int) Proposal {
	return Candidate{Short: uint32(short), Full: uint32(full), kept: keptCharacters(&table.Forms[short], &table.Forms[full])}.Proposal(table)
}

func TestRules(t *testing.T) {
	for _, c := range []struct {
		short, full string
		last        text.Tag
		want        string
	}{
		{"银行", "中国/商业/银行", text.TagNoun, "shared-head"},
		{"银行", "银行/行", text.TagNoun, "one-shorter"},
		{"北京", "北京/市", text.TagNoun, "one-shorter"},
		{"记者", "记者/了解", text.TagVerb, "loose-phrase"},
		{"上院", "上海/第一/中级/人民/法院", text.TagNoun, "too-sparse"},
		{"中共2大", "中共/20/次/大会", text.TagNoun, "splits-number"},
		{"中共20大", "中共/20/次/大会", text.TagNoun, ""},
		{"清华", "清华/大学", text.TagNoun, ""},
		{"外贸", "对外/贸易", text.TagVerbalNoun, ""},
		{"人民银行", "中国/人民/银行", text.TagNoun, ""},
		{"女网", "女子/网球", text.TagNoun, ""},
	} {
		p := proposalOf(&term.Table{Forms: []term.Form{formOf(c.short, text.TagNoun, text.TagNoun), formOf(c.full, text.TagPlace, c.last)}}, 0, 1)
		got := ""
		if rule := p.BrokenRule(); rule >= 0 {
			got = PairRules[rule].Name
		}
		if got != c.want {
			t.Errorf("%s = %s: broke %q, want %q", c.short, c.full, got, c.want)
		}
		if got := RuleAgainst(c.short, p.FullForm.Text); got != "" && got != c.want {
			t.Errorf("%s = %s: RuleAgainst says %q, want %q or nothing", c.short, c.full, got, c.want)
		}
	}
}

func TestPairingFindsWhatComparingAllWithAllFinds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		table := &term.Table{}
		for _, key := range rapid.SliceOfNDistinct(smallText(2, 8), 1, 30, rapid.ID).Draw(t, "forms") {
			var words []string
			for word := range slices.Chunk([]rune(key), 2) {
				words = append(words, string(word))
			}
			table.Forms = append(table.Forms, formOf(strings.Join(words, "/"), text.TagNoun, text.TagNoun))
		}
		want := map[[2]uint32]bool{}
		for s, short := range table.Forms {
			for f, full := range table.Forms {
				if s != f && short.CanBeShort() && full.CanBeFull() && han.IsSubsequence(short.Text, full.Text) {
					if p := proposalOf(table, s, f); p.BrokenRule() < 0 {
						want[[2]uint32{uint32(s), uint32(f)}] = true
					}
				}
			}
		}
		batches, err := bySubsequence(t.Context(), &text.Corpus{Workers: 2}, table)
		got := slices.DeleteFunc(slices.Concat(batches...), func(c Candidate) bool { return c.Origin != fromRules })
		missed := slices.ContainsFunc(got, func(c Candidate) bool { return !want[[2]uint32{c.Short, c.Full}] })
		if err != nil || missed || len(got) != len(want) {
			t.Fatalf("got %v, %v; want %v", got, err, want)
		}
	})
}
