package sense

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/suoxie/suoxie/maxent"
)

// A Model chooses among the senses of one abbreviation. It is safe for concurrent use.
type Model struct {
	senses   []string
	features []uint32 // sorted
	// weights has a row for each feature and then one for the bias, and a column for each sense.
	weights []float32
}

const (
	// minContexts is how many contexts must share a feature for it to get weights.
	minContexts = 2
	variance    = 0.3
	tolerance   = 0.01
	iterations  = 40
)

// Train fits a model to the contexts of each sense's full forms, keyed by the
// sense. Senses without a context are left out. The model does not depend on
// the order of the contexts.
func Train(contexts map[string][]Context) (*Model, error) {
	m := &Model{}
	var all []uint32
	for _, name := range slices.Sorted(maps.Keys(contexts)) {
		if len(contexts[name]) > 0 {
			m.senses = append(m.senses, name)
		}
		for _, c := range contexts[name] {
			all = append(all, c.Features...)
		}
	}
	if len(m.senses) == 0 {
		return nil, errors.New("train a sense model: no contexts")
	}
	if len(m.senses) == 1 {
		m.weights = []float32{0}
		return m, nil
	}
	m.features = recurring(all)
	fitted, _, err := maxent.Train(context.Background(), m.events(contexts), len(m.senses),
		maxent.Options{Variance: variance, Tolerance: tolerance, MaxIterations: iterations})
	if err != nil {
		return nil, fmt.Errorf("train a sense model: %w", err)
	}
	for row := range len(m.features) + 1 {
		for class := range m.senses {
			m.weights = append(m.weights, float32(fitted.Weight(int32(row), class)))
		}
	}
	return m, nil
}

// recurring returns, sorted, the features that occur at least minContexts times.
func recurring(features []uint32) []uint32 {
	slices.Sort(features)
	var kept []uint32
	for i := minContexts - 1; i < len(features); i++ {
		if features[i] == features[i-minContexts+1] {
			kept = append(kept, features[i])
		}
	}
	return slices.Clone(slices.Compact(kept))
}

func (m *Model) events(contexts map[string][]Context) []maxent.Event {
	var events []maxent.Event
	for class, name := range m.senses {
		for _, c := range slices.SortedFunc(slices.Values(contexts[name]), func(a, b Context) int { return slices.Compare(a.Features, b.Features) }) {
			events = append(events, maxent.Event{Features: m.rows(c), Class: class})
		}
	}
	return events
}

// rows returns the rows of weights that apply to c.
func (m *Model) rows(c Context) []int32 {
	rows := make([]int32, 0, len(c.Features)+1)
	for _, feature := range c.Features {
		if row, ok := slices.BinarySearch(m.features, feature); ok {
			rows = append(rows, int32(row))
		}
	}
	return append(rows, int32(len(m.features)))
}

// Senses returns the senses that the model chooses among, sorted.
func (m *Model) Senses() []string { return slices.Clone(m.senses) }

// Probabilities returns the probability of each of Senses in a context.
func (m *Model) Probabilities(c Context) []float64 {
	p := make([]float64, len(m.senses))
	for _, row := range m.rows(c) {
		for class := range p {
			p[class] += float64(m.weights[int(row)*len(p)+class])
		}
	}
	top, sum := slices.Max(p), 0.0
	for class := range p {
		p[class] = math.Exp(p[class] - top)
		sum += p[class]
	}
	for class := range p {
		p[class] /= sum
	}
	return p
}

// stored is a model's encoding. Gob would not do: its bytes depend on what else the process has encoded.
type stored struct {
	Senses   []string  `json:"senses"`
	Features []uint32  `json:"features"`
	Weights  []float32 `json:"weights"`
}

// MarshalBinary encodes the model. Equal models give equal bytes.
func (m *Model) MarshalBinary() ([]byte, error) {
	return json.Marshal(stored{m.senses, m.features, m.weights})
}

// UnmarshalBinary decodes what MarshalBinary encoded.
func (m *Model) UnmarshalBinary(data []byte) error {
	var s stored
	if err := json.Unmarshal(data, &s); err != nil {
		return fmt.Errorf("damaged sense model: %w", err)
	}
	if len(s.Senses) == 0 || len(s.Weights) != (len(s.Features)+1)*len(s.Senses) {
		return errors.New("damaged sense model: wrong number of weights")
	}
	*m = Model{s.Senses, s.Features, s.Weights}
	return nil
}
