//go:build integration

package paper_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/suoxie/suoxie/corpus"
	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/miner/paper"
	"github.com/suoxie/suoxie/segment"
)

func TestNoRowFromRealNewsBreaksARule(t *testing.T) {
	input, err := corpus.Open([]string{"../../../shared/data/news/taiwan"}, corpus.Options{})
	if err != nil {
		t.Fatal(err)
	}
	m, err := miner.New(miner.DefaultOptions())
	if err != nil {
		t.Fatal(err)
	}
	prepared, err := m.Prepare(t.Context(), input.Documents(t.Context()))
	if err != nil {
		t.Fatal(err)
	}
	defer prepared.Close()
	dictionary, err := segment.New(segment.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer dictionary.Close()
	unknown := func(word string) bool { return dictionary.Frequency(word) == 0 || dictionary.Tag(word) == "nrt" }

	for _, direction := range []paper.Direction{paper.Expand, paper.Abbreviate} {
		opts := paper.DefaultOptions()
		opts.Direction = direction
		result, err := paper.Mine(t.Context(), prepared, opts)
		if err != nil {
			t.Fatal(err)
		}
		if len(result.Pairs) < 200 {
			t.Errorf("%s: only %d rows", direction, len(result.Pairs))
		}
		t.Logf("%s: %d rows", direction, len(result.Pairs))
		answered := map[string]bool{}
		for _, p := range result.Pairs {
			short, full := []rune(p.Short), []rune(p.Full)
			given := map[paper.Direction]string{paper.Expand: p.Short, paper.Abbreviate: p.Full}[direction]
			for rule, broken := range map[string]bool{
				"length":       len(short) < 2 || len(short) > 5 || len(full) < 4 || len(short) > 3 && len(full) < 5,
				"LCS":          lcs(short, full) != len(short),
				"consecutive":  strings.Contains(p.Full, p.Short),
				"one-shorter":  len(full)-len(short) < 2,
				"odd-length":   len(short) == 2 && slices.Contains([]int{5, 7, 9}, len(full)),
				"unknown-word": unknown(p.Short) || unknown(p.Full),
				"one row each": answered[given],
			} {
				if broken {
					t.Errorf("%s: %s=%s breaks the rule %q", direction, p.Short, p.Full, rule)
				}
			}
			answered[given] = true
		}
	}
}
