package maxent

import (
	"math"
	"slices"
)

// maxShift bounds what one step may add to a score. Without a prior, a feature
// never seen with a class would otherwise ask for an infinite step.
const maxShift = 10

// findSteps sets each parameter's gradient and IIS step, and returns the gap.
func (t *trainer) findSteps() float64 {
	var gap float64
	var sums []float64
	slack := 0.5 // a step that is to be stretched needs little
	if t.opts.Plain {
		slack = 1e-2
	}
	for i := range t.params {
		p := &t.params[i]
		if t.complete && t.classes == 2 && p.class == 1 && len(p.groups) == 1 && sums[0] < 0.999*p.mass {
			sums[0] = p.mass - sums[0] // what the other class leaves, unless that is lost in rounding
		} else {
			sums = sums[:0]
			for _, g := range p.groups {
				sums = append(sums, sumAt(t.expected[p.class], g.events))
			}
		}
		p.gradient = p.observed - p.weight*p.precision
		for _, sum := range sums {
			p.gradient -= sum
		}
		p.step = p.solveStep(sums, slack)
		gap = max(gap, math.Abs(p.gradient)/p.mass)
	}
	if t.complete && !t.opts.Plain {
		t.centreSteps()
	}
	return gap
}

// solveStep finds by Newton's method the δ that solves the IIS equation
//
//	Σ_g sums[g]·exp(δ·count[g]) + (w+δ)/σ² = observed
//
// where sums[g] is the parameter's expected count within group g.
func (p *parameter) solveStep(sums []float64, slack float64) float64 {
	highest := p.groups[len(p.groups)-1].count
	limit := maxShift / highest
	delta := 0.0
	for range 50 {
		excess, slope := (p.weight+delta)*p.precision-p.observed, p.precision
		for i, g := range p.groups {
			term := sums[i]
			if delta != 0 {
				term *= math.Exp(delta * g.count)
			}
			excess += term
			slope += term * g.count
		}
		if excess == 0 {
			break
		}
		before := delta
		delta = min(max(delta-excess/slope, -limit), limit)
		// Newton's relative error is about this product, and an inexact step
		// still vanishes only at the optimum.
		if math.Abs(delta-before)*highest < slack {
			break
		}
	}
	return delta
}

// centreSteps makes each feature's steps sum to zero over the classes. That
// changes no probability and can only please the prior, which alone would take
// many iterations to undo a common drift.
func (t *trainer) centreSteps() {
	for feature := range slices.Chunk(t.params, t.classes) {
		mean := 0.0
		for i := range feature {
			mean += feature[i].step / float64(t.classes)
		}
		for i := range feature {
			feature[i].step -= mean
		}
	}
}

// spreadSteps fills byStep.
func (t *trainer) spreadSteps() {
	for _, row := range t.byStep {
		clear(row)
	}
	for i := range t.params {
		p := &t.params[i]
		step := p.step
		if t.complete {
			// Only differences between classes count, so class 0 can keep a score of zero.
			if p.class == 0 {
				continue
			}
			step -= t.params[i-p.class].step
		}
		row := t.byStep[p.class]
		for _, e := range p.column {
			row[e] += step
		}
	}
}

// sumAt adds up values at the given indexes, in four chains that the processor can overlap.
func sumAt(values []float64, at []int32) float64 {
	var a, b, c, d float64
	for ; len(at) >= 4; at = at[4:] {
		a += values[at[0]]
		b += values[at[1]]
		c += values[at[2]]
		d += values[at[3]]
	}
	for _, i := range at {
		a += values[i]
	}
	return a + b + c + d
}
