package maxent_test

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize"
	"pgregory.net/rapid"

	"github.com/suoxie/suoxie/maxent"
)

// randomEvents have different feature counts and weights, and classes that the features partly predict.
func randomEvents(seed uint64, n, features, classes int) []maxent.Event {
	r := rand.New(rand.NewPCG(seed, 0))
	events := make([]maxent.Event, n)
	for i := range events {
		e := maxent.Event{Class: r.IntN(classes), Weight: float64(r.IntN(4)) / 2}
		for f := range features {
			if r.Float64() < 0.2 || f%classes == e.Class && r.Float64() < 0.2 {
				e.Features = append(e.Features, int32(f))
			}
		}
		events[i] = e
	}
	return events
}

// binnedEvents are like a pair model's: one bin from each of many correlated measures.
func binnedEvents(n, measures, bins int) []maxent.Event {
	r := rand.New(rand.NewPCG(1, 0))
	events := make([]maxent.Event, n)
	for i := range events {
		hidden := r.NormFloat64()
		if hidden+r.NormFloat64()/2 > 1 {
			events[i].Class = 1
		}
		for m := range measures {
			if r.IntN(50) > 0 {
				share := 1 / (1 + math.Exp(-hidden*float64(m%4)/3-r.NormFloat64()))
				events[i].Features = append(events[i].Features, int32(m*bins+int(share*float64(bins))))
			}
		}
	}
	return events
}

// objective computes the penalised log likelihood and its gradient from the definition.
func objective(events []maxent.Event, classes int, variance float64, w []float64) (float64, []float64) {
	value := -floats.Dot(w, w) / variance / 2
	gradient := floats.ScaleTo(make([]float64, len(w)), -1/variance, w)
	for _, e := range events {
		scores := make([]float64, classes)
		for _, f := range e.Features {
			floats.Add(scores, w[int(f)*classes:][:classes])
		}
		logZ, mass := floats.LogSumExp(scores), cmp.Or(e.Weight, 1)
		value += mass * (scores[e.Class] - logZ)
		for _, f := range e.Features {
			gradient[int(f)*classes+e.Class] += mass
			for class, s := range scores {
				gradient[int(f)*classes+class] -= mass * math.Exp(s-logZ)
			}
		}
	}
	return value, gradient
}

func weights(m *maxent.Model) []float64 {
	var w []float64
	for f := range int32(m.Features()) {
		for class := range m.Classes() {
			w = append(w, m.Weight(f, class))
		}
	}
	return w
}

func train(t testing.TB, events []maxent.Event, classes int, opts maxent.Options) (*maxent.Model, maxent.Report) {
	t.Helper()
	m, report, err := maxent.Train(t.Context(), events, classes, opts)
	if err != nil {
		t.Fatal(err)
	}
	return m, report
}

func TestTheLikelihoodNeverFalls(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		classes := rapid.IntRange(1, 4).Draw(rt, "classes")
		events := randomEvents(rapid.Uint64().Draw(rt, "seed"), rapid.IntRange(1, 40).Draw(rt, "events"), 8, classes)
		opts := maxent.Options{
			Variance: rapid.SampledFrom([]float64{0.01, 1, 100, math.Inf(1)}).Draw(rt, "variance"),
			Plain:    rapid.Bool().Draw(rt, "plain"),
		}
		before := math.Inf(-1)
		for opts.MaxIterations = 1; opts.MaxIterations <= 12; opts.MaxIterations++ {
			m, report := train(t, events, classes, opts)
			value, _ := objective(events, classes, opts.Variance, weights(m))
			if !(value >= before-1e-9) || math.Abs(value-report.Objective[report.Iterations]) > 1e-6 {
				rt.Fatalf("the objective went from %v to %v; %v", before, value, report)
			}
			if !report.Converged && report.Iterations < opts.MaxIterations {
				rt.Fatalf("no step raised the objective: %v", report)
			}
			before = value
		}
	})
}

