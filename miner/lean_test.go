package miner

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/suoxie/suoxie/miner/internal/candidate"
	"github.com/suoxie/suoxie/miner/internal/evidence"
	"github.com/suoxie/suoxie/miner/internal/term"
	"github.com/suoxie/suoxie/miner/internal/text"
)

func TestScoresLeanTowardsTheMainSensesOfCommonSalientAbbreviations(t *testing.T) {
	cases := []struct {
		name, full        string
		short, docs, both uint32
		right, salient    float64
		listed            bool
	}{
		{"common and salient", "中国人民大学", 1, 300, 90, 0.87, 0.9, true},
		{"its only full form", "", 6, 300, 0, 0.6, 0.9, true},
		{"its second wording", "人民大学", 1, 300, 90, 0.7, 0.9, false},
		{"another common sense", "人民代表大会", 1, 300, 120, 0.7, 0.9, true},
		{"a rare sense", "人民大会堂", 1, 300, 1, 0.7, 0.9, false},
		{"a plain word", "", 2, 300, 0, 0.7, 0.02, false},
		{"rare", "", 3, 2, 0, 0.7, 0.9, false},
		{"likelier wrong than right", "", 4, 900, 0, 0.49, 1, false},
		{"plain and rare, but sure", "", 5, 2, 0, 0.97, 0.02, true},
	}
	inferred := make([]evidence.Evidence, len(cases))
	for i, c := range cases {
		e := &inferred[i]
		e.Short, e.ShortForm, e.Score, e.Salience = c.short, &term.Form{Text: "人大", Use: term.Use{Docs: c.docs, Count: c.docs}}, c.right, c.salient
		e.FullForm, e.Meeting = &term.Form{Text: c.full}, &candidate.Meeting{Both: c.both}
	}
	words := &text.Vocabulary{Articles: 10000, Tokens: 5e6}
	plain := leaningScores(inferred, words, 0)
	for i, score := range leaningScores(inferred, words, defaultLean) {
		if c := cases[i]; score >= DefaultMinScore != c.listed || plain[i] != c.right {
			t.Errorf("%s: scores %.3f, and %.3f by a model with no lean", c.name, score, plain[i])
		}
	}
}

func TestLeaningKeepsTheOrderAndMakesNoPairSeemSure(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := rapid.Float64Range(0, 0.99).Draw(t, "probability")
		factor := rapid.Float64Range(0.5, defaultLean+1).Draw(t, "factor")
		if score := leaned(p, factor); score > leaned(p+0.01, factor) || score > max(p+1e-9, 0.92) {
			t.Fatalf("scores %v", score)
		}
	})
}
