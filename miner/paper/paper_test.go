package paper_test

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/miner/paper"
	"github.com/suoxie/suoxie/miner/sense"
	"github.com/suoxie/suoxie/segment"
)

// segmented makes an article of each line of "word/tag" tokens. A bare word is a noun.
func segmented(lines ...string) []miner.Article {
	articles := make([]miner.Article, len(lines))
	for i, line := range lines {
		articles[i].Hash = uint64(i)
		for _, field := range strings.Fields(line) {
			text, tag, _ := strings.Cut(field+"/n", "/")
			articles[i].Tokens = append(articles[i].Tokens, segment.Token{Text: text, Tag: strings.TrimSuffix(tag, "/n")})
		}
	}
	return articles
}

func each(articles []miner.Article) iter.Seq2[miner.Article, error] {
	return func(yield func(miner.Article, error) bool) {
		for _, a := range articles {
			if !yield(a, nil) {
				return
			}
		}
	}
}

func ranked(t *testing.T, articles []miner.Article, opts paper.Options) (cases []paper.Case, stopped []paper.Candidate) {
	t.Helper()
	cases, stopped, err := paper.Cases(t.Context(), each(articles), opts)
	if err == nil {
		err = paper.Rank(t.Context(), each(articles), cases, opts)
	}
	if err != nil {
		t.Fatal(err)
	}
	return cases, stopped
}

func text(candidates ...paper.Candidate) string {
	var pairs []string
	for _, c := range candidates {
		pairs = append(pairs, c.Short.Text+"="+c.Full.Text)
	}
	slices.Sort(pairs)
	return strings.Join(pairs, " ")
}

func TestThePapersWordsAreClassedAndPairedAsItSays(t *testing.T) {
	opts := paper.DefaultOptions()
	opts.Filters = nil
	for words, want := range map[string]string{
		"关贸总协 关税暨贸易总协定 台湾大学 台大": "关贸总协=关税暨贸易总协定 台大=台湾大学",
		"关贸总协 关贸":                  "关贸=关贸总协", // no longer word holds it, so it is a full form
		"商检 商品检验 商品检验局":            "商检=商品检验 商检=商品检验局",
		"中研院 中央研究院 中华经济研究院":        "中研院=中华经济研究院 中研院=中央研究院",
		"台铁局 台湾铁路局 税捐处 融券 铁台":      "台铁局=台湾铁路局",
		"台 保护/v 保驾护航 台湾大学 A股 A类股票": "",
	} {
		if cases, _ := ranked(t, segmented(words), opts); text(slices.Concat(cases...)...) != want {
			t.Errorf("%s: got %v, want %s", words, cases, want)
		}
	}
}

func TestEachFilterStopsThePapersExamplesAndCanBeSwitchedOff(t *testing.T) {
	for words, filter := range map[string]string{
		"银行 中国商业银行":          "consecutive",
		"水公司 水泥公司":           "one-shorter",
		"中美洲 中南美洲":           "one-shorter",
		"农会 农业委员会":           "odd-length",
		"中院 中华经济研究院":         "odd-length",
		"人大 全国人民代表大会堂":       "odd-length",
		"巴斯克/nrt 哈巴罗夫斯克/nrt": "unknown-word",
		"莱塔 莱温塔尔/x":          "unknown-word",
	} {
		opts := paper.DefaultOptions()
		if cases, stopped := ranked(t, segmented(words), opts); len(cases) != 0 || len(stopped) != 1 || stopped[0].StoppedBy != filter {
			t.Errorf("%s: kept %v, stopped %v; want it stopped by %s", words, cases, stopped, filter)
		}
		opts.Filters = slices.DeleteFunc(opts.Filters, func(f paper.Filter) bool { return f.Name == filter })
		if cases, _ := ranked(t, segmented(words), opts); len(cases) != 1 {
			t.Errorf("%s is not paired without %s", words, filter)
		}
	}
}

func TestThePapersRightPairsPassEveryFilter(t *testing.T) {
	cases, _ := ranked(t, segmented("关贸总协 关税暨贸易总协定 商检 商品检验 中研院 中央研究院 台大 台湾大学"), paper.DefaultOptions())
	if len(cases) != 4 {
		t.Errorf("got %v", cases)
	}
}

