package maxent

import (
	"math"
	"slices"
)

// A Model holds a weight for each feature and class. It is safe for concurrent use.
type Model struct {
	// Names, if set, names the features, and is saved and loaded with the weights.
	Names *Names

	classes int
	weights []float64 // by feature, then class
}

// Classes returns the number of classes.
func (m *Model) Classes() int { return m.classes }

// Features returns one more than the highest feature id that has weights.
func (m *Model) Features() int { return len(m.weights) / m.classes }

// Weight returns the weight of a feature for a class, or 0 for an unknown feature.
// With two classes, a feature adds Weight(f, 1) - Weight(f, 0) to the log odds of class 1.
func (m *Model) Weight(feature int32, class int) float64 {
	if w := m.row(feature); w != nil {
		return w[class]
	}
	return 0
}

func (m *Model) row(feature int32) []float64 {
	start := int(feature) * m.classes
	if start < 0 || start >= len(m.weights) {
		return nil
	}
	return m.weights[start : start+m.classes]
}

// Probabilities returns the probability of each class, given the distinct
// features of a context. Unknown features are ignored. The result reuses buf,
// which may be nil.
func (m *Model) Probabilities(features []int32, buf []float64) []float64 {
	p := slices.Grow(buf[:0], m.classes)[:m.classes]
	clear(p)
	for _, f := range features {
		for class, w := range m.row(f) {
			p[class] += w
		}
	}
	softmax(p)
	return p
}

// Compact returns a model without the features whose weights are all zero,
// which after [Select] is most of them. The rest are numbered anew and found by
// name, so a model without Names is returned as it is.
func (m *Model) Compact() *Model {
	if m.Names == nil {
		return m
	}
	small := &Model{Names: &Names{}, classes: m.classes}
	for id, name := range m.Names.names {
		if row := m.row(int32(id)); slices.ContainsFunc(row, func(w float64) bool { return w != 0 }) {
			small.Names.Add(name)
			small.weights = append(small.weights, row...)
		}
	}
	return small
}

// softmax turns scores into probabilities in place, and returns log Z.
func softmax(scores []float64) float64 {
	top := scores[0]
	for _, s := range scores[1:] {
		if s > top {
			top = s
		}
	}
	z := 0.0
	for i, s := range scores {
		scores[i] = 1
		if s != top {
			scores[i] = math.Exp(s - top)
		}
		z += scores[i]
	}
	for i := range scores {
		scores[i] /= z
	}
	return top + math.Log(z)
}
