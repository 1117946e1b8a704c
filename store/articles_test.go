package store_test

import (
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/suoxie/suoxie/corpus"
	"github.com/suoxie/suoxie/internal/listtest"
	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/store"
)

// prepareRun returns a run that keeps the documents, after those that the list at path has if it is an update.
func prepareRun(t testing.TB, path string, mode store.Mode, docs ...corpus.Document) store.Run {
	run := listtest.Run()
	run.Keeper = new(store.Keeper)
	t.Cleanup(run.Keeper.Close)
	if mode == store.Update {
		_, err := run.Keeper.Resume(t.Context(), open(t, path))
		must(t, err)
	}
	for _, doc := range docs {
		run.Keeper.Add(doc)
	}
	return run
}

func saveKeeping(t testing.TB, path string, mode store.Mode, pairs string, docs ...corpus.Document) {
	t.Helper()
	must(t, store.Save(t.Context(), path, mode, result(t, pairs), prepareRun(t, path, mode, docs...)))
}

func kept(t testing.TB, list *store.Store, forms ...string) (docs []corpus.Document) {
	t.Helper()
	for doc, err := range list.Articles(t.Context(), forms...) {
		must(t, err)
		docs = append(docs, doc)
	}
	return docs
}

func randomDocuments(n, length int) []corpus.Document {
	random := rand.New(rand.NewPCG(5, 6))
	text := func(length int) string {
		runes := make([]rune, random.IntN(length))
		for i := range runes {
			// More characters than two bytes can number, and both cases.
			runes[i] = []rune{0x4e00 + random.Int32N(20000), 0x20000 + random.Int32N(9000), 'A' + random.Int32N(58), '\n'}[random.IntN(4)]
		}
		return string(runes)
	}
	docs := make([]corpus.Document, n)
	for i := range docs {
		docs[i] = corpus.Document{ID: text(3), Title: text(9), Text: text(length), Category: text(2), Date: "2024-01-01"}
	}
	return docs
}

func TestKeptArticlesComeBackAsTheyWereAndAreFoundByAnySpelling(t *testing.T) {
	path, docs := newPath(t), randomDocuments(900, 2000)
	docs[700].Title = "中選會與Ｗｔｏ"
	saveKeeping(t, path, store.Create, "", docs[:800]...)
	saveKeeping(t, path, store.Update, "", docs[800:]...)
	list := open(t, path)
	if !slices.Equal(kept(t, list), docs) {
		t.Error("the articles differ")
	}
	for _, form := range []string{"中选会与WTO", "ab", string([]rune(docs[3].Text)[5:8])} {
		want := slices.DeleteFunc(slices.Clone(docs), func(d corpus.Document) bool {
			return !strings.Contains(strings.Map(store.Loosen, d.Title+"\x00"+d.Text), strings.Map(store.Loosen, form))
		})
		if got := kept(t, list, form, "没有这个词"); !slices.Equal(got, want) || len(want) == 0 {
			t.Errorf("%q: got %d articles, want %d", form, len(got), len(want))
		}
	}
	saveKeeping(t, path, store.Replace, "", docs[0])
	if size := len(readFile(t, store.ArticlesPath(path))); len(kept(t, list)) != 1 || size > 50_000 {
		t.Errorf("a replacement left %d bytes", size)
	}
}

func TestAListedPairStaysUntilAllItsArticlesSpeakClearlyAgainstIt(t *testing.T) {
	path := newPath(t)
	listtest.Save(t, path, store.Create, "港大 香港大学 docs=9,9,5\n工人 工作人员 docs=9,9,1")
	saveKeeping(t, path, store.Update, "北大 北京大学\n清华 清华大学\n环保 环境保护\n科研 科学研究\n交大 交通大学")
	saveKeeping(t, path, store.Update, `
		北大 北京大学 score=0.95 docs=20,10,4
		清华 清华大学 score=0.45 stopped=low-score
		环保 环境保护 score=0.1 stopped=low-score
		科研 科学研究 stopped=padded
		港大 香港大学 score=0.1 stopped=low-score docs=3,3,2
		工人 工作人员 score=0.1 stopped=low-score docs=30,30,2`)
	list := open(t, path)
	wantPairs(t, rows(t, list, store.Filter{}), "北大=北京大学 港大=香港大学 清华=清华大学")
	if whole, carried := row(t, list, "北大", "北京大学"), row(t, list, "港大", "香港大学"); whole.Short.Docs != 20 || whole.BothDocs != 4 || carried.Short.Docs != 12 || carried.BothDocs != 7 {
		t.Errorf("counts: %+v\n%+v", whole, carried)
	}
}

