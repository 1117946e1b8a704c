package store_test

import (
	"errors"
	"testing"

	"github.com/suoxie/suoxie/internal/listtest"
	"github.com/suoxie/suoxie/store"
)

func TestAnUpdateAddsToTheList(t *testing.T) {
	list := listtest.Open(t, `
		北大 北京大学 score=0.99 docs=10,5,2 date=2023-01-05
		清华 清华大学 score=0.95 date=2023-02-01
		环保 环境保护 score=0.9`)
	listtest.Save(t, list.Path(), store.Update, `
		北大 北京大学 score=0.99 docs=7,3,1 date=2024-06-01
		浙大 浙江大学 score=0.98
		环保 环境保护 score=0.3 stopped=low-score`)

	wantPairs(t, rows(t, list, store.Filter{}), "北大=北京大学 浙大=浙江大学 清华=清华大学 环保=环境保护")
	wantPairs(t, rows(t, list, store.Filter{New: true}), "浙大=浙江大学")
	r := row(t, list, "北大", "北京大学")
	if r.Short.Docs != 17 || r.Full.Docs != 8 || r.BothDocs != 3 || r.FirstSeen != "2023-01-05" || r.LastSeen != "2024-06-01" {
		t.Errorf("the two runs do not add up: %+v", r)
	}
	if r := row(t, list, "清华", "清华大学"); r.LastSeen != "2023-02-01" || r.Score != 0.95 {
		t.Errorf("a pair that the update does not mention changed: %+v", r)
	}
}

func TestVariantsFromTwoRunsShareASense(t *testing.T) {
	list := listtest.Open(t, "证监会 证券监督管理委员会\n人大 人民代表大会")
	listtest.Save(t, list.Path(), store.Update, "证监会 中国证券监督管理委员会 score=0.99\n人大 中国人民大学 score=0.99")
	if r := row(t, list, "证监会", "中国证券监督管理委员会"); r.Ambiguous || row(t, list, "证监会", "证券监督管理委员会").Sense != r.Sense {
		t.Errorf("a variant became a sense: %+v", r)
	}
	if !row(t, list, "人大", "人民代表大会").Ambiguous {
		t.Error("a second sense did not make 人大 ambiguous")
	}
}

func TestAfterAReplacementOnlyAdditionsAreNew(t *testing.T) {
	list := listtest.Open(t, "北大 北京大学\n清华 清华大学\n浙大 浙江大学 stopped=low-score")
	listtest.Save(t, list.Path(), store.Replace, "北大 北京大学 score=0.99\n浙大 浙江大学")
	wantPairs(t, rows(t, list, store.Filter{}), "北大=北京大学 浙大=浙江大学")
	wantPairs(t, rows(t, list, store.Filter{New: true}), "浙大=浙江大学")
}

func TestTwoUpdatesCannotCountAnArticleTwice(t *testing.T) {
	path, run := newPath(t), listtest.Run()
	run.Fingerprints = []uint64{7, 1 << 63, 7}
	must(t, store.Save(t.Context(), path, store.Update, result(t, "北大 北京大学"), run))
	list := open(t, path)
	seen, err := list.Seen(t.Context())
	must(t, err)
	if !seen.Has(7) || !seen.Has(1<<63) || seen.Has(8) {
		t.Errorf("seen: %v", seen)
	}
	run.Fingerprints = []uint64{7, 8}
	if err := store.Save(t.Context(), path, store.Update, result(t, "清华 清华大学"), run); !errors.Is(err, store.ErrOverlap) {
		t.Errorf("got %v, want ErrOverlap", err)
	}
	wantPairs(t, rows(t, list, store.Filter{}), "北大=北京大学")
}
