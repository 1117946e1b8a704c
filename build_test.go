package suoxie_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/suoxie/suoxie"
	"github.com/suoxie/suoxie/corpus"
	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/store"
)

const (
	simplified  = "testdata/sample/simplified.jsonl"
	traditional = "testdata/sample/traditional.jsonl"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newPath(t *testing.T) string { return filepath.Join(t.TempDir(), "list.db") }

func open(t *testing.T, path string) *store.Store {
	list := must(store.Open(t.Context(), path))
	t.Cleanup(func() { list.Close() })
	return list
}

func pair(t *testing.T, path, short, full string) store.Row {
	t.Helper()
	row, _, err := open(t, path).Pair(t.Context(), short, full)
	if err != nil {
		t.Fatal(err)
	}
	return row
}

// news is articles in memory, each written as "DATE TEXT".
func news(articles ...string) suoxie.Input {
	var docs []corpus.Document
	for i, a := range articles {
		date, text, _ := strings.Cut(a, " ")
		docs = append(docs, corpus.Document{ID: fmt.Sprint(i), Date: date, Text: text})
	}
	return suoxie.Documents(miner.Documents(docs))
}

const (
	defining = "2023-01-05 记者从星澜科技研究院（以下简称“星研院”）获悉，新实验室已经建成。"
	using    = "2024-06-01 星研院今天开放参观，星澜科技研究院的院长到场讲话。"
	other    = "2024-07-01 星研院发布年度报告。"
)

func TestAnUpdateGivesWhatOneRunGives(t *testing.T) {
	t.Parallel()
	whole, path := must(suoxie.Build(t.Context(), newPath(t), suoxie.Files(simplified, traditional), suoxie.Options{})), newPath(t)
	must(suoxie.Build(t.Context(), path, suoxie.Files(simplified), suoxie.Options{}))
	updated := must(suoxie.Update(t.Context(), path, suoxie.Files(simplified, traditional), suoxie.Options{}))
	if updated.Articles != updated.Earlier || updated.Skipped != updated.Earlier || updated.Carried != 0 || len(whole.Listed) == 0 {
		t.Errorf("summary: %+v", updated)
	}
	for _, want := range whole.Listed {
		got := pair(t, path, want.Short.Key, want.Full.Key)
		if !got.Listed || got.Score != want.Score || got.BothDocs != want.BothDocs || !reflect.DeepEqual(got.Full.SpellingCounts, want.Full.SpellingCounts) {
			t.Errorf("got %+v\nwant %+v", got, want)
		}
	}
}

func TestAListWhoseArticlesWereNotKeptGrowsWithoutCountingTwice(t *testing.T) {
	t.Parallel()
	path := newPath(t)
	must(suoxie.Build(t.Context(), path, news(defining), suoxie.Options{KeepArticles: new(false)}))
	must(suoxie.Update(t.Context(), path, news(using), suoxie.Options{KeepArticles: new(true)}))
	s := must(suoxie.Update(t.Context(), path, news(using, other), suoxie.Options{}))
	r := pair(t, path, "星研院", "星澜科技研究院")
	if !r.Listed || r.Source != miner.Defined || r.Short.Docs != 3 || r.BothDocs != 2 || r.FirstSeen != "2023-01-05" || s.Carried != 1 {
		t.Errorf("%d carried, and %+v", s.Carried, r)
	}
	want := []store.Month{{Month: "2023-01", TotalDocs: 1, ShortDocs: 1, FullDocs: 1}, {Month: "2024-06", TotalDocs: 1, ShortDocs: 1, FullDocs: 1}, {Month: "2024-07", TotalDocs: 1, ShortDocs: 1}}
	if got := must(open(t, path).Usage(t.Context(), "星研院", "星澜科技研究院")); !slices.Equal(got, want) {
		t.Errorf("usage: got %v, want %v", got, want)
	}
}

func TestASettingThatCannotTakeEffectIsNotDroppedInSilence(t *testing.T) {
	t.Parallel()
	path, warnings := newPath(t), ""
	must(suoxie.Build(t.Context(), path, news(defining), suoxie.Options{KeepArticles: new(false)}))
	opts := suoxie.Options{MinScore: new(0.1), Warn: func(m string) { warnings += m }}
	if s := must(suoxie.Update(t.Context(), path, news(defining), opts)); !s.Unchanged || !strings.Contains(warnings, "--replace") {
		t.Errorf("warned %q, and gave %+v", warnings, s)
	}
}

func TestAPairKnownToBeWrongGoesEvenIfItsArticlesAreNotKept(t *testing.T) {
	t.Parallel()
	for _, added := range []string{using, "2024-07-01 今天天气很好。"} {
		path := newPath(t)
		must(suoxie.Build(t.Context(), path, news(defining), suoxie.Options{KeepArticles: new(false)}))
		wrong := []miner.KnownPair{{Short: "星研院", Full: "星瀾科技研究院", Wrong: true}}
		if s := must(suoxie.Update(t.Context(), path, news(added), suoxie.Options{Known: wrong})); len(s.Dropped) != 1 {
			t.Errorf("after %s: %+v", added, s)
		}
	}
}

func TestForgottenArticlesCostNoPair(t *testing.T) {
	t.Parallel()
	path := newPath(t)
	must(suoxie.Build(t.Context(), path, news(defining, using), suoxie.Options{}))
	must(suoxie.Update(t.Context(), path, news(using), suoxie.Options{KeepSince: time.Date(2024, 1, 1, 0, 0, 0, 0, time.Local)}))
	s := must(suoxie.Update(t.Context(), path, news(defining, other), suoxie.Options{}))
	if s.Earlier != 1 || s.Skipped != 1 || len(s.Dropped) > 0 || !pair(t, path, "星研院", "星澜科技研究院").Listed {
		t.Errorf("summary: %+v", s)
	}
}

func TestAnAcceptedPairIsCountedAtOnceAndAfterEveryRun(t *testing.T) {
	t.Parallel()
	path := newPath(t)
	must(suoxie.Build(t.Context(), path, news(defining, using, "2024-02-01 星研院就是星光學院，星光學院的學生住在校內。"), suoxie.Options{}))
	list := open(t, path)
	if err := errors.Join(
		list.Decide(t.Context(), store.Decision{Short: "星研院", Full: "星光学院", Verdict: store.Accepted}, store.Decision{Short: "乙廠", Full: "乙種工廠", Verdict: store.Accepted}),
		suoxie.CountAccepted(t.Context(), list)); err != nil {
		t.Fatal(err)
	}
	check := func(shortDocs int) {
		t.Helper()
		r, details := pair(t, path, "星研院", "星光学院"), must(list.Details(t.Context(), "星研院", "星光学院"))
		if r.Full.Text != "星光學院" || r.Short.Docs != shortDocs || r.Full.Docs != 1 || r.BothDocs != 1 || r.FirstSeen == "" || len(details.FullExamples) != 1 {
			t.Errorf("got %+v\n%+v", r, details)
		}
		if must(list.SenseModels(t.Context()))["星研院"] == nil || len(must(list.Uncounted(t.Context()))) > 0 {
			t.Error("there is no sense model, or a pair is left to count")
		}
		if unused := pair(t, path, "乙厂", "乙种工厂"); unused.Full.Text != "乙種工廠" {
			t.Errorf("a form that the corpus lacks lost its spelling: %+v", unused)
		}
	}
	check(3)
	must(suoxie.Update(t.Context(), path, news(other), suoxie.Options{}))
	check(4)
}

func TestArticlesThatCannotBeUsedAreNamedAndCostNoPair(t *testing.T) {
	t.Parallel()
	path, another := newPath(t), newPath(t)
	must(suoxie.Build(t.Context(), path, news(defining), suoxie.Options{}))
	must(suoxie.Build(t.Context(), another, news(using), suoxie.Options{}))
	articles, before := store.ArticlesPath(path), must(os.ReadFile(path))
	own := must(os.ReadFile(articles))
	flipped := slices.Clone(own)
	flipped[len(own)-20] ^= 1
	for name, c := range map[string]struct {
		content []byte
		want    error
	}{
		"another list's": {must(os.ReadFile(store.ArticlesPath(another))), store.ErrArticlesForeign},
		"cut off":        {own[:len(own)/2], store.ErrArticlesDamaged},
		"one bit":        {flipped, store.ErrArticlesDamaged},
		"text":           {[]byte(strings.Repeat(using, 9)), store.ErrArticlesDamaged},
	} {
		if err := os.WriteFile(articles, c.content, 0o600); err != nil {
			t.Fatal(err)
		}
		_, err := suoxie.Update(t.Context(), path, news(other), suoxie.Options{})
		if !errors.Is(err, c.want) || !bytes.Equal(before, must(os.ReadFile(path))) || !bytes.Equal(c.content, must(os.ReadFile(articles))) {
			t.Errorf("%s: got %v, want %v and no change", name, err, c.want)
		}
	}

	os.Remove(articles)
	var warnings string
	s := must(suoxie.Update(t.Context(), path, news(other), suoxie.Options{Warn: func(m string) { warnings += m }}))
	if r := pair(t, path, "星研院", "星澜科技研究院"); !strings.Contains(warnings, "missing") || !r.Listed || r.Short.Docs != 2 || s.ArticlesBytes == 0 {
		t.Errorf("warned %q, and left %+v", warnings, r)
	}
}

func TestAListTellsNothingOfItsMachineOrOfPeople(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "alice")
	input, words, path := filepath.Join(dir, "news", "a.txt"), filepath.Join(dir, "words.txt"), newPath(t)
	if err := errors.Join(os.MkdirAll(filepath.Dir(input), 0o700), os.WriteFile(words, []byte("星研院\n"), 0o600),
		os.WriteFile(input, []byte("请发信至bob@example.com联系星澜科技研究院（以下简称“星研院”）或拨打13812345678。"), 0o600)); err != nil {
		t.Fatal(err)
	}
	must(suoxie.Build(t.Context(), path, suoxie.Files(filepath.Dir(input)), suoxie.Options{UserDicts: []string{words}}))
	file := must(os.ReadFile(path))
	for text, want := range map[string]bool{"请发信至": true, "alice": false, "example.com": false, "812345678": false} {
		if bytes.Contains(file, []byte(text)) != want {
			t.Errorf("the list holds %q: %v", text, !want)
		}
	}
	for file, want := range map[string]bool{input: true, words: true, input + ".solr": false} {
		if must(open(t, path).HasInput(t.Context(), file)) != want {
			t.Errorf("%s is an input: %v", file, !want)
		}
	}

	must(suoxie.Update(t.Context(), path, suoxie.Files(input), suoxie.Options{Examples: new(0)}))
	if _, err := os.Stat(store.ArticlesPath(path)); err == nil || bytes.Contains(must(os.ReadFile(path)), []byte("请发信至")) {
		t.Error("an update with no examples and no new article left article text")
	}
}

