package export

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/suoxie/suoxie/internal/listtest"
	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/store"
)

// listed returns the rows of a real list made from listtest's lines.
func listed(t *testing.T, pairs string) []store.Row {
	t.Helper()
	rows, err := listtest.Open(t, pairs).Rows(t.Context(), store.Filter{Unlisted: true})
	if err != nil {
		t.Fatal(err)
	}
	return rows
}

func row(short, full string) store.Row {
	return store.Row{
		Short: store.Form{Text: short, Key: short}, Full: store.Form{Text: full, Key: full},
		Score: 0.9, Kind: miner.Term, Listed: true,
	}
}

type fataler interface{ Fatal(...any) }

// write keeps to the corpus's script unless told otherwise, which makes a third as many rules to check.
func write(t fataler, name string, rows []store.Row, opts Options) (string, Report) {
	opts.Script = cmp.Or(opts.Script, CorpusScript)
	format, _ := FormatNamed(name)
	var out strings.Builder
	report, err := format.Write(&out, rows, opts)
	if err != nil {
		t.Fatal(err)
	}
	return out.String(), report
}

func leftOut(report Report, reason Reason) []string {
	var all []string
	for _, o := range report.LeftOut {
		if o.Reason == reason {
			all = append(all, o.String())
		}
	}
	return all
}

func expect(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func lines(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == '\n' })
}

func TestDirectionChoosesWhichFormFindsTheOther(t *testing.T) {
	const toFull, toShort = "北大 => 北大, 北京大学", "北京大学 => 北京大学, 北大"
	rows := listed(t, "北大 北京大学")
	for direction, want := range map[Direction][]string{
		"": {toFull}, ShortToFull: {toFull}, FullToShort: {toShort}, Both: {toShort, toFull},
	} {
		out, _ := write(t, "solr", rows, Options{Direction: direction})
		expect(t, lines(out), want...)
	}
}

func TestSensesOfOneAbbreviationNeverFindEachOther(t *testing.T) {
	rows := listed(t, "人大 人民代表大会\n人大 中国人民大学\n人代会 人民代表大会")
	out, report := write(t, "solr", rows, Options{Direction: Both, KeepFloods: true})
	expect(t, lines(out),
		"人代会 => 人代会, 人民代表大会",
		"人大 => 人大, 中国人民大学, 人民代表大会",
		"人民代表大会 => 人民代表大会, 人代会")
	expect(t, leftOut(report, Ambiguous), "中国人民大学 => 人大", "人民代表大会 => 人大")
}

func TestAbbreviationsOfANameFindEachOtherAndThoseOfATermDoNot(t *testing.T) {
	out, _ := write(t, "solr", listed(t, `
		上交所 上海证券交易所
		上证所 上海证券交易所
		房产 房地产业 kind=term
		地产 房地产业 kind=term`), Options{})
	expect(t, lines(out),
		"上交所 => 上交所, 上海证券交易所, 上证所",
		"上证所 => 上证所, 上交所, 上海证券交易所",
		"地产 => 地产, 房地产业",
		"房产 => 房产, 房地产业")
}

func TestEverySpellingIsExportedAndNoOther(t *testing.T) {
	r := row("台大", "台湾大学")
	r.Short.Spellings, r.Full.Spellings = []string{"臺大", "台大"}, []string{"台灣大學", "臺灣大學"}
	out, _ := write(t, "solr", []store.Row{r}, Options{})
	expect(t, lines(out), "台大 => 台大, 台灣大學, 臺大, 臺灣大學", "臺大 => 臺大, 台大, 台灣大學, 臺灣大學")
	out, _ = write(t, "ik", []store.Row{r}, Options{})
	expect(t, lines(out), "台大", "台灣大學", "臺大", "臺灣大學")
}

func TestATermThatAStockAnalyzerEliminatesGivesNoLuceneRule(t *testing.T) {
	rows := []store.Row{
		row("IS", "独立剧团"), row("ＮＯ", "一氧化氮"), row("A股", "人民币普通股"), row("BOC", "Bank of China"),
		row("КГБ", "国安委"), row("ISO", "标准化组织"), row("A4", "标准纸"), row("トヨタ", "丰田公司"),
	}
	rows[0].Review = store.Accepted
	for _, name := range []string{"solr", "elasticsearch"} {
		_, report := write(t, name, rows, Options{Script: BothScripts, KeepFloods: true})
		expect(t, leftOut(report, Eliminated), "A股 => 人民币普通股", "BOC => Bank of China", "IS => 独立剧团", "КГБ => 国安委", "ＮＯ => 一氧化氮")
	}
	if _, report := write(t, "typesense", rows, Options{}); report.Written != len(rows) {
		t.Errorf("an engine that takes these terms lost %v", report.LeftOut)
	}
}

