package decisionfile

import (
	"bytes"
	"io"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/suoxie/suoxie/export"
	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/store"
)

var noon = time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)

func TestEveryFormatReadsBackAsItWasWritten(t *testing.T) {
	want := []store.Decision{
		{Short: "環保", Full: "環境保護", Verdict: store.Accepted, Kind: miner.Term, Note: `a "b", c; d`, Time: noon},
		{Short: "=甲", Full: "+甲方", Verdict: store.Rejected, Kind: miner.Name, Note: "'@home", Time: noon},
		{Short: "台大", Full: "臺灣大學", Verdict: store.Accepted, Kind: miner.Name, Spelled: true, Time: noon},
		{Short: "今年", Verdict: store.Rejected, Time: noon},
	}
	for name, write := range map[string]func(export.Table, io.Writer) error{
		"csv": export.Table.WriteCSV, "tsv": export.Table.WriteTSV, "json": export.Table.WriteJSON,
	} {
		var file bytes.Buffer
		if err := write(Table(want), &file); err != nil {
			t.Fatal(err)
		}
		if got, err := Read(&file, "decisions."+name); err != nil || !reflect.DeepEqual(got.Decisions, want) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestTimesAsSpreadsheetsSaveThem(t *testing.T) {
	for _, text := range []string{"2026-03-01T12:00:00Z", "2026-03-01 20:00:00+0800", "2026/3/1 12:00", "2026-03-01t12:00:00.000z"} {
		if got, err := parseTime(text); err != nil || !got.Equal(noon) {
			t.Errorf("%s: got %v, %v", text, got, err)
		}
	}
	if _, err := parseTime("01/03/2026"); err == nil {
		t.Error("guessed the order of day and month")
	}
}

func TestOfTwoRowsOnAPairTheLaterCounts(t *testing.T) {
	const header = "abbreviation,full_form,decision,decided_at\n"
	got, err := Read(strings.NewReader(header+"環保,環境保護,rejected,2026-03-02\n环保,环境保护,accepted,2026-03-01\n"), "d.csv")
	if err != nil || len(got.Decisions) != 1 || got.Decisions[0].Verdict != store.Rejected {
		t.Errorf("got %v, %v", got, err)
	}
	_, err = Read(strings.NewReader(header+"環保,環境保護,rejected,\n环保,环境保护,accepted,\n"), "d.csv")
	if err == nil || !strings.Contains(err.Error(), "d.csv:3: 环保 = 环境保护 is accepted here but rejected on line 2") {
		t.Errorf("with no times: got %v", err)
	}
}

// summary gives what Read makes of a text as "SHORT=FULL:VERDICT ...", or its error.
func summary(text, name string) string {
	file, err := Read(strings.NewReader(text), name)
	if err != nil {
		return err.Error()
	}
	var all []string
	for _, d := range file.Decisions {
		all = append(all, d.Short+"="+d.Full+":"+string(d.Verdict))
	}
	return strings.Join(all, " ")
}

func TestAQueueFilledInAsJSONIsRead(t *testing.T) {
	got := summary(`[{"card": 1, "abbreviation": "北大", "full_form": "北京大学", "decision": true, "short_examples": ["北大"]},
		{"abbreviation": "北大", "full_form": "北方大学", "decision": null},
		{"abbreviation": "今年", "full_form": "今明两年", "decision": "No abbreviation"}]`, "queue.json")
	if got != "北大=北京大学:accepted 今年=:rejected" {
		t.Errorf("got %s", got)
	}
}

func TestAMarkdownTableIsRead(t *testing.T) {
	const table = "| 简称 | 全称 | 决定 |\n|---|:--:|---|\n| 沪 | 上海 | 正确 |\n| 北大 | 北京大厦 | 錯誤 |\n"
	if got := summary(table, "answer.md"); got != "沪=上海:accepted 北大=北京大厦:rejected" {
		t.Errorf("got %s", got)
	}
}

func TestASynonymFileGivesOnlyItsAbbreviations(t *testing.T) {
	for rule, want := range map[string]string{
		"北京大学, 北大, 国立北京大学":               "北大=北京大学:accepted 北大=国立北京大学:accepted",
		"医管局 => 医管局, 醫管局, 醫院管理局":         "医管局=醫院管理局:accepted",
		"上交所 => 上交所, 上海证券交易所, 上证所":       "上交所=上海证券交易所:accepted",
		"国际货币基金组织 => imf":                "imf=国际货币基金组织:accepted",
		"央行, 中国人民银行\n番茄, 西红柿\napple, 苹果": "央行=中国人民银行:accepted",
		"大学 => 大学, 北京大学, 清华大学\n手机, 智能手机": "",
		"清华 => 清华; 清华大学":                 "",
		`{"北大": ["北京大学"]}`:               "北大=北京大学:accepted",
	} {
		if got := summary(rule+"\n", "synonyms.txt"); got != want {
			t.Errorf("%s: got %s", rule, got)
		}
	}
}

func TestAFaultyTableIsNeverTakenForSynonyms(t *testing.T) {
	for text, name := range map[string]string{
		"北大,北京大厦,rejected\n":                  "standard input",
		"北大,北方大学\n":                           "no-header.csv",
		"abbreviation,full_form\n北大,北方大学\n":   "d.txt",
		"term,expansion,ok\n北大,北京大厦,否\n甲,甲方,": "d.txt",
	} {
		if got := summary(text, name); !strings.Contains(got, "no column") {
			t.Errorf("%q: got %s", text, got)
		}
	}
}

func FuzzReadGivesOnlyValidDecisions(f *testing.F) {
	f.Add("abbreviation,full_form,decision\n北大,北京大学,yes\n")
	f.Add(`[{"abbreviation": "北大", "full_form": "北京大学", "decision": "no", "decided_at": "2026/1/2"}]`)
	f.Fuzz(func(t *testing.T, text string) {
		file, _ := Read(strings.NewReader(text), "fuzz")
		for _, d := range file.Decisions {
			if err := d.Validate(); err != nil || d.Verdict == store.Unreviewed {
				t.Errorf("%+v: %v", d, err)
			}
		}
	})
}