func TestOfTwoUpdatesAtOnceTheSecondIsRefused(t *testing.T) {
	path, docs := newPath(t), randomDocuments(3, 50)
	saveKeeping(t, path, store.Create, "北大 北京大学", docs[0])
	late := prepareRun(t, path, store.Update, docs[2])
	saveKeeping(t, path, store.Update, "北大 北京大学", docs[1])
	if err := store.Save(t.Context(), path, store.Update, result(t, ""), late); !errors.Is(err, store.ErrChanged) || !slices.Equal(kept(t, open(t, path)), docs[:2]) {
		t.Errorf("got %v, want ErrChanged and no change", err)
	}
}

func TestANewListSetsEveryEarlierOnesArticlesAside(t *testing.T) {
	path, docs := newPath(t), randomDocuments(3, 50)
	lists := []string{path + "1", path + "2", path}
	for i, moved := range lists {
		saveKeeping(t, path, store.Create, "", docs[i])
		must(t, os.Rename(path, moved))
	}
	must(t, os.Rename(path+".articles.old", store.ArticlesPath(lists[0])))
	must(t, os.Rename(path+".articles.old2", store.ArticlesPath(lists[1])))
	for i, list := range lists {
		if got := kept(t, open(t, list)); !slices.Equal(got, docs[i:i+1]) {
			t.Errorf("list %d has %v", i, got)
		}
	}
}

func TestARunLeavesTheArticlesAsPrivateAsTheList(t *testing.T) {
	path, docs := newPath(t), randomDocuments(2, 50)
	saveKeeping(t, path, store.Create, "", docs[0])
	must(t, os.Chmod(path, 0o600))
	saveKeeping(t, path, store.Update, "", docs[1])
	list, listErr := os.Stat(path)
	articles, err := os.Stat(store.ArticlesPath(path))
	must(t, errors.Join(listErr, err))
	if articles.Mode() != list.Mode() {
		t.Errorf("the list is %v, and its articles are %v", list.Mode(), articles.Mode())
	}
}

func TestDotDotBehindALinkMeansWhatItMeansToTheSystem(t *testing.T) {
	dir := t.TempDir()
	must(t, os.MkdirAll(filepath.Join(dir, "real", "sub"), 0o700))
	if os.Symlink(filepath.Join("real", "sub"), filepath.Join(dir, "link")) != nil || filepath.Separator != '/' {
		t.Skip("this system has no such links")
	}
	listtest.Save(t, filepath.Join(dir, "x.db"), store.Create, "清华 清华大学")
	saveKeeping(t, dir+"/link/../x.db", store.Create, "北大 北京大学", corpus.Document{Text: "北大"})
	t.Chdir(filepath.Join(dir, "link"))
	decide(t, open(t, "../x.db"), store.Accepted, "沪", "上海")
	wantPairs(t, rows(t, open(t, filepath.Join(dir, "x.db")), store.Filter{}), "清华=清华大学")
	meant := open(t, filepath.Join(dir, "real", "x.db"))
	wantPairs(t, rows(t, meant, store.Filter{}), "沪=上海 北大=北京大学")
	if len(kept(t, meant)) != 1 {
		t.Error("the articles are not beside the list")
	}
}

func TestPersonalDetailsAreMaskedAndOtherNumbersAreNot(t *testing.T) {
	for text, want := range map[string]string{
		"手机13812345678，或138-1234-5678":       "手机***，或***",
		"打１３８１２３４５６７８找他":                     "打***找他",
		"洽0912-345-678或(02)2345-6789":        "洽***或***",
		"請致電23456789或傳真：2345 6780":           "請致電***或傳真：***",
		"拨+86 10 6275 1234、010－62751234":     "拨***",
		"邮箱zhang.san@pku.edu.cn，li＠163.com。": "邮箱***，***。",
		"身份证11010119900307123X和A123456789":   "身份证***和***",
		"2019-2020年收入13812345元，@北大":          "",
		"2024-01-05的价格为3000-5000元，代码000001":  "",
		"约0.12345678和1381234567890":          "",
	} {
		if want == "" {
			want = text
		}
		e := store.Redact(miner.Example{Sentence: text + "北大" + text, Start: len(text), End: len(text + "北大")})
		if e.Sentence != want+"北大"+want || e.Sentence[e.Start:e.End] != "北大" {
			t.Errorf("got %+v, want %s", e, want)
		}
	}
}