func TestUnlistedPairsGiveNoRuleOrWord(t *testing.T) {
	rows := listed(t, "北大 北京大学\n京大 北京大学 stopped=low-score")
	out, report := write(t, "solr", rows, Options{})
	expect(t, lines(out), "北大 => 北大, 北京大学")
	expect(t, leftOut(report, Unlisted), "京大 => 北京大学")
	out, _ = write(t, "ik", rows, Options{})
	expect(t, lines(out), "北京大学", "北大")
}

func TestTermsThatAnalysisWouldChangeAreLeftOut(t *testing.T) {
	rows := []store.Row{row("C++", "丙语言"), row("消保日", "3·15消费者日"), row("WTO", "World Trade Organization")}
	out, report := write(t, "solr", rows, Options{})
	expect(t, lines(out), "WTO => WTO, World Trade Organization")
	expect(t, leftOut(report, Punctuation), "C++ => 丙语言", "消保日 => 3·15消费者日")
	_, report = write(t, "ik", rows, Options{})
	expect(t, leftOut(report, Space), "world trade organization")
}

func TestOutputDoesNotDependOnTheOrderOfRows(t *testing.T) {
	rows := listed(t, "上交所 上海证券交易所\n上证所 上海证券交易所 score=0.6\n人大 人民代表大会\n人大 中国人民大学\n臺大 臺灣大學\n台大 台灣大學校")
	random := rand.New(rand.NewPCG(1, 2))
	for _, format := range Formats() {
		want, _ := write(t, format.Name, rows, Options{Direction: Both})
		random.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
		if got, _ := write(t, format.Name, rows, Options{Direction: Both}); got != want {
			t.Errorf("%s changed", format.Name)
		}
	}
}

func TestARuleKeepsItsIDWhenTheListChanges(t *testing.T) {
	before, _ := write(t, "elasticsearch", []store.Row{row("北大", "北京大学")}, Options{})
	after, _ := write(t, "elasticsearch", []store.Row{row("中大", "中山大学"), row("北大", "北京大学堂")}, Options{})
	var a, b elasticsearchSet
	decode(t, before, &a)
	decode(t, after, &b)
	if a.Rules[0].ID != b.Rules[1].ID || b.Rules[0].ID == b.Rules[1].ID {
		t.Errorf("ids %v became %v", a, b)
	}
}

type elasticsearchSet struct {
	Rules []struct{ ID, Synonyms string } `json:"synonyms_set"`
}

func decode[T any](t fataler, text string, into *T) {
	if err := json.Unmarshal([]byte(text), into); err != nil {
		t.Fatal(err, text)
	}
}

func TestElasticsearchGetsTheLikeliestTenThousandRules(t *testing.T) {
	rows := make([]store.Row, 10_001)
	for i := range rows {
		rows[i] = row(fmt.Sprint("甲", i), fmt.Sprint("甲乙", i))
	}
	rows[5].Score = 0.5
	out, report := write(t, "elasticsearch", rows, Options{})
	var set elasticsearchSet
	decode(t, out, &set)
	if len(set.Rules) != 10_000 || report.Written != 10_000 {
		t.Errorf("wrote %d rules and reported %d", len(set.Rules), report.Written)
	}
	expect(t, leftOut(report, FullSet), "甲5 => 甲乙5")
}

func TestMeilisearchGetsOnlyWhatItWouldUse(t *testing.T) {
	rows := []store.Row{row("发改委", "国家发展和改革委员会")}
	for i := range 51 {
		rows = append(rows, row("many", fmt.Sprint("a", i)))
	}
	for i := range 21 {
		rows = append(rows, row("long", fmt.Sprint("b c d e f", i)))
	}
	rows[1].Score, rows[52].Score = 0.5, 0.5
	out, report := write(t, "meilisearch", rows, Options{Direction: Both, KeepFloods: true})
	var keys map[string][]string
	decode(t, out, &keys)
	if len(keys["many"]) != 50 || len(keys["long"]) != 20 || len(keys["发改委"]) != 1 {
		t.Errorf("got %v", keys)
	}
	expect(t, leftOut(report, FullKey), "long => b c d e f0", "many => a0")
	if !slices.Contains(leftOut(report, LongKey), "国家发展和改革委员会 => 发改委") {
		t.Errorf("left out %v", report.LeftOut)
	}
}

func TestMeilisearchKeysAreCountedAsCurrentVersionsCutThem(t *testing.T) {
	// Each is one word to jieba, but the first is then cut into 上海, 证券, 交易 and 所.
	_, report := write(t, "meilisearch", []store.Row{row("上交所", "上海证券交易所"), row("北大", "北京大学")}, Options{Direction: Both})
	expect(t, leftOut(report, LongKey), "上海证券交易所 => 上交所")
}

func TestAnUnknownFormatOrDirectionIsAnError(t *testing.T) {
	var out strings.Builder
	if _, err := (Format{Name: "solr"}).Write(&out, nil, Options{}); err == nil {
		t.Error("a made-up format was written")
	}
	if _, err := Formats()[0].Write(&out, nil, Options{Direction: "up"}); err == nil {
		t.Error("a made-up direction was taken")
	}
}
