package export

import (
	"strings"
	"testing"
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
		out, first := write(t, format.Name, rows, Options{Direction: Both})
		_, second := write(t, format.Name, rows, Options{Direction: Both, Existing: existing(t, format.Name, out)})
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
	ours := existing(t, "solr", "北大，北京大学\n中行\t中国银行\n")
	expect(t, ours.Warnings,
		"ours:1: only an ASCII comma or => separates terms: 北大，北京大学",
		"ours:2: only an ASCII comma or => separates terms: 中行\t中国银行")
}

func TestABrokenExistingFileIsRefusedWithItsPlace(t *testing.T) {
	for text, want := range map[string]string{
		"a, b\na => b => c":  "ours:2: more than one =>",
		"a =>":               "ours:1: no term on one side",
		`{"北大": "北京大学"}`:     "ours: not the synonyms of",
		`{"synonyms_set": [`: "ours: not the synonyms of",
	} {
		if _, err := Formats()[0].ReadExisting(strings.NewReader(text), "ours"); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}