func TestAResultSavedWithAnEmptyRunMakesASoundList(t *testing.T) {
	t.Parallel()
	path, input := newPath(t), must(corpus.Open([]string{simplified}, corpus.Options{}))
	result := must(must(miner.New(miner.DefaultOptions())).Mine(t.Context(), input.Documents(t.Context())))
	if err := store.Save(t.Context(), path, store.Create, result, store.Run{}); err != nil {
		t.Fatal(err)
	}
	list, best := open(t, path), result.Pairs[0]
	if len(must(list.Details(t.Context(), best.Short, best.Full)).ShortExamples) == 0 {
		t.Error("the examples are lost")
	}
	if err := store.Save(t.Context(), path, store.Update, result, store.Run{}); !errors.Is(err, store.ErrOverlap) {
		t.Errorf("saving the same articles again: got %v, want ErrOverlap", err)
	}
	must(suoxie.Update(t.Context(), path, news(defining), suoxie.Options{}))
	if last := must(list.LastRun(t.Context())); last.MinScore != miner.DefaultMinScore || last.Examples == 0 {
		t.Errorf("the next update ran with %+v", last)
	}
}

func TestUsesAreFoundInAnyScriptButNotInsideLatinWordsOrEachOther(t *testing.T) {
	doc := corpus.Document{Title: "清華與ＷＨＯ", Text: "他說 whole 不算。清华大学与who合作！"}
	var got []string
	for e := range suoxie.Uses(doc, "清华", "清華大學", "WHO") {
		got = append(got, e.Sentence[:e.Start]+"["+e.Sentence[e.Start:e.End]+"]"+e.Sentence[e.End:])
	}
	if want := []string{"[清華]與ＷＨＯ", "清華與[ＷＨＯ]", "[清华大学]与who合作！", "清华大学与[who]合作！"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
