package miner

import (
	"fmt"
	"slices"
	"testing"

	"github.com/suoxie/suoxie/corpus"
	"github.com/suoxie/suoxie/miner/sense"
	"github.com/suoxie/suoxie/segment"
)

// describe completes one pair from the sample and from articles made of each template, numbered.
func describe(t *testing.T, pair Pair, articles map[string]int) *Result {
	t.Helper()
	return describeBeside(t, sampleDocs(), pair, articles)
}

func describeBeside(t *testing.T, docs []corpus.Document, pair Pair, articles map[string]int) *Result {
	t.Helper()
	docs = slices.Clone(docs)
	for template, count := range articles {
		for i := range count {
			docs = append(docs, corpus.Document{Text: fmt.Sprintf("第%d号，%s。", i, template)})
		}
	}
	c, err := newMiner(t, nil).Prepare(t.Context(), Documents(docs))
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	result, err := c.Describe(t.Context(), []Pair{pair}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestASenseExplainsOnlyTheUsesThatAreLikeItsFullForm(t *testing.T) {
	const banking, sport = "预计利率不变，汇率走强，贷款增长", "比赛昨晚结束，球队赢得篮板，教练满意"
	pair := Pair{Short: "QBA", Full: "青岚联邦银行", Source: Defined, Kind: Name}
	alike := describe(t, pair, map[string]int{"青岚联邦银行（QBA）" + banking: 3, "QBA" + banking: 60})
	if share := alike.Pairs[0].Share; share < 0.8 || len(alike.SenseModels) > 0 {
		t.Errorf("among uses that are alike: share %v, %d models", share, len(alike.SenseModels))
	}
	unlike := describe(t, pair, map[string]int{"青岚联邦银行（QBA）" + banking: 3, "QBA" + sport: 60})
	share := unlike.Pairs[0].Share
	if share <= 0 || share >= 0.2 {
		t.Errorf("among other uses: share %v", share)
	}

	narrow := describeBeside(t, nil, pair, map[string]int{"青岚联邦银行（QBA）" + banking: 2, "QBA" + sport: 56})
	if share := narrow.Pairs[0].Share; share >= 0.2 {
		t.Errorf("in a corpus of little else: share %v", share)
	}

	var model sense.Model
	if err := model.UnmarshalBinary(unlike.SenseModels["QBA"]); err != nil {
		t.Fatal(err)
	}
	segmenter, err := segment.New(segment.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer segmenter.Close()
	for text, fits := range map[string]bool{"QBA" + banking: true, "QBA" + sport: false, "QBA": false} {
		if p := model.Listed(sense.ContextAt(segmenter.Tokens(text), 0, 1), share); p > 0.5 != fits {
			t.Errorf("%s has the listed sense with probability %v", text, p)
		}
	}
}

func TestAFormOfOneCharacterIsCounted(t *testing.T) {
	result := describe(t, Pair{Short: "瓯", Full: "温州", Source: Known}, map[string]int{"他来自瓯，今天到了": 3, "金瓯无缺": 2})
	if f := result.Forms["瓯"]; f.Docs != 3 || f.TextDocs != 5 {
		t.Errorf("a word in %d of %d articles, want 3 of 5", f.Docs, f.TextDocs)
	}
}

func TestTheArticlesOfOtherNamesWithTheSameTailAreCounted(t *testing.T) {
	result := describe(t, Pair{Short: "林大", Full: "林业大学", Kind: Name}, map[string]int{
		"林业大学今天开学": 5, "南京林业大学今天开学": 3, "东北林业大学今天开学": 4, "浙江林业大学今天开学，林大校长讲话": 2,
	})
	if f := result.Forms["林业大学"]; f.TailDocs != 7 || f.TextDocs != 14 {
		t.Errorf("a tail in %d of %d articles, want 7 of 14", f.TailDocs, f.TextDocs)
	}
}

func TestLongerNamesAndTitlesAreKeptButNotCommonPhrases(t *testing.T) {
	result := describe(t, Pair{Short: "北大", Full: "北京大学", Kind: Name}, map[string]int{
		"他说，北大青鸟正在招生": 3, "他看了《北大往事》": 1, "他说，北大教授正在上课": 9,
		"他说，北大苗圃很大": 3, "他说，北京大学苗圃很大": 2,
	})
	if got, want := result.Forms["北大"].LongerNames, []string{"北大往事", "北大青鸟"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
