package corpus

import (
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func readParts(t *testing.T, c *Corpus, parts []Part) (docs []Document, err error) {
	reports := make([]PartReport, len(parts))
	for i, part := range parts {
		for d, err := range part.Documents(t.Context(), &reports[i]) {
			if err != nil {
				return nil, err
			}
			docs = append(docs, d)
		}
	}
	return docs, c.Join(reports)
}

func TestPartsReadElsewhereAddUpToTheCorpus(t *testing.T) {
	folder(t, "news/a.jsonl", jsonLines, "news/b.txt", text2, "news/c.csv", "稿\n"+title1, "news/.hidden", text1)
	c := must(Open([]string{"news"}, Options{TextField: "稿"}))
	var want []Document
	for d, err := range c.Documents(t.Context()) {
		want = append(want, must(d, err))
	}
	wantReport := c.Report()
	splits := [][]Part{must(c.Split(1)), must(c.Split(2)), must(c.Split(99))}
	t.Chdir(t.TempDir())
	for _, parts := range splits {
		got := must(readParts(t, c, parts))
		report := c.Report()
		slices.SortFunc(got, func(a, b Document) int { return strings.Compare(a.ID, b.ID) })
		slices.SortFunc(report.Inputs, func(a, b Input) int { return strings.Compare(a.Path, b.Path) })
		if len(got) != 4 || !slices.Equal(got, want) || !reflect.DeepEqual(report, wantReport) {
			t.Errorf("%d parts gave %v and %+v", len(parts), got, report)
		}
	}
}

func TestPartsRefuseAChangedFileAndAFieldThatNoneHas(t *testing.T) {
	folder(t, "a.jsonl", jsonLines, "b.txt", text2)
	c := must(Open([]string{"."}, Options{TitleField: "headlien"}))
	parts := must(c.Split(2))
	for _, step := range []struct {
		change func() error
		want   string
	}{
		{func() error { return nil }, `no field "headlien"`},
		{func() error { return os.Truncate("b.txt", 3) }, "now has 3"},
		{func() error { return os.Remove("a.jsonl") }, "a.jsonl: "},
	} {
		check(step.change())
		if _, err := readParts(t, c, parts); err == nil || !strings.Contains(err.Error(), step.want) {
			t.Errorf("got %v, want %q", err, step.want)
		}
	}
	if _, err := must(Open([]string{"-"}, Options{})).Split(2); err == nil {
		t.Error("standard input was split")
	}
}
