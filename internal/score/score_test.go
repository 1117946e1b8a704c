package score_test

import (
	"bytes"
	"fmt"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/suoxie/suoxie/corpus"
	"github.com/suoxie/suoxie/internal/score"
)

func judgedList() ([]score.Row, score.Labels) {
	var rows []score.Row
	labels := score.Labels{}
	for _, r := range []struct {
		short, full string
		score       float64
		kind, label score.Label
	}{
		{"人大", "人民代表大会", 1, score.Name, score.Name},
		{"人大", "中国人民大学", 0.9, score.Name, score.Name},
		{"环保", "环境保护", 0.9, score.Name, score.Term},
		{"IMF", "国际货币基金组织", 0.9, score.Name, score.Name},
		{"省府", "吉林省人民政府", 0.65, score.Name, score.Edge},
		{"学术", "科学技术", 0.6, score.Term, score.Wrong},
		{"B超", "B型超声", 0.55, score.Term, score.Unjudged},
	} {
		pair := score.NewPair(r.short, r.full)
		rows = append(rows, score.Row{Pair: pair, Score: r.score, Kind: r.kind})
		labels[pair] = r.label
	}
	return rows, labels
}

func TestAListIsScoredByItsRowsAndDistinctAbbreviations(t *testing.T) {
	rows, labels := judgedList()
	got := score.List(rows, labels, score.Sample{})
	for i := range got.Bands {
		got.Bands[i].MeanScore = math.Round(got.Bands[i].MeanScore*1000) / 1000
	}
	want := score.Report{
		All:   score.Part{Rows: 6, Precision: score.Share{Right: 3, Unjudged: 1, Total: 6}, Yield: 2, MaxYield: 3},
		Names: score.Part{Rows: 4, Precision: score.Share{Right: 3, Total: 4}, Yield: 2, MaxYield: 2},
		Latin: score.Part{Rows: 1, Precision: score.Share{Right: 1, Total: 1}, Yield: 1, MaxYield: 1},
		Kind:  score.Share{Right: 2, Total: 3},
		Bands: []score.Band{
			{Low: 0.5, High: 0.6, MeanScore: 0.55, Precision: score.Share{Unjudged: 1, Total: 1}},
			{Low: 0.6, High: 0.7, MeanScore: 0.625, Precision: score.Share{Total: 2}},
			{Low: 0.9, High: 1, MeanScore: 0.933, Precision: score.Share{Right: 3, Total: 3}},
		},
		Unjudged: rows[6:],
	}
	want.Common = want.All
	if !reflect.DeepEqual(got, want) {
		t.Errorf("\n got %#v\nwant %#v", got, want)
	}
}

func TestTheCurveNeverCutsBetweenEqualScores(t *testing.T) {
	curve := score.Sample{}.Curve(judgedList())
	if want := (score.Point{MinScore: 0.9, Precision: score.Share{Right: 3, Total: 3}, Yield: 2}); len(curve) != 5 || curve[1] != want {
		t.Errorf("got %+v", curve)
	}
}

func TestASampledCurveEndsAtTheReportedFigures(t *testing.T) {
	rows, labels := judgedList()
	sample := score.Sample{Size: 3}
	curve, all := sample.Curve(rows, labels), score.List(rows, labels, sample).All
	if last := curve[len(curve)-1]; last.Precision != all.Precision || last.Yield != all.Yield {
		t.Errorf("the curve ends at %+v, the report says %+v", last, all)
	}
}

func TestIntervalsAreWilsonsAndUnjudgedRowsWidenThem(t *testing.T) {
	for share, want := range map[score.Share][2]float64{
		{Right: 81, Total: 263}:                {0.2553, 0.3662},
		{Right: 0, Total: 20}:                  {0, 0.1611},
		{Right: 15, Unjudged: 133, Total: 148}: {0.0624, 1},
		{}:                                     {0, 1},
	} {
		if low, high := share.Interval(); math.Abs(low-want[0])+math.Abs(high-want[1]) > 2e-4 {
			t.Errorf("%#v: got %v to %v, want %v", share, low, high, want)
		}
	}
}