// institutes tells two institutes apart by both nouns and tags. The wrong candidates are the commoner.
func institutes(given ...string) []miner.Article {
	return segmented(slices.Concat(given,
		slices.Repeat([]string{"中央研究院 研制/v 疫苗"}, 5),
		slices.Repeat([]string{"中华经济研究院 景气 低迷/a"}, 9),
	)...)
}

func TestContextChoosesTheFullFormUnderEveryTemplate(t *testing.T) {
	for _, template := range []sense.Template{{Nouns: true, Window: 5}, {Tags: true, Window: 5}, {Nouns: true, Tags: true, Window: 10}} {
		opts := paper.DefaultOptions()
		opts.Template = template
		for use, want := range map[string]string{"中研院 发表/v 疫苗": "中研院=中央研究院", "中研院 景气 好/a": "中研院=中华经济研究院"} {
			cases, _ := ranked(t, institutes(use), opts)
			if c := cases[0]; text(c[0]) != want || c[0].Probability < 0.6 || math.Abs(c[0].Probability+c[1].Probability-1) > 1e-9 {
				t.Errorf("%+v, %s: got %v", template, use, c)
			}
		}
	}
}

func TestContextChoosesTheAbbreviation(t *testing.T) {
	opts := paper.DefaultOptions()
	opts.Direction = paper.Abbreviate
	cases, _ := ranked(t, segmented(slices.Concat([]string{"中华经济研究院 景气"},
		slices.Repeat([]string{"中经院 景气"}, 5), slices.Repeat([]string{"中研院 疫苗"}, 9))...), opts)
	if len(cases) != 1 || len(cases[0]) != 2 || text(cases[0][0]) != "中经院=中华经济研究院" {
		t.Errorf("got %v", cases)
	}
}

func TestHeldOutArticlesGiveOnlyTheQuestions(t *testing.T) {
	opts := paper.DefaultOptions()
	opts.HeldOut = func(a miner.Article) bool { return a.Hash < 2 }
	// Outside the test articles 中研院 points the other way, and 中国医药研究院 is only inside them.
	cases, _ := ranked(t, institutes("中研院 研制/v 疫苗", "中国医药研究院", "中研院 景气 低迷/a", "中研院 景气 低迷/a", "中经院"), opts)
	if len(cases) != 1 || len(cases[0]) != 2 || text(cases[0][0]) != "中研院=中央研究院" {
		t.Errorf("got %v", cases)
	}
}

func TestTheOrderOfArticlesChangesNoProbability(t *testing.T) {
	var lines []string
	for i := range 1500 { // enough for the contexts to be sampled
		lines = append(lines, fmt.Sprintf("%s 甲%d 乙%d", []string{"中研院", "中央研究院", "中华经济研究院"}[i%3], i%6, i%47))
	}
	articles := segmented(lines...)
	forward, _ := ranked(t, articles, paper.DefaultOptions())
	slices.Reverse(articles)
	if backward, _ := ranked(t, articles, paper.DefaultOptions()); len(forward) != 1 || !reflect.DeepEqual(forward, backward) {
		t.Errorf("%v, then %v", forward, backward)
	}
}

// lcs is the textbook recurrence.
func lcs(a, b []rune) int {
	switch {
	case len(a) == 0 || len(b) == 0:
		return 0
	case a[0] == b[0]:
		return 1 + lcs(a[1:], b[1:])
	}
	return max(lcs(a[1:], b), lcs(a, b[1:]))
}

func TestWordsPairExactlyWhenTheirLCSIsTheAbbreviation(t *testing.T) {
	opts := paper.DefaultOptions()
	opts.Filters = nil
	rapid.Check(t, func(rt *rapid.T) {
		character := rapid.SampledFrom([]rune("甲乙丙丁"))
		short, full := rapid.SliceOfN(character, 2, 5).Draw(rt, "short"), rapid.SliceOfN(character, 6, 9).Draw(rt, "full")
		cases, _ := ranked(t, segmented(string(short)+" "+string(full)), opts)
		if want := lcs(short, full) == len(short); (len(slices.Concat(cases...)) == 1) != want {
			rt.Fatalf("got %v", cases)
		}
	})
}

func TestBadOptionsAndCancellationAreErrors(t *testing.T) {
	if _, _, err := paper.Cases(t.Context(), each(nil), paper.Options{}); err == nil {
		t.Error("empty options were accepted")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, _, err := paper.Cases(ctx, each(institutes()), paper.DefaultOptions()); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
