package export

import (
	"slices"
	"strings"
	"testing"

	"github.com/suoxie/suoxie/store"
)

func existing(t *testing.T, formatName, text string) *Existing {
	t.Helper()
	format, _ := FormatNamed(formatName)
	e, err := format.ReadExisting(strings.NewReader(text), "ours")
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func TestOnlyWhatTheExistingFileLacksIsWritten(t *testing.T) {
	rows := listed(t, `
		北大 北京大学
		IMF 国际货币基金组织
		上交所 上海证券交易所
		上证所 上海证券交易所
		人大 人民代表大会
		人大 中国人民大学
		中行 中国银行
		央视 中央电视台
		央视 中国中央电视台 sense=中央电视台`)
	ours := existing(t, "solr", "\uFEFF# 北大, 东北大学\r\n北京大学,北大\r\n\r\nimf => imf, 国际货币基金组织\r\n"+
		"上交所, 上海证券交易所\r\n人大, 人民代表大会\r\n中行, 中航\r\n央视 => 中央电视台")
	out, report := write(t, "solr", rows, Options{Existing: ours})
	expect(t, lines(out), "上交所 => 上交所, 上证所", "上证所 => 上证所, 上交所, 上海证券交易所")
	expect(t, leftOut(report, Present),
		"IMF => 国际货币基金组织", "上交所 => 上海证券交易所", "人大 => 人民代表大会", "北大 => 北京大学", "央视 => 中央电视台")
	expect(t, leftOut(report, Conflict),
		"中行 => 中国银行, against ours:7: 中行, 中航",
		"人大 => 中国人民大学, against ours:6: 人大, 人民代表大会",
		"央视 => 中国中央电视台, against ours:8: 央视 => 中央电视台")
	expect(t, ours.Warnings)
}

func TestAnExportLacksNothingOfItself(t *testing.T) {
	rows := listed(t, "上交所 上海证券交易所\n上证所 上海证券交易所\n人大 人民代表大会\n人大 中国人民大学\nIMF 国际货币基金组织 docs=10,5,5")
	for _, format := range Formats() {
		if format.Content == Pairs {
			continue
		}
		out, first := write(t, format.Name, rows, Options{Direction: Both, Script: BothScripts})
		_, second := write(t, format.Name, rows, Options{Direction: Both, Script: BothScripts, Existing: existing(t, format.Name, out)})
		if first.Written == 0 || second.Written != 0 || len(leftOut(second, Conflict)) != 0 {
			t.Errorf("%s: first %+v, then %+v", format.Name, first, second)
		}
	}
}

func TestAnAdditionDoesNotTakeTheIDOfTheRuleItAddsTo(t *testing.T) {
	first, _ := write(t, "elasticsearch", listed(t, "上交所 上海证券交易所"), Options{})
	second, _ := write(t, "elasticsearch", listed(t, "上交所 上海证券交易所\n上证所 上海证券交易所"),
		Options{Existing: existing(t, "elasticsearch", first)})
	var a, b elasticsearchSet
	decode(t, first, &a)
	decode(t, second, &b)
	if b.Rules[0].Synonyms != "上交所 => 上交所, 上证所" || a.Rules[0].ID == b.Rules[0].ID {
		t.Errorf("added %v to %v", b, a)
	}
}

func TestALineThatOnlyLooksLikeARuleGetsAWarning(t *testing.T) {
	ours := existing(t, "solr", "北大，北京大学\n中行\t中国银行\na, b\nc => c")
	expect(t, ours.Warnings,
		"ours:1: only an ASCII comma or => separates terms: 北大，北京大学",
		"ours:2: only an ASCII comma or => separates terms: 中行\t中国银行")
}

func TestOnlyAnotherSenseIsAConflict(t *testing.T) {
	for ours, want := range map[string]string{
		"海研院, Hailan Research Institute": "海研院 => 海研院, 海岚工业研究院",
		"海研院, ハイラン研究所":                   "海研院 => 海研院, 海岚工业研究院",
		"海研院, 海嵐工業研究院":                   "海研院 => 海研院, 海岚工业研究院",
		"海研院, 海岚研究院":                     "海研院 => 海研院, 海岚工业研究院",
		"海研院 => haiyanyuan":              "海研院 => 海岚工业研究院", // it stays replaced
		"海研院, 海洋研修学院":                    "",
		"海研院, 海洋研修学院, Ocean Institute":   "",
	} {
		out, report := write(t, "solr", listed(t, "海研院 海岚工业研究院"), Options{Existing: existing(t, "solr", ours)})
		if strings.TrimSpace(out) != want || (want == "") != (len(leftOut(report, Conflict)) == 1) {
			t.Errorf("beside %s: got %q and %v", ours, out, report.LeftOut)
		}
	}
}

func TestAConflictHoldsInBothScriptsButNotForAnAcceptedPair(t *testing.T) {
	rows, opts := listed(t, "医管局 医院管理局"), Options{Script: BothScripts, Existing: existing(t, "solr", "医管局 => 医保管控局")}
	out, _ := write(t, "solr", rows, opts)
	expect(t, lines(out))
	rows[0].Review = store.Accepted
	out, _ = write(t, "solr", rows, opts)
	expect(t, lines(out), "医管局 => 医院管理局", "醫管局 => 醫管局, 医管局, 医院管理局")
}

func TestAMergedFileHoldsAllOfBothInAnyFormat(t *testing.T) {
	rows := listed(t, "北大 北京大学\n上交所 上海证券交易所")
	const ours = "# ours\n土豆, 马铃薯\n北大, Peking University\na\\,b => a\\,b, c"
	for _, name := range []string{"solr", "elasticsearch", "meilisearch", "typesense"} {
		out, report := write(t, name, rows, Options{Existing: existing(t, name, ours), Merge: true})
		merged := existing(t, name, out)
		expect(t, slices.Concat(merged.targets("马铃薯"), merged.targets("北大"), merged.targets("a,b"), merged.targets("上交所")),
			"土豆", "peking university", "北京大学", "c", "上海证券交易所")
		if again, _ := write(t, name, rows, Options{Existing: merged, Merge: true}); report.Written != 2 || len(lines(again)) != len(lines(out)) {
			t.Errorf("%s: %d new rules in\n%s\nand then\n%s", name, report.Written, out, again)
		}
	}
}

func TestAMergeKeepsTheUsersCommentsIDsAndSettings(t *testing.T) {
	for name, c := range map[string]struct{ ours, want string }{
		"solr":          {"# ours\r\na,b", "# ours\na,b\n北大 => "},
		"jieba":         {"云计算 5 n", "云计算 5 n\n北京大学 "},
		"elasticsearch": {`{"count": 2, "synonyms_set": [{"id": "x", "synonyms": "a,b"}, {"id": "x", "synonyms": "c,d"}]}`, `{"id": "x", "synonyms": "a,b"},` + "\n" + `  {"id": "x-2", `},
		"typesense":     {`{"items": [{"id": "x", "synonyms": ["c++", "cpp"], "symbols_to_index": ["+"]}]}`, `{"id": "x", "symbols_to_index": ["+"], "synonyms": ["c++","cpp"]}`},
	} {
		if out, _ := write(t, name, listed(t, "北大 北京大学"), Options{Existing: existing(t, name, c.ours), Merge: true}); !strings.Contains(out, c.want) {
			t.Errorf("%s: no %q in\n%s", name, c.want, out)
		}
	}
}

func TestALineBreakInTheUsersTermStartsNoRule(t *testing.T) {
	out, _ := write(t, "solr", nil, Options{Existing: existing(t, "solr", `{"a\nb": ["#c => d"]}`), Merge: true})
	expect(t, lines(out), `a b => a b, \#c \=> d`)
}
