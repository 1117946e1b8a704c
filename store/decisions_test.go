package store_test

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/suoxie/suoxie/internal/listtest"
	"github.com/suoxie/suoxie/store"
)

func TestDecisionsSettleSensesAndAmbiguity(t *testing.T) {
	list := listtest.Open(t, `
		人大 人民代表大会 score=0.8
		人大 全国人民代表大会 score=0.9 sense=人民代表大会
		人大 中国人民大学 score=0.7`)
	want := func(full, sense string, ambiguous bool) {
		t.Helper()
		if r := row(t, list, "人大", full); r.Sense != sense || r.Ambiguous != ambiguous {
			t.Errorf("%s has sense %s and ambiguous %v, want %s and %v", full, r.Sense, r.Ambiguous, sense, ambiguous)
		}
	}
	want("全国人民代表大会", "人民代表大会", true)
	decide(t, list, store.Accepted, "人大", "人民大學")
	want("人民大学", "中国人民大学", true)
	decide(t, list, store.Unreviewed, "人大", "人民大学")
	decide(t, list, store.Rejected, "人大", "中国人民大学")
	want("全国人民代表大会", "人民代表大会", false)
	decide(t, list, store.Rejected, "人大", "人民代表大会")
	want("全国人民代表大会", "全国人民代表大会", false)
	decide(t, list, store.Accepted, "人大", "人文大樓")
	want("人文大楼", "人文大樓", true)
}

func TestADecisionInAnotherLetterCaseFindsThePair(t *testing.T) {
	list := listtest.Open(t, "IMF 国际货币基金组织")
	decide(t, list, store.Rejected, "\ufeffimf ", "國際貨幣基金組織")
	wantPairs(t, rows(t, list, store.Filter{}), "")
}

func TestNamesThatOnlyLookAlikeAreTwoSenses(t *testing.T) {
	list := listtest.Open(t, "")
	decide(t, list, store.Accepted, "南师", "南京师范大学")
	decide(t, list, store.Accepted, "南师", "南宁师范大学")
	if !row(t, list, "南师", "南宁师范大学").Ambiguous {
		t.Error("two universities became one sense")
	}
}

func TestNoAbbreviationHoldsForLaterRunsAndSparesAcceptedPairs(t *testing.T) {
	list := listtest.Open(t, "CEO 首席执行官\n北大 北京大学")
	decide(t, list, store.Rejected, "ceo", "")
	listtest.Save(t, list.Path(), store.Replace, "CEO 行政总裁\nCEO 执行长")
	wantPairs(t, rows(t, list, store.Filter{}), "")
	decide(t, list, store.Accepted, "CEO", "执行长")
	wantPairs(t, rows(t, list, store.Filter{}), "CEO=执行长")
	decide(t, list, store.Unreviewed, "CEO", "")
	wantPairs(t, rows(t, list, store.Filter{}), "CEO=执行长 CEO=行政总裁")
}

func TestReviseWritesOnlyOverWhatItsCallerSaw(t *testing.T) {
	list := listtest.Open(t, "人大 人民代表大会\n人大 中国人民大学")
	must(t, list.Decide(t.Context(), store.Decision{Short: "人大", Full: "中国人民大学", Verdict: store.Rejected, Note: "rare"}))
	if _, err := list.Revise(t.Context(), "人大", nil, nil); !errors.Is(err, store.ErrConflict) {
		t.Fatalf("over an unseen decision: %v", err)
	}
	seen, err := list.DecisionsOn(t.Context(), "人大")
	must(t, err)
	cleared, err := list.Revise(t.Context(), "人大", seen, nil)
	must(t, err)
	wantPairs(t, rows(t, list, store.Filter{Review: store.Rejected}), "")
	if restored, err := list.Revise(t.Context(), "人大", cleared, seen); err != nil || !reflect.DeepEqual(restored, seen) {
		t.Errorf("restored %v, %v, want %v", restored, err, seen)
	}
}

func BenchmarkImport(b *testing.B) {
	for _, size := range []struct{ shorts, fulls int }{{1, 1000}, {1, 10_000}, {5000, 1}, {50_000, 1}} {
		b.Run(fmt.Sprintf("%dx%d", size.shorts, size.fulls), func(b *testing.B) {
			var decisions []store.Decision
			for i := range size.shorts * size.fulls {
				decisions = append(decisions, store.Decision{
					Short: fmt.Sprint("甲", i/size.fulls), Full: fmt.Sprintf("第%d甲方单位", i), Verdict: store.Accepted,
				})
			}
			for b.Loop() {
				b.StopTimer()
				list := listtest.Open(b, "北大 北京大学")
				b.StartTimer()
				_, err := list.Import(b.Context(), decisions, false)
				must(b, err)
			}
		})
	}
}

func TestOneBadDecisionStopsThemAll(t *testing.T) {
	list := listtest.Open(t, "北大 北京大学")
	good := store.Decision{Short: "北大", Full: "北京大学", Verdict: store.Rejected}
	for _, full := range []string{" ", "北大", "北京\n大学", "北京\u202e大学", "北京\xff大学", strings.Repeat("大", store.MaxFormLength+1)} {
		if list.Decide(t.Context(), good, store.Decision{Short: "北大", Full: full, Verdict: store.Accepted}) == nil {
			t.Errorf("accepted %q", full)
		}
	}
	wantPairs(t, rows(t, list, store.Filter{}), "北大=北京大学")
}

func TestTheListIsWhatWasMinedOrAcceptedAndNotRejected(t *testing.T) {
	fulls := []string{"人民代表大会", "全国人民代表大会", "中国人民大学", "人民大学"}
	list := listtest.Open(t, "")
	mined, verdicts := map[string]bool{}, map[string]store.Verdict{}
	// One history runs through all the checks, since each write waits for the disk.
	rapid.Check(t, func(rt *rapid.T) {
		full := rapid.SampledFrom(fulls).Draw(rt, "full")
		switch step := rapid.SampledFrom([]string{"replace", "update", "accepted", "rejected", "unreviewed"}).Draw(rt, "step"); step {
		case "replace":
			clear(mined)
			fallthrough
		case "update":
			listtest.Save(t, list.Path(), store.Mode(step), "人大 "+full+" score=0.99")
			mined[full] = true
		default:
			decide(t, list, store.Verdict(step), "人大", full)
			verdicts[full] = store.Verdict(step)
		}

		want, got, senses := map[string]bool{}, map[string]bool{}, map[string]bool{}
		for _, f := range fulls {
			if verdicts[f] == store.Accepted || mined[f] && verdicts[f] != store.Rejected {
				want[f] = true
			}
		}
		listed := rows(t, list, store.Filter{})
		for _, r := range listed {
			got[r.Full.Key], senses[r.SenseKey] = true, true
		}
		if !maps.Equal(got, want) {
			rt.Fatalf("listed %v, want %v", got, want)
		}
		for _, r := range listed {
			if !got[r.SenseKey] || r.Ambiguous != (len(senses) > 1) {
				rt.Fatalf("senses %v do not fit %+v", senses, r)
			}
		}
	})
}
