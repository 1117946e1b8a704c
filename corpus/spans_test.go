package corpus

import (
	"slices"
	"strings"
	"testing"
)

func TestAFieldFinderPointsAtTitlesAndTextsAlone(t *testing.T) {
	for line, want := range map[string][]string{
		"\uFEFF" + ` {"id": "北大", "x": NaN, "Headline": "甲\"\\", "正文": "\u5317\u5927"}` + "\r\n": {`"甲\"\\"`, `"\u5317\u5927"`},
		`{"body": [{"type": "p", "text": "甲"}, "乙"], "meta": {"title": "丙"}, "title": ""}`:       {`"甲"`, `"乙"`, `"丙"`},
		" \n": nil,
	} {
		var got []string
		for _, s := range must(NewFieldFinder(Options{}).Find([]byte(line))) {
			got = append(got, line[s.Start:s.End])
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q", line, got)
		}
	}
	f := NewFieldFinder(Options{TextFields: []string{"问", "答", "评"}})
	if got := must(f.Find([]byte(`{"问":"甲","答":"乙","text":"丙"}`))); !slices.Equal(got, []Span{{7, 12, false}, {19, 24, false}}) {
		t.Errorf("got %v", got)
	}
	if err := f.Check(); err == nil || !strings.HasPrefix(err.Error(), `no field "评"`) {
		t.Errorf("got %v", err)
	}
	if _, err := f.Find([]byte(`{"问":`)); err == nil || !strings.HasPrefix(err.Error(), "broken JSON") {
		t.Errorf("got %v", err)
	}
}

func TestJSONLinesAreKnownFromOneLine(t *testing.T) {
	for head, want := range map[string]bool{jsonLines: true, `{"text": "甲"}` + "\n": true, "{\n\"text\": \"甲\"}": false, "{简讯}北大": false, text1: false} {
		if IsJSONLines([]byte(head), "") != want {
			t.Errorf("%q: want %v", head, want)
		}
	}
}
