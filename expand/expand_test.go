package expand_test

import (
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"pgregory.net/rapid"

	"github.com/suoxie/suoxie/expand"
	"github.com/suoxie/suoxie/internal/listtest"
	"github.com/suoxie/suoxie/miner/sense"
	"github.com/suoxie/suoxie/segment"
	"github.com/suoxie/suoxie/store"
)

const pairs = `
北大 北京大学 docs=10,5,4 longer=北大青鸟
北大 北京大学昨天 sense=北京大学 score=0.8 docs=10,3,3
中大 中山大学
公车 公共汽车
清华 清华大学
工信部 工业和信息化部 source=defined docs=400,1,1
证监会 中国证券监督管理委员会
世卫 世界卫生组织
環保 環境保護 kind=term
IMF 国际货币基金组织 docs=90,60,50
IMF 货币基金组织 sense=国际货币基金组织 docs=90,61,51
IMF 国际货币基金会 sense=国际货币基金组织 score=0.99
PS 个人陈述 source=defined docs=400,1,1
人大 人民代表大会
人大 中国人民大学 score=0.84
人大 人民大学 sense=中国人民大学 score=0.7
`

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// newExpander lists the pairs, as listtest reads them, with a model for each abbreviation in contexts.
func newExpander(tb testing.TB, pairs string, contexts map[string]map[string][]sense.Context, opts expand.Options, decisions ...store.Decision) *expand.Expander {
	tb.Helper()
	result, err := listtest.Result(pairs)
	must(tb, err)
	result.SenseModels = map[string][]byte{}
	for short, bySense := range contexts {
		model, err := sense.Train(bySense)
		must(tb, err)
		result.SenseModels[short], err = model.MarshalBinary()
		must(tb, err)
	}
	path := filepath.Join(tb.TempDir(), "list.db")
	must(tb, store.Save(tb.Context(), path, store.Create, result, listtest.Run()))
	list, err := store.Open(tb.Context(), path)
	must(tb, err)
	defer list.Close()
	must(tb, list.Decide(tb.Context(), decisions...))
	expander, err := expand.New(tb.Context(), list, opts)
	must(tb, err)
	tb.Cleanup(expander.Close)
	return expander
}

// congressAndUniversity returns contexts for both senses of 人大.
func congressAndUniversity() map[string]map[string][]sense.Context {
	contexts := map[string][]sense.Context{}
	for full, words := range map[string]string{"人民代表大会": "代表 草案 会议 条例", "中国人民大学": "教授 学生 校园 课程"} {
		tokens := []segment.Token{{Text: full, Tag: "nt"}}
		for word := range strings.FieldsSeq(words) {
			tokens = append(tokens, segment.Token{Text: word, Tag: "n"})
		}
		contexts[full] = slices.Repeat([]sense.Context{sense.ContextAt(tokens, 0, 1)}, 50)
	}
	return map[string]map[string][]sense.Context{"人大": contexts}
}

// A rewriting is a text and what becomes of it. An empty want means no change.
type rewriting struct{ name, text, want string }