func TestExpectationsMeetTheirConstraintsWithoutAPrior(t *testing.T) {
	events := randomEvents(1, 400, 6, 3)
	m, report := train(t, events, 3, maxent.Options{Variance: math.Inf(1), Tolerance: 1e-7})
	var observed, expected [6 * 3]float64
	for _, e := range events {
		for _, f := range e.Features {
			observed[int(f)*3+e.Class] += cmp.Or(e.Weight, 1)
			floats.AddScaled(expected[f*3:][:3], cmp.Or(e.Weight, 1), m.Probabilities(e.Features, nil))
		}
	}
	if !report.Converged || !floats.EqualApprox(observed[:], expected[:], 1e-5) {
		t.Errorf("observed %v, expected %v; %v", observed, expected, report)
	}
}

func TestTheOptimumIsTheOneThatLBFGSFinds(t *testing.T) {
	const features, variance = 12, 2
	for _, classes := range []int{2, 5} {
		events := randomEvents(2, 300, features, classes)
		want, err := optimize.Minimize(optimize.Problem{
			Func: func(w []float64) float64 {
				value, _ := objective(events, classes, variance, w)
				return -value
			},
			Grad: func(dst, w []float64) {
				_, gradient := objective(events, classes, variance, w)
				floats.ScaleTo(dst, -1, gradient)
			},
		}, make([]float64, features*classes), &optimize.Settings{GradientThreshold: 1e-4}, &optimize.LBFGS{})
		if err != nil {
			t.Fatal(err)
		}
		for _, plain := range []bool{false, true} {
			m, report := train(t, events, classes, maxent.Options{Variance: variance, Tolerance: 1e-6, MaxIterations: 20000, Plain: plain})
			if !report.Converged || !floats.EqualApprox(weights(m), want.X, 1e-3) {
				t.Errorf("%d classes, plain %v: %v\n got %v\nwant %v", classes, plain, report, weights(m), want.X)
			}
		}
	}
}

func TestAFeatureMayHaveItsOwnVariance(t *testing.T) {
	events := randomEvents(5, 200, 3, 2)
	m, _ := train(t, events, 2, maxent.Options{Variance: 2, Variances: []float64{0.01, 0.5}, Tolerance: 1e-7})
	for f, variance := range []float64{0.01, 0.5, 2} {
		if _, gradient := objective(events, 2, variance, weights(m)); math.Abs(gradient[2*f]) > 1e-4 {
			t.Errorf("feature %d has gradient %v under variance %v", f, gradient[2*f], variance)
		}
	}
}

func TestStretchedStepsBeatTenTimesAsManyPlainOnes(t *testing.T) {
	events := binnedEvents(1000, 60, 5)
	_, fast := train(t, events, 2, maxent.Options{MaxIterations: 30})
	_, plain := train(t, events, 2, maxent.Options{MaxIterations: 300, Plain: true})
	if plain.Converged || slices.Max(fast.Objective) <= slices.Max(plain.Objective) {
		t.Errorf("stretched: %v; plain: %v", fast, plain)
	}
}

func TestTheSameEventsGiveTheSameModel(t *testing.T) {
	a, _ := train(t, randomEvents(3, 200, 20, 3), 3, maxent.Options{})
	b, _ := train(t, randomEvents(3, 200, 20, 3), 3, maxent.Options{})
	if !reflect.DeepEqual(a, b) {
		t.Error("the models differ")
	}
}

func TestBadEventsAreRefused(t *testing.T) {
	for want, events := range map[string][]maxent.Event{
		"no events":              nil,
		"class 2":                {{Class: 2}},
		"weight NaN":             {{Weight: math.NaN()}},
		"feature -1 is negative": {{Features: []int32{-1}}},
		"event 1: feature 3":     {{}, {Features: []int32{3, 3}}},
	} {
		if _, _, err := maxent.Train(t.Context(), events, 2, maxent.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTrainingStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, _, err := maxent.Train(ctx, randomEvents(1, 10, 4, 2), 2, maxent.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkTrain(b *testing.B) {
	events := binnedEvents(30000, 100, 20)
	for b.Loop() {
		_, report := train(b, events, 2, maxent.Options{Variance: 0.1})
		b.ReportMetric(float64(report.Iterations), "iterations")
	}
}
