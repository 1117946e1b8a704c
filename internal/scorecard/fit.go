package scorecard

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/suoxie/suoxie/maxent"
)

// An Example is a row with its class.
type Example struct {
	Values   []float32
	Positive bool
	Weight   float64
	// Marks take the place of Values for [FitLexicon]. Witness, if set, vouches for them.
	Marks   []Mark
	Witness string
}

func (e *Example) event(features []int32) maxent.Event {
	event := maxent.Event{Features: features, Weight: e.Weight}
	if e.Positive {
		event.Class = 1
	}
	return event
}

// Options control a fit.
type Options struct {
	// Variance is that of the Gaussian prior on each weight.
	Variance float64
	// Trees is the number of trees of conjunctions, and Depth the most questions that one asks a row.
	Trees, Depth int
	// Iterations bounds IIS. The probabilities settle long before the weights do, since the features overlap.
	Iterations int
	// Without names groups of columns that get no features.
	Without []string
	// Seed chooses the rows and columns that each tree sees.
	Seed uint64
}

// ErrOneClass is returned when there is nothing to tell apart.
var ErrOneClass = errors.New("the examples are not of both classes")

func checkClasses(examples []Example) error {
	if !slices.ContainsFunc(examples, func(e Example) bool { return e.Positive != examples[0].Positive }) {
		return ErrOneClass
	}
	return nil
}

// Fit returns a card and a line that says how training went.
func Fit(ctx context.Context, columns []Column, examples []Example, opts Options) (*Card, string, error) {
	if err := checkClasses(examples); err != nil {
		return nil, "", err
	}
	c := &Card{}
	for i, column := range columns {
		b := Binned{Column: column}
		if !slices.Contains(opts.Without, column.Group) {
			b.Cuts = cuts(examples, i, column.Unordered)
		}
		b.Weights = make([]float32, len(b.Cuts)+1)
		c.Columns = append(c.Columns, b)
	}
	rows := make([][]uint8, len(examples))
	for i, e := range examples {
		rows[i] = c.bins(e.Values, nil)
	}
	c.Trees = induce(ctx, c.Columns, rows, examples, opts)
	report, err := c.weigh(ctx, rows, examples, opts)
	return c, summary(len(examples), report), err
}

func summary(examples int, r maxent.Report) string {
	return fmt.Sprintf("%d examples, %d iterations, penalised log likelihood %.0f", examples, r.Iterations, r.Objective[len(r.Objective)-1])
}

const (
	orderedBins = 16
	// minCodeCount is how many examples give a code a bin of its own.
	minCodeCount = 30
)

// cuts bins a column by its quantiles, or by its commonest codes.
func cuts(examples []Example, column int, unordered bool) []float32 {
	counts := map[float32]int{}
	for _, e := range examples {
		counts[e.Values[column]]++
	}
	values := slices.Sorted(maps.Keys(counts))
	if unordered {
		values = slices.DeleteFunc(values, func(v float32) bool { return counts[v] < minCodeCount })
		slices.SortStableFunc(values, func(a, b float32) int { return cmp.Compare(counts[b], counts[a]) })
		return slices.Sorted(slices.Values(values[:min(len(values), maxBins-1)]))
	}
	// A very common value takes one bin, and the others share the rest.
	var found []float32
	left, filled := len(examples), 0
	for _, v := range values {
		full := filled+counts[v]/2 >= (left+filled)/(orderedBins-len(found))
		if full && min(filled, left) >= min(minCodeCount, 1+len(examples)/8) && len(found) < orderedBins-1 {
			found, filled = append(found, v), 0
		}
		left, filled = left-counts[v], filled+counts[v]
	}
	return found
}

// weigh fits the weights of the bins and the conjunctions by IIS.
func (c *Card) weigh(ctx context.Context, rows [][]uint8, examples []Example, opts Options) (maxent.Report, error) {
	var slots [][]float32 // the weights of each column and tree, of which a row has one each
	for _, b := range c.Columns {
		slots = append(slots, b.Weights)
	}
	for _, t := range c.Trees {
		slots = append(slots, t.Weights)
	}
	offsets := make([]int32, len(slots)+1)
	for i, weights := range slots {
		offsets[i+1] = offsets[i] + int32(len(weights))
	}
	// Every row has one feature of each slot, so together they act as the bias.
	events := make([]maxent.Event, len(rows))
	mass := make([]float64, offsets[len(slots)])
	for i, bins := range rows {
		features := make([]int32, len(slots))
		for s := range slots {
			if s < len(bins) {
				features[s] = offsets[s] + int32(bins[s])
			} else {
				features[s] = offsets[s] + int32(c.Trees[s-len(bins)].leaf(bins))
			}
			mass[features[s]]++
		}
		events[i] = examples[i].event(features)
	}
	model, report, err := maxent.Train(ctx, events, 2, maxent.Options{Variance: opts.Variance, Tolerance: 1e-3, MaxIterations: opts.Iterations})
	if err != nil {
		return report, err
	}
	for s, weights := range slots {
		odds := func(i int) float64 {
			return model.Weight(offsets[s]+int32(i), 1) - model.Weight(offsets[s]+int32(i), 0)
		}
		mean := 0.0
		for i := range weights {
			mean += odds(i) * mass[int(offsets[s])+i] / float64(len(rows))
		}
		for i := range weights {
			weights[i] = rounded(odds(i) - mean)
		}
		if c.Bias += mean; s >= len(c.Columns) {
			c.Trees[s-len(c.Columns)].average(mass[offsets[s]:offsets[s+1]])
		}
	}
	return report, nil
}

// average gives each inner node the mean weight of the rows below it.
func (t *Tree) average(mass []float64) {
	for node := len(t.Columns) - 1; node >= 0; node-- {
		no, yes := 2*node+1, 2*node+2
		mass[node] = mass[no] + mass[yes]
		t.Weights[node] = rounded((mass[no]*float64(t.Weights[no]) + mass[yes]*float64(t.Weights[yes])) / max(1, mass[node]))
	}
}

// rounded keeps a saved card short.
func rounded(weight float64) float32 { return float32(math.Round(weight*1e4) / 1e4) }
