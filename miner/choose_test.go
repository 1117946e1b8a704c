package miner

import (
	"context"
	"slices"
	"testing"

	"github.com/suoxie/suoxie/corpus"
	"github.com/suoxie/suoxie/miner/internal/measure"
)

// Every stage is made sure of every pair, so that only the rules decide.
func TestRulesStopLikelyPairsThatWouldMisleadASearch(t *testing.T) {
	for _, c := range []struct {
		short, full, stoppedBy string
		others                 []corpus.Document
	}{
		{"重大", "重庆大学", "another-word", nil},
		{"重大", "重庆大学", "", articles("重庆大学，重大", 10)},
		{"联想", "联想集团", "", articles("联想集团，联想", 2)},
		{"山大", "山东大学", "", nil},
		{"台中", "台湾和中国", "another-word", articles("台中市", 10)},
		{"台中", "台湾和中国", "", nil},
		{"港大", "香港科技大学", "inserted-word", slices.Concat(articles("香港大学，港大", 20), articles("香港科技大学，港大", 2))},
		{"证监会", "中国证券监督管理委员会", "", slices.Concat(articles("中国证监会，证监会", 20), articles("中国证券监督管理委员会，证监会", 2))},
	} {
		m := newMiner(t, nil)
		prepared, err := m.Prepare(t.Context(), Documents(slices.Concat(articles(c.short, 40), articles(c.full, 5), c.others)))
		if err != nil {
			t.Fatal(err)
		}
		result, err := m.mine(t.Context(), prepared, builtIn(t), func(_ context.Context, s *measure.Sheet) ([]float64, error) {
			return slices.Repeat([]float64{0.99}, s.Rows), nil
		})
		if prepared.Close(); err != nil {
			t.Fatal(err)
		}
		if p, found := find(slices.Concat(result.Pairs, result.NearMisses), c.short, c.full); !found || p.StoppedBy != c.stoppedBy {
			t.Errorf("%s = %s: found %t, stopped by %q, want %q", c.short, c.full, found, p.StoppedBy, c.stoppedBy)
		}
	}
}
