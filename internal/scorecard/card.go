// Package scorecard fits and applies two-class maximum-entropy models over numeric measures.
//
// Each measure is cut into bins, and each bin is a binary feature. Conjunctions of bins are
// features too: they are induced one at a time, by their gain in likelihood, as the nodes of
// shallow trees. Package maxent fits the weights of all features together by IIS.
package scorecard

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/suoxie/suoxie/internal/rounds"
)

// A Column is a measure.
type Column struct {
	Name  string `json:"name"`
	Group string `json:"-"`
	// Unordered says that the values are codes, such as tags.
	Unordered bool `json:"unordered,omitempty"`
}

// A Card is a fitted model. A row's log odds are the bias plus the weights of its features.
type Card struct {
	Bias    float64  `json:"bias"`
	Columns []Binned `json:"measures,omitempty"`
	Trees   []Tree   `json:"conjunctions,omitempty"`
	// Lexicon holds the weights of a card that has marks in place of measures.
	Lexicon map[Mark]float32 `json:"marks,omitempty"`

	// weights is Lexicon by the marks' ids, made on first use.
	weights rounds.Index
	indexed sync.Once
}

// Binned is a column with its bins.
type Binned struct {
	Column
	// Cuts are the lowest values of all bins but the first. In an unordered column they are
	// the only values of those bins, and the first bin takes the rest.
	Cuts    []float32 `json:"cuts"`
	Weights []float32 `json:"weights"`
}

// maxBins lets a set of bins fit 64 bits; maxColumns lets a row's bins stay on the stack.
const (
	maxBins    = 64
	maxColumns = 255
)

func (b *Binned) bin(value float32) uint8 {
	if b.Unordered {
		if at, found := slices.BinarySearch(b.Cuts, value); found {
			return uint8(at + 1)
		}
		return 0
	}
	// Counting all the cuts spares a mispredicted branch.
	var bin uint8
	for _, cut := range b.Cuts {
		var past uint8
		if value >= cut {
			past = 1
		}
		bin += past
	}
	return bin
}

// A Tree asks a row a few questions. The answers are a conjunction, which has a weight.
// Node n has the children 2n+1 and 2n+2; the nodes past the questions are the leaves.
type Tree struct {
	// Columns and Bins are the questions: is the column's bin among these?
	Columns []uint8  `json:"measures"`
	Bins    []uint64 `json:"bins"`
	// Weights belong to the nodes. An inner node has the mean of the rows that reach it.
	Weights []float32 `json:"weights"`
}

func (t *Tree) child(node int, bins []uint8) int {
	return 2*node + 1 + int(t.Bins[node]>>bins[t.Columns[node]]&1)
}

func (t *Tree) leaf(bins []uint8) int {
	node := 0
	for node < len(t.Columns) {
		node = t.child(node, bins)
	}
	return node
}

func (c *Card) bins(values []float32, into []uint8) []uint8 {
	for i := range c.Columns {
		into = append(into, c.Columns[i].bin(values[i]))
	}
	return into
}

// Probability returns the probability of the positive class, given a value for each column.
func (c *Card) Probability(values []float32) float64 {
	var buffer [maxColumns]uint8
	bins := c.bins(values, buffer[:0])
	var odds float32
	for i, bin := range bins {
		odds += c.Columns[i].Weights[bin]
	}
	for i := range c.Trees {
		odds += c.Trees[i].Weights[c.Trees[i].leaf(bins)]
	}
	return sigmoid(c.Bias + float64(odds))
}

// Explain returns what each column adds to a row's log odds, beside an average row's.
// A conjunction's weight is shared out among the columns that it asks about.
func (c *Card) Explain(values []float32) []float64 {
	bins := c.bins(values, nil)
	parts := make([]float64, len(bins))
	for i, bin := range bins {
		parts[i] = float64(c.Columns[i].Weights[bin])
	}
	for i := range c.Trees {
		t := &c.Trees[i]
		for node := 0; node < len(t.Columns); {
			child := t.child(node, bins)
			parts[t.Columns[node]] += float64(t.Weights[child] - t.Weights[node])
			node = child
		}
	}
	return parts
}

// Arrange checks a card that was read from a file, and puts its measures in the order of the
// given columns. A column that the card was fitted without has no say.
func (c *Card) Arrange(columns []Column) error {
	if c == nil || len(c.Columns) == 0 && len(columns) > 0 {
		return errors.New("it has no measures")
	}
	arranged := make([]Binned, len(columns))
	for i, column := range columns {
		arranged[i] = Binned{Column: column, Weights: []float32{0}}
	}
	var places []uint8
	for _, b := range c.Columns {
		at := slices.IndexFunc(columns, func(column Column) bool { return column.Name == b.Name && column.Unordered == b.Unordered })
		if at < 0 {
			return fmt.Errorf("it has the unknown measure %q", b.Name)
		}
		if len(b.Weights) != len(b.Cuts)+1 || len(b.Weights) > maxBins || !slices.IsSorted(b.Cuts) || slices.Contains(places, uint8(at)) {
			return fmt.Errorf("the bins of %q are damaged", b.Name)
		}
		arranged[at].Cuts, arranged[at].Weights, places = b.Cuts, b.Weights, append(places, uint8(at))
	}
	for _, t := range c.Trees {
		unknown := slices.ContainsFunc(t.Columns, func(column uint8) bool { return int(column) >= len(places) })
		if unknown || len(t.Bins) != len(t.Columns) || len(t.Weights) != 2*len(t.Columns)+1 {
			return errors.New("a conjunction is damaged")
		}
		for node, column := range t.Columns {
			t.Columns[node] = places[column]
		}
	}
	c.Columns = arranged
	return nil
}

func sigmoid(odds float64) float64 { return 1 / (1 + math.Exp(-odds)) }