func checkRewritings(t *testing.T, e *expand.Expander, cases []rewriting) {
	t.Helper()
	for _, c := range cases {
		if c.want == "" {
			c.want = c.text
		}
		if got := e.Rewrite(c.text); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func rewriteStream(t *testing.T, pieces func(func(expand.Piece, error) bool)) string {
	t.Helper()
	var out strings.Builder
	for piece, err := range pieces {
		if err != nil {
			t.Fatal(err)
		}
		out.WriteString(expand.Apply(piece.Text, piece.Matches))
	}
	return out.String()
}

func all() expand.Options {
	opts := expand.DefaultOptions()
	opts.All = true
	return opts
}

func TestOnlyWhatHelpsIsWrittenUnlessAllIsAskedFor(t *testing.T) {
	const (
		plain = "中国 中华人民共和国\n西藏 西藏自治区\n俄国防部 俄罗斯国防部 salience=0.1\n" +
			"昨晚 昨天晚上 kind=term salience=0.01\n油价 石油价格 kind=term salience=0.35\n" +
			"国务院 中华人民共和国国务院 salience=0.3\n传媒 传统媒体 kind=term salience=0.8 score=0.9 docs=900,20,1\n" +
			"中央 中共中央 salience=0.8 score=0.9 docs=900,500,300\n国会 国民议会 salience=0.9 score=0.9 docs=900,20,5\n"
		helpful = "民众党 台湾民众党 salience=0.3\n北大 北京大学 salience=0.4\n加州 加利福尼亚州 salience=0.9\n民调 民意调查 kind=term salience=0.8\n" +
			"非遗 非物质文化遗产 kind=term\n" // as in a list that knows no salience
	)
	usual := newExpander(t, plain+helpful, nil, expand.DefaultOptions())
	everything, err := usual.With(all())
	must(t, err)
	for line := range strings.Lines(plain + helpful) {
		forms := strings.Fields(line)
		c := []rewriting{{forms[0], forms[0] + "。", forms[0] + "（" + forms[1] + "）。"}}
		checkRewritings(t, everything, c)
		if strings.Contains(plain, line) {
			c[0].want = ""
		}
		checkRewritings(t, usual, c)
	}
	accepted := store.Decision{Short: "昨晚", Full: "昨天晚上", Verdict: store.Accepted}
	checkRewritings(t, newExpander(t, plain, nil, expand.DefaultOptions(), accepted), []rewriting{{"accepted", "昨晚", "昨晚（昨天晚上）"}})
}

func TestAPlaceThatStartsALongerNameIsLeftAlone(t *testing.T) {
	const places = "中国 中华人民共和国\n加州 加利福尼亚州\n德国 德意志联邦共和国\n中美 中国和美国\n北大 北京大学\n"
	checkRewritings(t, newExpander(t, places, nil, all()), []rewriting{
		{"in names", "中国银行、中国共产党和德国铁路公司", ""},
		{"on its own", "他来自德国。", "他来自德国（德意志联邦共和国）。"},
		{"less known", "加州居民", "加州（加利福尼亚州）居民"},
		{"not one place's name", "中美企业与北大教授", "中美（中国和美国）企业与北大（北京大学）教授"},
	})
}

func TestAWordThatTheTextSpellsOutIsNotSplit(t *testing.T) {
	const common = "债基 债券基金 docs=900,900,500\n北大 北京大学\n"
	checkRewritings(t, newExpander(t, common, nil, expand.DefaultOptions()), []rewriting{
		{"spelled out", "这只债基金很稳", ""},
		{"another word follows", "债基金额与北大学者", "债基（债券基金）金额与北大（北京大学）学者"},
	})
}

func TestAPartOfALongerWordOrOfAnotherFullFormIsLeftAlone(t *testing.T) {
	const parts = "卫健 卫生健康 kind=term\n恒生 恒生银行\n恒指 恒生指数\n"
	checkRewritings(t, newExpander(t, parts, nil, all()), []rewriting{
		{"a term's suffix", "卫健局表示", ""},
		{"another full form", "恒生指数高开", ""},
		{"alone", "卫健和恒生", "卫健（卫生健康）和恒生（恒生银行）"},
	})
}

func TestATermThatEndsALongerOneIsLeftAlone(t *testing.T) {
	checkRewritings(t, newExpander(t, "深港 深圳和香港 kind=term", nil, expand.DefaultOptions()), []rewriting{
		{"a longer list", "沪深港三地", ""},
		{"alone", "在深港两地", "在深港（深圳和香港）两地"},
	})
}

func TestASisterBodyIsLeftAlone(t *testing.T) {
	const names = "光大 光大银行\n万达 万达集团\n云岫 云岫控股有限公司\n"
	checkRewritings(t, newExpander(t, names, nil, expand.DefaultOptions()), []rewriting{
		{"another name's ending", "光大集团、光大控股和万达银行", ""},
		{"any other word", "光大员工", "光大（光大银行）员工"},
	})
}

func TestAnAcronymThatFewOfVeryManyArticlesDefineNeedsItsFullForm(t *testing.T) {
	const acronyms = "CBA 澳洲联邦银行 source=defined docs=1700,15,13\nATM 自动取款机 source=defined docs=140,30,10\n"
	checkRewritings(t, newExpander(t, acronyms, nil, expand.DefaultOptions()), []rewriting{
		{"under 2%", "CBA决赛", ""},
		{"with the full form", "澳洲联邦银行加息，随后CBA股价上涨", "澳洲联邦银行加息，随后CBA（澳洲联邦银行）股价上涨"},
		{"over 2%", "ATM坏了", "ATM（自动取款机）坏了"},
	})
}

func TestAnnotate(t *testing.T) {
	e := newExpander(t, pairs, congressAndUniversity(), expand.DefaultOptions())

	t.Run("an abbreviation must be a word", func(t *testing.T) {
		checkRewritings(t, e, []rewriting{
			{"each time", "北大说北大很好", "北大（北京大学）说北大（北京大学）很好"},
			{"unknown to the dictionary", "据工信部消息", "据工信部（工业和信息化部）消息"},
			{"without a stray word of the list's", "北京大学昨天说，北大很大", "北京大学昨天说，北大（北京大学）很大"},
			{"in a compound", "环保部门表示", "环保（环境保护）部门表示"},
			{"Latin, in its usual wording", "据ＩＭＦ预测", "据ＩＭＦ（国际货币基金组织）预测"},
			{"adjacent by chance", "台中大火，其中大部分在比赛中大胜", ""},
			{"inside another word", "东北大学、北大荒和北大西洋", ""},
			{"cut wrongly", "北大学生和北大学者", "北大（北京大学）学生和北大（北京大学）学者"},
			{"after a verb", "坐公车", "坐公车（公共汽车）"},
			{"cut rightly", "比赛中大部分人和比赛中大学生", ""},
			{"inside its full form", "清华大学", ""},
			{"inside Latin text", "IMFS imf www.IMF.org/IMF IMF-2", ""},
			{"another place's", "美国证监会表示", ""},
		})
	})
	t.Run("addresses, titles and longer names stay whole", func(t *testing.T) {
		checkRewritings(t, e, []rewriting{
			{"web", "https://example.cn/tag/北大?q=清华 www.example.cn/北大 example.cn/a/北大#IMF", ""},
			{"mail and hosts", "北大@example.cn info@北大.cn 北大.cn", ""},
			{"paths", `/data/北大/a C:\北大\b 北大/简介.pdf <a href="/tag/北大">`, ""},
			{"an account", "转发@北大 的微博", ""},
			{"beside an address", "北大网站https://example.cn/北大，北大招办zsb@example.cn", "北大（北京大学）网站https://example.cn/北大，北大（北京大学）招办zsb@example.cn"},
			{"a slash between names", "北大/清华涨1.5%", "北大（北京大学）/清华（清华大学）涨1.5%"},
			{"a title", "《北大往事》和《评《清华》的北大人》", ""},
			{"after a title", "《往事》在北大", "《往事》在北大（北京大学）"},
			{"a longer name", "北大青鸟和北大青鳥", ""},
			{"one in the segmenter's dictionary", "北大方正", ""},
			{"one that nothing knows", "北大訊飛", ""},
		})
	})
	t.Run("a full form is not said twice", func(t *testing.T) {
		checkRewritings(t, e, []rewriting{
			{"after", "北大（北京大学）", ""},
			{"before", "北京大學(北大)", ""},
			{"defined", "北京大学（以下简称“北大”）", ""},
			{"defined after its foreign name", "国际货币基金组织（International Monetary Fund，IMF）说", ""},
			{"defined before its foreign name", "国际货币基金(IMF, International Monetary Fund)说", ""},
			{"defined after a comma", "北京大学，简称北大。", ""},
			{"glossed", "北大，即北京大学", ""},
			{"defined in other words", "国际货币组织（IMF）", ""},
			{"in the next clause", "考入北京大学，北大很大", "考入北京大学，北大（北京大学）很大"},
		})
	})
	t.Run("a rare definition holds only beside its full form", func(t *testing.T) {
		checkRewritings(t, e, []rewriting{
			{"elsewhere", "用PS修图", ""},
			{"in its own text", "个人陈述很重要，PS要早写", "个人陈述很重要，PS（个人陈述）要早写"},
		})
	})
	t.Run("the full form follows the text's script", func(t *testing.T) {
		checkRewritings(t, e, []rewriting{
			{"Traditional", "重視環保", "重視環保（環境保護）"},
			{"Simplified", "重视环保", "重视环保（环境保护）"},
			{"Traditional from a Simplified list", "證監會說", "證監會（中國證券監督管理委員會）說"},
		})
	})
	t.Run("the context chooses a sense", func(t *testing.T) {
		checkRewritings(t, e, []rewriting{
			{"university", "人大的教授和学生", "人大（中国人民大学）的教授和学生"},
			{"congress", "人大会议审议条例草案", "人大（人民代表大会）会议审议条例草案"},
			{"no clue", "人大", ""},
			{"a full form wins", "人大会议审议条例草案。人民大学", "人大（人民大学）会议审议条例草案。人民大学"},
			{"both full forms", "人民代表大会、人民大学。人大教授和学生", "人民代表大会、人民大学。人大（人民大学）教授和学生"},
		})
	})
	t.Run("lines are independent", func(t *testing.T) {
		if got := rewriteStream(t, e.Lines(strings.NewReader("人民大学\n人大"))); got != "人民大学\n人大" {
			t.Errorf("got %q", got)
		}
	})
	t.Run("a later line counts in a whole text", func(t *testing.T) {
		if got := rewriteStream(t, e.Whole(strings.NewReader("人大\n人民大学"))); got != "人大（人民大学）\n人民大学" {
			t.Errorf("got %q", got)
		}
	})
	t.Run("a very long line loses nothing", func(t *testing.T) {
		for _, unit := range []string{"他在北大。", "é"} {
			n := 1<<20/len(unit) + 100
			if got := rewriteStream(t, e.Lines(strings.NewReader(strings.Repeat(unit, n)))); got != strings.Repeat(e.Rewrite(unit), n) {
				t.Errorf("a line of %q came out wrong", unit)
			}
		}
	})
	t.Run("a read error is reported", func(t *testing.T) {
		var last error
		for _, last = range e.Lines(iotest.ErrReader(io.ErrClosedPipe)) {
			continue
		}
		if !errors.Is(last, io.ErrClosedPipe) {
			t.Errorf("got %v", last)
		}
	})
	t.Run("other bytes pass through", func(t *testing.T) {
		parts := []string{"北大", "人大", "教授", "環保", "ＩＭＦ", "部门", "（", "）", "，", "\r\n", "\n", "\x00", "\xff", "\xe5\x8c", "\uFEFF", " "}
		rapid.Check(t, func(t *rapid.T) {
			text := strings.Join(rapid.SliceOf(rapid.SampledFrom(parts)).Draw(t, "parts"), "")
			read := ""
			for piece := range e.Lines(iotest.OneByteReader(strings.NewReader(text))) {
				if int(piece.Offset) != len(read) || piece.Line != strings.Count(read, "\n")+1 {
					t.Fatalf("%+v after %q", piece, read)
				}
				read += piece.Text
				for _, m := range piece.Matches {
					if found := piece.Text[m.Start:m.End]; m.Abbreviation != found || m.Replacement != found+"（"+m.FullForm+"）" {
						t.Fatalf("%+v at %q", m, found)
					}
				}
			}
			if read != text {
				t.Fatalf("read %q", read)
			}
		})
	})
	t.Run("a second pass adds nothing", func(t *testing.T) {
		checkRewritings(t, e, []rewriting{{"again", e.Rewrite("北大和人大的教授、学生走访环保部门、中国证监会与IMF"), ""}})
	})
}

func TestReplace(t *testing.T) {
	checkRewritings(t, newExpander(t, pairs, nil, expand.Options{Mode: expand.Replace}), []rewriting{
		{"plain", "他在北大读书", "他在北京大学读书"},
		{"its first word is there", "中国证监会表示", "中国证券监督管理委员会表示"},
		{"its last word is there", "世卫组织表示", "世界卫生组织表示"},
		{"a definition", "北京大学（简称北大）", ""},
		{"several senses and no model", "人大的教授", ""},
	})
}

func TestShorten(t *testing.T) {
	checkRewritings(t, newExpander(t, pairs, nil, expand.Options{Mode: expand.Shorten}), []rewriting{
		{"plain", "工业和信息化部与北京大学合作", "工信部与北大合作"},
		{"the longest", "中国人民大学", "人大"},
		{"the text's script", "環境保護", "環保"},
		{"adjacent by chance", "北京大学生很多", ""},
		{"a definition", "北京大学（简称北大）和北大（北京大学）", ""},
		{"a definition with a foreign name", "北京大学（Peking University，北大）、北京大学(Peking University, 简称北大)", ""},
		{"only a foreign name", "北京大学（Peking University）", "北大（Peking University）"},
		{"an address and a title", "https://example.cn/北京大学 《北京大学学报》", ""},
		{"a definition of another abbreviation", "北京大学（简称PKU）", ""},
	})
}

func TestDecisionsGovernTheList(t *testing.T) {
	e := newExpander(t, pairs, congressAndUniversity(), expand.DefaultOptions(),
		store.Decision{Short: "北大", Full: "北京大学", Verdict: store.Rejected},
		store.Decision{Short: "北大", Full: "北京大学昨天", Verdict: store.Rejected},
		store.Decision{Short: "人大", Full: "人民代表大会", Verdict: store.Rejected},
		store.Decision{Short: "云科大", Full: "云林科技大学", Verdict: store.Accepted},
		store.Decision{Short: "中大", Full: "中央大学", Verdict: store.Accepted})
	checkRewritings(t, e, []rewriting{
		{"rejected", "他在北大读书", ""},
		{"a sense rejected", "人大开会", "人大（中国人民大学）开会"},
		{"added", "他在云科大读书", "他在云科大（云林科技大学）读书"},
		{"a sense added", "中大表示", ""},
	})
}

func TestASenseThatExplainsLittleNeedsItsFullForm(t *testing.T) {
	e := newExpander(t, "中行 中央银行 share=0.1\n北大 北京大学 share=0.9\n", nil, expand.DefaultOptions())
	checkRewritings(t, e, []rewriting{
		{"alone", "中行与北大", "中行与北大（北京大学）"},
		{"with it", "中央银行开会，中行表示", "中央银行开会，中行（中央银行）表示"},
	})
}

func TestAWordWithSeveralSensesIsNeverCertainByItself(t *testing.T) {
	const senses = "CPU 中央处理器 source=defined docs=60,30,20\nCPU 手游联盟 source=defined docs=60,1,1\n"
	matches := newExpander(t, senses, nil, expand.DefaultOptions()).Find("CPU很快")
	if len(matches) != 1 || matches[0].FullForm != "中央处理器" || matches[0].Reason != expand.UsualSense || matches[0].Probability >= 1 {
		t.Errorf("got %+v", matches)
	}
}

func TestAFilteredSenseStillCompetes(t *testing.T) {
	opts := expand.DefaultOptions()
	opts.Filter.MinScore = 0.85
	checkRewritings(t, newExpander(t, pairs, congressAndUniversity(), opts), []rewriting{
		{"filtered", "人大的教授和学生", ""},
		{"kept", "人大会议审议条例草案", "人大（人民代表大会）会议审议条例草案"},
	})
}
