package miner

import (
	"fmt"
	"slices"
	"testing"

	"github.com/suoxie/suoxie/corpus"
)

func TestKnownPairsAreListedWhereTheCorpusBearsThemOut(t *testing.T) {
	docs := []corpus.Document{
		{Text: "清江理工大学（以下简称清理工）今天开学。清理工有新生三千人。"},
		{Text: "星澜科技研究院（以下简称“星研院”）发布报告。"},
		{Text: "他昨天抵达上海，将在沪停留三天，并看望参加高考的侄子。"},
	}
	known := []KnownPair{
		{Short: "滬", Full: "上海", Kind: Name},
		{Short: "高考", Full: "高等学校招生考试"}, // the corpus lacks the full form
		{Short: "台电", Full: "台湾电力公司"},   // and here the abbreviation
		{Short: "清理工", Full: "清岚理工学院"},  // the corpus has another sense
		{Short: "星研院", Full: "星澜科技研究院", Wrong: true},
	}
	result := mineWith(t, newMiner(t, func(o *Options) { o.Known, o.MinScore = known, 0.5 }), docs)
	var got []string
	for _, p := range result.Pairs {
		got = append(got, fmt.Sprint(p.Short, " ", p.Full, " ", p.Source))
	}
	if want := []string{"沪 上海 known", "高考 高等学校招生考试 known", "清理工 清江理工大学 defined"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if p, _ := find(result.NearMisses, "星研院", "星澜科技研究院"); p.StoppedBy != KnownWrong {
		t.Errorf("the wrong pair is %+v", p)
	}
}
