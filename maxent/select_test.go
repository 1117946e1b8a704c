package maxent_test

import (
	"math"
	"slices"
	"testing"

	"github.com/suoxie/suoxie/maxent"
)

func selectFeatures(t *testing.T, events []maxent.Event, classes int, opts maxent.SelectOptions) (*maxent.Model, maxent.Selection) {
	t.Helper()
	m, selection, err := maxent.Select(t.Context(), events, classes, opts)
	if err != nil {
		t.Fatal(err)
	}
	return m, selection
}

func TestSelectionAddsTheWeightThatGainsMost(t *testing.T) {
	const classes = 3
	for seed := range uint64(3) {
		events := randomEvents(seed, 100, 6, classes)
		first, _ := selectFeatures(t, events, classes, maxent.SelectOptions{MaxFeatures: 1})
		_, selection := selectFeatures(t, events, classes, maxent.SelectOptions{MaxFeatures: 2})

		w := weights(first)
		base, _ := objective(events, classes, 1, w)
		best, bestGain := -1, 0.0
		for i := range w {
			if w[i] != 0 {
				continue
			}
			for w[i] = -2; w[i] < 2; w[i] += 0.02 {
				if value, _ := objective(events, classes, 1, w); value-base > bestGain {
					best, bestGain = i, value-base
				}
			}
			w[i] = 0
		}
		got := selection.Chosen[1]
		if int(got.Feature)*classes+got.Class != best || math.Abs(got.Gain-bestGain) > 0.01 {
			t.Errorf("chose %+v; a search finds weight %d with gain %v", got, best, bestGain)
		}
	}
}

func TestChosenWeightsAreOptimalAndTheRestZero(t *testing.T) {
	const classes = 3
	events := randomEvents(4, 300, 15, classes)
	m, selection := selectFeatures(t, events, classes, maxent.SelectOptions{Options: maxent.Options{Tolerance: 1e-6}, MinGain: 2})
	if n := len(selection.Chosen); n < 5 || n > 30 || !selection.Converged {
		t.Fatalf("chose %d weights; %v", n, selection.Report)
	}
	w := weights(m)
	_, gradient := objective(events, classes, 1, w)
	for i := range w {
		chosen := slices.ContainsFunc(selection.Chosen, func(c maxent.Choice) bool { return int(c.Feature)*classes+c.Class == i })
		if chosen && math.Abs(gradient[i]) > 1e-3 || !chosen && w[i] != 0 {
			t.Errorf("weight %d: chosen %v, value %v, gradient %v", i, chosen, w[i], gradient[i])
		}
	}
}

func TestSelectionPassesOverACopyOfAChosenFeature(t *testing.T) {
	events := []maxent.Event{
		{Features: []int32{0, 1}, Class: 0, Weight: 90}, {Features: []int32{0, 1}, Class: 1, Weight: 10},
		{Features: []int32{2}, Class: 0, Weight: 10}, {Features: []int32{2}, Class: 1, Weight: 30},
	}
	m, selection := selectFeatures(t, events, 2, maxent.SelectOptions{Options: maxent.Options{Variance: math.Inf(1)}})
	if c := selection.Chosen; len(c) != 2 || c[0].Feature != 0 || c[1].Feature != 2 {
		t.Errorf("chose %+v", c)
	}
	if p := m.Probabilities([]int32{0, 1}, nil)[0]; math.Abs(p-0.9) > 1e-3 {
		t.Errorf("p = %v, want 0.9", p)
	}
}
