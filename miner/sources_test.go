package miner

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"github.com/suoxie/suoxie/corpus"
	"github.com/suoxie/suoxie/miner/internal/define"
	"github.com/suoxie/suoxie/miner/internal/evidence"
	"github.com/suoxie/suoxie/miner/internal/measure"
)

// proposed returns the pairs that a stage is asked about.
func proposed(t *testing.T, m *Miner, stage string, docs []corpus.Document) map[[2]string]bool {
	t.Helper()
	c, err := m.Prepare(t.Context(), Documents(docs))
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	pairs := map[[2]string]bool{}
	_, err = m.mine(t.Context(), c, builtIn(t), func(ctx context.Context, s *measure.Sheet) ([]float64, error) {
		for row := 0; s.Stage == stage && row < s.Rows; row++ {
			short, full := s.Pair(row)
			pairs[[2]string{short, full}] = true
		}
		return builtIn(t).scorer(1)(ctx, s)
	})
	if err != nil {
		t.Fatal(err)
	}
	return pairs
}

// articles puts a form into so many articles, each of its own.
func articles(form string, count int) (docs []corpus.Document) {
	for i := range count {
		docs = append(docs, corpus.Document{Text: fmt.Sprintf("%d，%s。", i, form)})
	}
	return docs
}

func TestAFrequentShortFormMeetsFullFormsThatNoArticleSharesWithIt(t *testing.T) {
	for _, c := range []struct {
		short, full string
		times       int
	}{
		{"政院", "行政院", 3},
		{"国民党", "中国国民党", 3},
		{"欧盟", "欧洲联盟", 1},
		{"城规会", "城市规划委员会", 1},
		{"台积电", "台湾积体电路制造公司", 1},
		{"进出口", "进口和出口", 1},
		{"中小企业", "中小型企业", 1},
		{"京津冀", "北京、天津、河北", 1},
	} {
		docs := slices.Concat(articles(c.short, 12), articles(c.full, c.times))
		if got := proposed(t, newMiner(t, nil), evidence.ScreenStage.Name, docs); !got[[2]string{c.short, c.full}] {
			t.Errorf("%s = %s is not among %v", c.short, c.full, got)
		}
	}
}

func TestAFullFormMayHoldCharactersOutsideTheBasicPlane(t *testing.T) {
	const full = "𠮷林大学"
	docs := articles(full, 3)
	m := newMiner(t, func(o *Options) { o.Known = []KnownPair{{Full: full}} })
	if got := mineWith(t, m, docs).Terms; !slices.Contains(got, full) {
		t.Errorf("%s is not among %q", full, got)
	}
}

func TestAFullFormIsSoughtThoughALongerNameAlwaysHoldsIt(t *testing.T) {
	const short, full = "城规会", "城市规划委员会"
	docs := slices.Concat(articles(short, 12), articles("海岚特区"+full, 5))
	if got := proposed(t, newMiner(t, nil), evidence.ScreenStage.Name, docs); !got[[2]string{short, full}] {
		t.Errorf("it is not among %v", got)
	}
}

func TestAKnownNameIsACandidateHoweverRare(t *testing.T) {
	const short, full = "工研院", "海岚工业技术研究院"
	docs := []corpus.Document{{Text: short + "，" + full + "。"}, {Text: "他说：" + short + "。"}}
	for _, known := range [][]KnownPair{nil, {{Full: full}}} {
		m := newMiner(t, func(o *Options) { o.Known = known })
		if got := proposed(t, m, evidence.ScreenStage.Name, docs)[[2]string{short, full}]; got != (known != nil) {
			t.Errorf("with %v known, it is a candidate: %v", known, got)
		}
	}
}

func TestOtherWordsThanCalledExplainAnAbbreviationToo(t *testing.T) {
	for _, c := range [][3]string{
		{"清江理工大学，缩写为QJUT，今天迎来新生。", "QJUT", "清江理工大学"},
		{"清江理工大学（俗称清理工）今天迎来新生。", "清理工", "清江理工大学"},
		{"清江理工大学，又称“清理工”，今天迎来新生。", "清理工", "清江理工大学"},
		{"他考上了清理工（清江理工大学）。", "清理工", "清江理工大学"},
		{"他考上了“清理工”，即清江理工大学。", "清理工", "清江理工大学"},
		{"QJUT的全称为清江理工大学，创办于去年。", "QJUT", "清江理工大学"},
		{"他考上了QJUT（Qingjiang University of Technology，清江理工大学）。", "QJUT", "清江理工大学"},
	} {
		if got := proposed(t, newMiner(t, nil), define.TrustStage.Name, []corpus.Document{{Text: c[0]}}); !got[[2]string{c[1], c[2]}] {
			t.Errorf("%s: got %v", c[0], got)
		}
	}
}