func TestASampleDependsOnlyOnThePairsAndTheSeed(t *testing.T) {
	var rows []score.Row
	for i := range 100 {
		rows = append(rows, score.Row{Pair: score.NewPair("甲", fmt.Sprint(i))})
	}
	sample := score.Sample{Size: 10}
	drawn := sample.Draw(rows)
	slices.Reverse(rows)
	rows = slices.DeleteFunc(rows, func(r score.Row) bool { return r == drawn[0] })
	if again := sample.Draw(rows); len(again) != 10 || !slices.Equal(again[:9], drawn[1:]) {
		t.Errorf("drew %v, then %v", drawn, again)
	}
	if slices.Equal(score.Sample{Size: 10, Seed: 1}.Draw(rows), sample.Draw(rows)) {
		t.Error("another seed drew the same rows")
	}
	if report := score.List(rows, nil, sample); report.All.Rows != 99 || !slices.Equal(report.Unjudged, sample.Draw(rows)) {
		t.Errorf("got %+v", report)
	}
}

func table(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "pairs.tsv")
	if err := os.WriteFile(path, []byte(strings.ReplaceAll(text, " ", "\t")), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestLabelsAreFoldedAndALaterFileOverrules(t *testing.T) {
	got, err := score.ReadLabels(
		table(t, "abbreviation full_form label\n环保 环境保护 wrong\n北大 北京大学 name\n"),
		table(t, "Label note Full_Form abbreviation\r\nTerm x 環境保護 環保\r\n x 北京大學 北大\r\n"))
	want := score.Labels{{"环保", "环境保护"}: score.Term, {"北大", "北京大学"}: score.Name}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestOnlyTheHighestGradeIsSalient(t *testing.T) {
	const header = "abbreviation full_form label Salience\n"
	got, err := score.ReadSalience(
		table(t, header+"環保 環境保護 term 2\n油价 石油价格 term 1\n工人 工作人员 wrong \n"),
		table(t, "abbreviation full_form label\n环保 环境保护 term\n"))
	if want := (map[score.Pair]bool{{"环保", "环境保护"}: true, {"油价", "石油价格"}: false}); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
	if _, err := score.ReadSalience(table(t, header+"环保 环境保护 term high\n")); err == nil || !strings.Contains(err.Error(), `:2: the salience "high"`) {
		t.Errorf("got %v", err)
	}
}

func TestBadLabelsAreRefusedWithTheirLine(t *testing.T) {
	for rows, want := range map[string]string{
		"环保 环境保护 yes\n": `:2: the label "yes"`,
		"环保  term\n":    ":2: a pair needs both",
		"环保 环境保护 term\n環保 環境保護 wrong\n": "wrong here and term on line 2",
	} {
		if _, err := score.ReadLabels(table(t, "abbreviation full_form label\n"+rows)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestRecallCountsOnlyPairsWhoseTwoFormsOccur(t *testing.T) {
	published, err := score.ReadPublished(table(t, "abbreviation full_form\n环保 环境保护\n環保 環境保護\n北大 北京大学\n清华 清华大学\n民调 民意调查\n"))
	if err != nil {
		t.Fatal(err)
	}
	occurring, err := score.Occurring(func(yield func(corpus.Document, error) bool) {
		_ = yield(corpus.Document{Title: "北大談環保", Text: "清華大學的民調"}, nil) &&
			yield(corpus.Document{Text: "北京大学重视环境保护"}, nil)
	}, published)
	if err != nil {
		t.Fatal(err)
	}
	rows, _ := judgedList()
	if got := score.Recall(rows, published, occurring); got != (score.Share{Right: 1, Total: 2}) {
		t.Errorf("got %#v of %v", got, occurring)
	}
}

func TestPlotsAreDrawnInBothFormatsEvenForAnEmptyList(t *testing.T) {
	rows, labels := judgedList()
	full := score.Series{Name: "a<b", Curve: score.Sample{}.Curve(rows, labels), Bands: score.List(rows, labels, score.Sample{}).Bands}
	var svg, picture bytes.Buffer
	if err := score.Plot(&svg, "svg", []score.Series{full}); err != nil || !strings.Contains(svg.String(), ">a&lt;b<") {
		t.Errorf("no escaped legend in the SVG: %v", err)
	}
	if err := score.Plot(&picture, "png", []score.Series{{Name: "empty"}}); err != nil {
		t.Fatal(err)
	}
	if _, err := png.Decode(&picture); err != nil {
		t.Error(err)
	}
}
