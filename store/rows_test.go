package store_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/suoxie/suoxie/internal/listtest"
	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/store"
)

func TestAResultComesBackAsItWasSaved(t *testing.T) {
	r := result(t, `
		環保 環境保護 score=0.75 kind=term docs=30,12,2 date=2024-05-01
		环保 环境保卫 score=0.1 stopped=low-score`)
	r.Pairs[0].Pattern = "[环]境/[保]护"
	r.Pairs[0].Evidence = []miner.Evidence{{Feature: "b", Value: 1, Weight: 2}, {Feature: "a", Value: 3, Weight: -1}}
	r.Forms["环保"].TextDocs = 44
	r.Forms["环保"].Examples = append(r.Forms["环保"].Examples, miner.Example{Sentence: "環保。", End: 6, Category: "社會"})
	r.SenseModels = map[string][]byte{"环保": {0, 1, 2}}
	run := store.Run{Method: "evidence", MinScore: 0.5, Examples: 2, Inputs: []string{"news"}, Settings: map[string]string{"min-score": "0.5", "workers": "2"}, UserDict: "環保 3 n\n"}
	path := newPath(t)
	must(t, store.Save(t.Context(), path, store.Create, r, run))
	list := open(t, path)

	want := []store.Row{{
		Short: store.Form{Text: "環保", Key: "环保", Spellings: []string{"環保", "环保"}, SpellingCounts: []int{30, 5}, Docs: 30, TextDocs: 44},
		Full:  store.Form{Text: "環境保護", Key: "环境保护", Spellings: []string{"環境保護"}, SpellingCounts: []int{12}, Docs: 12, TextDocs: 12},
		Score: 0.75, MinedScore: 0.75, Kind: miner.Term, Source: miner.Inferred, BothDocs: 2, Pattern: "[环]境/[保]护",
		Sense: "環境保護", SenseKey: "环境保护", Review: store.Unreviewed, FirstSeen: "2024-05-01", LastSeen: "2024-05-01",
		New: true, AddedDocs: 38, Gain: 9.5, Listed: true,
	}}
	if got := rows(t, list, store.Filter{}); !reflect.DeepEqual(got, want) {
		t.Errorf("rows:\n got %+v\nwant %+v", got, want)
	}
	d, err := list.Details(t.Context(), "環保", "环境保护")
	must(t, err)
	if !slices.Equal(d.Evidence, r.Pairs[0].Evidence) || !slices.Equal(d.ShortExamples, r.Forms["环保"].Examples) {
		t.Errorf("details: %+v", d)
	}
	wantPairs(t, d.Rivals, "環保=环境保卫")
	models, err := list.SenseModels(t.Context())
	must(t, err)
	if !reflect.DeepEqual(models, r.SenseModels) {
		t.Errorf("sense models: %v", models)
	}
	last, err := list.LastRun(t.Context())
	must(t, err)
	run.ID, run.Mode, run.Articles, run.Started, run.Finished = 1, store.Create, r.Articles, last.Started, last.Finished
	if !reflect.DeepEqual(last, run) || last.Started.IsZero() {
		t.Errorf("run: got %+v, want %+v", last, run)
	}
}

func TestFiltersAndOrders(t *testing.T) {
	list := listtest.Open(t, `
		北大 北京大学 score=0.99 docs=50,40,30
		环保 环境保护 score=0.8 kind=term docs=300,50,20
		IMF 国际货币基金组织 score=0.9 source=defined docs=4,3,2
		中行 中国人民银行 score=0.6
		工人 工作人员 score=0.2 stopped=low-score`)
	decide(t, list, store.Rejected, "中行", "中国人民银行")
	decide(t, list, store.Accepted, "沪", "上海")
	for want, filter := range map[string]store.Filter{
		"沪=上海 北大=北京大学 IMF=国际货币基金组织 环保=环境保护": {},
		"环保=环境保护 北大=北京大学 IMF=国际货币基金组织 沪=上海": {Order: store.ByGain},
		"IMF=国际货币基金组织 北大=北京大学":              {Order: store.ByAbbreviation, Limit: 2},
		"沪=上海 北大=北京大学":                      {MinScore: 0.95},
		"沪=上海 环保=环境保护":                      {MinDocs: 100},
		"北大=北京大学 IMF=国际货币基金组织":              {Kind: miner.Name},
		"IMF=国际货币基金组织":                      {Source: miner.Defined},
		"中行=中国人民银行":                         {Review: store.Rejected},
		"环保=环境保护 北大=北京大学 工人=工作人员":           {Review: store.Unreviewed, Unlisted: true, Order: store.ByDocs, MinDocs: 5},
	} {
		wantPairs(t, rows(t, list, filter), want)
	}
}

func BenchmarkSave20000(b *testing.B) {
	r, path := result(b, manyPairs(20000)), newPath(b)
	for b.Loop() {
		must(b, store.Save(b.Context(), path, store.Replace, r, listtest.Run()))
	}
}

func BenchmarkRows20000(b *testing.B) {
	list := listtest.Open(b, manyPairs(20000))
	for b.Loop() {
		rows(b, list, store.Filter{})
	}
}

func BenchmarkLookup(b *testing.B) {
	list := listtest.Open(b, manyPairs(20000))
	for b.Loop() {
		_, err := list.Lookup(b.Context(), "甲77")
		must(b, err)
	}
}
