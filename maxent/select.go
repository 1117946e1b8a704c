package maxent

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
)

// SelectOptions control feature selection. The zero value gives the defaults.
type SelectOptions struct {
	Options
	// MaxFeatures is the most weights to add. The default is no limit.
	MaxFeatures int
	// MinGain ends the selection when no candidate would add this much to the
	// penalised log likelihood of all events. The default is 0.5.
	MinGain float64
}

// A Choice is a weight that [Select] added.
type Choice struct {
	Feature int32
	Class   int
	// Gain is what the weight added to the objective, the others held still.
	Gain float64
}

// A Selection says how [Select] went. Its Report is that of the last fit.
type Selection struct {
	Report
	// Chosen lists the weights in the order in which they were added.
	Chosen []Choice
}

// refitIterations is how long IIS runs after each addition. The weights are
// then nearly right already, and the last fit runs to convergence.
const refitIterations = 3

// Select builds a model one weight at a time. The candidates are the pairs of a
// feature and a class that occur together. Each round adds the one that raises
// the likelihood most while the others are held still, then refits all by IIS.
func Select(ctx context.Context, events []Event, classes int, opts SelectOptions) (*Model, Selection, error) {
	if !(opts.MinGain >= 0) || opts.MaxFeatures < 0 {
		return nil, Selection{}, fmt.Errorf("options must be zero or positive: %+v", opts)
	}
	t, err := newTrainer(events, classes, opts.Options)
	if err != nil {
		return nil, Selection{}, err
	}
	s := newSelector(t)
	var selection Selection
	for len(selection.Chosen) < cmp.Or(opts.MaxFeatures, math.MaxInt) {
		best, weight, gain := s.best(cmp.Or(opts.MinGain, 0.5))
		if best < 0 {
			break
		}
		c := s.candidates[best]
		s.candidates = slices.Delete(s.candidates, best, best+1)
		s.add(c, weight)
		selection.Chosen = append(selection.Chosen, Choice{Feature: c.feature, Class: c.class, Gain: gain})
		if _, err := t.fit(ctx, refitIterations); err != nil {
			return nil, selection, err
		}
	}
	if selection.Report, err = t.fit(ctx, t.opts.MaxIterations); err != nil {
		return nil, selection, err
	}
	return t.model(), selection, nil
}

type candidate struct {
	feature  int32
	class    int
	column   []int32
	observed float64
}

type selector struct {
	*trainer
	candidates []candidate // the commonest first, so that a good gain is known early
	counts     [][]int32   // by class, then event: the number of chosen features
}

func newSelector(t *trainer) *selector {
	s := &selector{trainer: t}
	for range t.classes {
		s.counts = append(s.counts, make([]int32, len(t.events)))
	}
	observed := make([]float64, t.classes)
	for f, column := range t.columns() {
		clear(observed)
		for _, e := range column {
			observed[t.events[e].Class] += t.mass[e]
		}
		for class, n := range observed {
			if n > 0 {
				s.candidates = append(s.candidates, candidate{int32(f), class, column, n})
			}
		}
	}
	slices.SortStableFunc(s.candidates, func(a, b candidate) int { return cmp.Compare(b.observed, a.observed) })
	return s
}

// best returns the index, weight and gain of the best candidate, or an index of
// -1 if none gains more than floor.
func (s *selector) best(floor float64) (index int, weight, gain float64) {
	index, gain = -1, floor
	for i, c := range s.candidates {
		if s.bound(c) <= gain {
			continue
		}
		if w, g := s.gain(c); g > gain {
			index, weight, gain = i, w, g
		}
	}
	return index, weight, gain
}

// bound is a cheap upper limit of a candidate's gain. The likelihood's slope
// starts at g and its curvature at h, and the curvature shrinks by at most
// exp(-|w|), so the gain is at most that of a curve with the slope
// g - h(1 - exp(-|w|)). The prior sets a second limit.
func (s *selector) bound(c candidate) float64 {
	g, h := c.observed, 0.0
	expected := s.expected[c.class]
	for _, e := range c.column {
		q := expected[e]
		g -= q
		h += q * (1 - q/s.mass[e])
	}
	g = math.Abs(g)
	if g == 0 {
		return 0
	}
	bound := g * g * s.opts.variance(c.feature) / 2
	if g < h {
		bound = min(bound, g+(h-g)*math.Log1p(-g/h))
	}
	return bound
}

// gain maximises, over the candidate's weight w alone,
//
//	G(w) = w·observed - Σ mass·log(1 + p·(exp(w) - 1)) - w²/2σ²
//
// by Newton's method, kept inside a bracket around the maximum.
func (s *selector) gain(c candidate) (w, gain float64) {
	expected, precision := s.expected[c.class], 1/s.opts.variance(c.feature)
	low, high := -float64(maxShift), float64(maxShift)
	for range 50 {
		slope, curvature := c.observed-w*precision, precision
		factor := math.Exp(w)
		for _, e := range c.column {
			p := expected[e] * factor / (s.mass[e] + expected[e]*(factor-1))
			slope -= s.mass[e] * p
			curvature += s.mass[e] * p * (1 - p)
		}
		if slope > 0 {
			low = w
		} else {
			high = w
		}
		before := w
		if w += slope / curvature; !(low <= w && w <= high) {
			w = (low + high) / 2
		}
		if math.Abs(w-before) < 1e-3 {
			break
		}
	}
	gain = w*c.observed - precision*w*w/2
	growth := math.Expm1(w)
	for _, e := range c.column {
		gain -= s.mass[e] * math.Log1p(expected[e]/s.mass[e]*growth)
	}
	return w, gain
}

// add makes a candidate a parameter. That changes the feature counts of its
// class, so the class's columns are grouped again.
func (s *selector) add(c candidate, weight float64) {
	s.addParameter(c.feature, c.class, slices.Clone(c.column)).weight = weight
	counts := s.counts[c.class]
	for _, e := range c.column {
		counts[e]++
		s.scores[c.class][e] += weight
	}
	for i := range s.params {
		if p := &s.params[i]; p.class == c.class {
			p.groups = groupByCount(p.column, counts)
		}
	}
	s.objective = s.try(0, 0)
}
