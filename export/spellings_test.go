package export

import (
	"slices"
	"testing"

	"github.com/suoxie/suoxie/store"
)

func TestAQueryInEitherScriptFindsTheCorpussSpellings(t *testing.T) {
	for pair, want := range map[string][]string{
		"醫管局 醫院管理局": {"医管局 => 医管局, 醫管局, 醫院管理局", "醫管局 => 醫管局, 醫院管理局"},
		"卫生部 卫生行政部": {"卫生部 => 卫生部, 卫生行政部", "衛生部 => 衛生部, 卫生行政部, 卫生部", "衞生部 => 衞生部, 卫生行政部, 卫生部"},
		"北大 北京大学":   {"北大 => 北大, 北京大学"},
	} {
		out, report := write(t, "solr", listed(t, pair), Options{Script: BothScripts})
		expect(t, lines(out), want...)
		if len(report.LeftOut) > 0 {
			t.Errorf("left out %v", report.LeftOut)
		}
	}
}

func TestTheFullFormDecidesAnAbbreviationsTraditionalCharacters(t *testing.T) {
	out, _ := write(t, "solr", listed(t, "发协 理发协会"), Options{Script: BothScripts})
	if !slices.Contains(lines(out), "髮協 => 髮協, 发协, 理发协会") {
		t.Error(out)
	}
}

func TestAPairThatWasNeverCountedIsFoundInBothScripts(t *testing.T) {
	out, _ := write(t, "solr", []store.Row{row("财爷", "财政司司长")}, Options{Script: BothScripts})
	expect(t, lines(out), "財爺 => 財爺, 財政司司長, 财政司司长, 财爷", "财爷 => 财爷, 財政司司長, 財爺, 财政司司长")
}

func TestARareSpellingIsNoSynonymUnlessItIsARegularOne(t *testing.T) {
	rows := listed(t, "發文 發布文件\n台大 台灣大學")
	for i, r := range rows {
		rows[i].Short.Spellings = []string{r.Short.Text, map[string]string{"發文": "髮文", "台大": "臺大"}[r.Short.Text]}
		rows[i].Short.SpellingCounts = []int{300, 1}
	}
	out, report := write(t, "solr", rows, Options{})
	expect(t, lines(out), "台大 => 台大, 台灣大學, 臺大", "發文 => 發文, 發布文件", "臺大 => 臺大, 台大, 台灣大學")
	expect(t, leftOut(report, RareSpelling), "發文 => 髮文")
	_, report = write(t, "ik", rows, Options{})
	expect(t, leftOut(report, RareSpelling), "髮文")
}

func TestOnlyAnotherCharacterIsIrregular(t *testing.T) {
	for text, want := range map[string]bool{"來发": false, "\uF92D發": false, "來髮": true} {
		if isIrregular(text, []string{"来发", "來發"}) != want {
			t.Errorf("%q: want %t", text, want)
		}
	}
}

func TestIKGetsBothScriptsInLowerCase(t *testing.T) {
	out, _ := write(t, "ik", listed(t, "ＩＭＦ 货币基金"), Options{Script: BothScripts})
	expect(t, lines(out), "imf", "貨幣基金", "货币基金")
}
