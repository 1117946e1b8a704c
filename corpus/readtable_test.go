package corpus

import (
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/simplifiedchinese"
)

var pairColumns = []Column{
	{Names: []string{"abbreviation", "简称"}},
	{Names: []string{"full_form", "全称"}},
	{Names: []string{"judgement"}, Optional: true},
}

func TestReadTableGivesTheSameRowsHoweverSaved(t *testing.T) {
	rows := [][]string{{text2}, {"", ""}, {"Full Form", "note", "简称"}, {" 海洋研究院 ", "a, b; c", "海研院"}, {"", "", ""}, {"市政府", "", "市府"}}
	want := []Row{{4, []string{"海研院", "海洋研究院", ""}}, {6, []string{"市府", "市政府", ""}}}
	for name, content := range map[string]string{
		"comma":     "\uFEFF" + separated(',', rows),
		"semicolon": strings.ReplaceAll(separated(';', rows), "\n", "\r\n"),
		"GBK":       encode(simplifiedchinese.GBK, separated('\t', rows)),
		"xlsx":      workbook([][]string{{"说明"}}, rows),
	} {
		folder(t, name, content)
		if got, err := ReadTable(name, pairColumns...); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestReadTableNamesWhatIsWrong(t *testing.T) {
	_, err := ReadTableFrom(strings.NewReader("简称,名称\n甲,乙\n"), "a.csv", pairColumns...)
	wantError(t, err, `a.csv:1: no column "full_form" among 简称, 名称`, "full_form or 全称")
	_, err = ReadTableFrom(strings.NewReader("简称,全称\n甲,乙,丙\n"), "a.csv", pairColumns...)
	wantError(t, err, "a.csv:2: the row has 3 cells", "")
}
