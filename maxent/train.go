package maxent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
)

// An Event is one observed context and its class.
type Event struct {
	// Features are the ids of the context's features: small, distinct, in any order.
	Features []int32
	// Class counts from 0.
	Class int
	// Weight is how many observations the event stands for. Zero means one.
	Weight float64
}

// Options control training. The zero value gives the defaults.
type Options struct {
	// Variance is that of the Gaussian prior on each weight: the smaller, the
	// nearer zero the weights stay. The default is 1, and math.Inf(1) means no prior.
	Variance float64
	// Variances, if set, replaces Variance for the features whose ids index it.
	Variances []float64
	// Tolerance is the [Report.Gap] at which training stops. The default is 1e-4.
	Tolerance float64
	// MaxIterations stops training that has not converged. The default is 500.
	MaxIterations int
	// Plain takes each IIS step as it is. By default the step is stretched and
	// joined with the one before, which reaches the same optimum in far fewer iterations.
	Plain bool
}

func (o Options) withDefaults() (Options, error) {
	if !(o.Variance >= 0 && o.Tolerance >= 0 && o.MaxIterations >= 0) {
		return o, fmt.Errorf("options must be zero or positive: %+v", o)
	}
	for f, v := range o.Variances {
		if !(v > 0) {
			return o, fmt.Errorf("feature %d: variance %v is not positive", f, v)
		}
	}
	o.Variance = cmp.Or(o.Variance, 1)
	o.Tolerance = cmp.Or(o.Tolerance, 1e-4)
	o.MaxIterations = cmp.Or(o.MaxIterations, 500)
	return o, nil
}

func (o Options) variance(feature int32) float64 {
	if int(feature) < len(o.Variances) {
		return o.Variances[feature]
	}
	return o.Variance
}

// A Report says how training went.
type Report struct {
	Iterations int
	// Converged says that Gap is within the tolerance.
	Converged bool
	// Gap is how far the worst constraint is from being met: a feature's observed
	// count with a class, less its expected count and the prior's pull, as a share
	// of the events that have the feature. It is zero at the optimum.
	Gap float64
	// Objective is the penalised log likelihood, at the start and after each
	// iteration. It never falls.
	Objective []float64
}

// String gives the report in one line.
func (r Report) String() string {
	state := "converged"
	if !r.Converged {
		state = "not converged"
	}
	if n := len(r.Objective); n > 0 {
		return fmt.Sprintf("%s after %d iterations: penalised log likelihood %.2f, gap %.1e", state, r.Iterations, r.Objective[n-1], r.Gap)
	}
	return state
}

// Train fits a weight for every feature and class. Running out of iterations is
// no error: the report says so.
func Train(ctx context.Context, events []Event, classes int, opts Options) (*Model, Report, error) {
	t, err := newTrainer(events, classes, opts)
	if err != nil {
		return nil, Report{}, err
	}
	counts := make([]int32, len(events))
	for e, event := range events {
		counts[e] = int32(len(event.Features))
	}
	t.params = make([]parameter, 0, classes*len(t.sizes))
	for f, column := range t.columns() {
		if len(column) == 0 {
			continue
		}
		groups := groupByCount(column, counts)
		for class := range classes {
			t.addParameter(int32(f), class, column).groups = groups
		}
	}
	t.complete = true
	report, err := t.fit(ctx, t.opts.MaxIterations)
	if err != nil {
		return nil, report, err
	}
	return t.model(), report, nil
}

// countFeatures checks the events and returns how many of them have each feature.
func countFeatures(events []Event, classes int) ([]int, error) {
	if classes < 1 {
		return nil, fmt.Errorf("a model needs a class, and %d were asked for", classes)
	}
	if len(events) == 0 {
		return nil, errors.New("no events to train on")
	}
	var counts, lastSeen []int
	for e, event := range events {
		if event.Class < 0 || event.Class >= classes {
			return nil, fmt.Errorf("event %d: class %d is not among the %d classes", e, event.Class, classes)
		}
		if !(event.Weight >= 0) || math.IsInf(event.Weight, 1) {
			return nil, fmt.Errorf("event %d: weight %v is negative or not finite", e, event.Weight)
		}
		for _, f := range event.Features {
			if f < 0 {
				return nil, fmt.Errorf("event %d: feature %d is negative", e, f)
			}
			for int(f) >= len(counts) {
				counts, lastSeen = append(counts, 0), append(lastSeen, -1)
			}
			if lastSeen[f] == e {
				return nil, fmt.Errorf("event %d: feature %d is given twice", e, f)
			}
			lastSeen[f] = e
			counts[f]++
		}
	}
	return counts, nil
}
