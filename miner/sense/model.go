package sense

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
)

// A Model chooses among the senses of one abbreviation. It is safe for concurrent use.
type Model struct {
	senses   []string
	features []uint32 // sorted
	// weights has a row for each feature and a column for each sense, in units of weightUnit.
	weights []int16
}

// weightUnit is fine enough to change no choice, and keeps stored models small.
const weightUnit = 0.005

func newModel(senses []string, weights map[uint32][]float64) *Model {
	m := &Model{senses: senses}
	for _, feature := range slices.Sorted(maps.Keys(weights)) {
		// Only the differences within a row matter.
		least := slices.Min(weights[feature])
		if slices.Max(weights[feature])-least < weightUnit/2 {
			continue
		}
		m.features = append(m.features, feature)
		for _, w := range weights[feature] {
			m.weights = append(m.weights, int16(min(math.Round((w-least)/weightUnit), math.MaxInt16)))
		}
	}
	return m
}

// rowsOf returns the places in features, which is sorted, of those that c has.
func rowsOf(c Context, features []uint32) []int32 {
	rows, row := make([]int32, 0, len(c.Features)), 0
	for _, feature := range c.Features {
		for row < len(features) && features[row] < feature {
			row++
		}
		if row < len(features) && features[row] == feature {
			rows = append(rows, int32(row))
		}
	}
	return rows
}

// Senses returns the senses that the model chooses among, sorted.
func (m *Model) Senses() []string { return slices.Clone(m.senses) }

// Probabilities returns the probability of each of Senses in a context.
func (m *Model) Probabilities(c Context) []float64 {
	p := make([]float64, len(m.senses))
	for _, row := range rowsOf(c, m.features) {
		for class := range p {
			p[class] += float64(m.weights[int(row)*len(p)+class])
		}
	}
	top, sum := slices.Max(p), 0.0
	for class := range p {
		p[class] = math.Exp((p[class] - top) * weightUnit)
		sum += p[class]
	}
	for class := range p {
		p[class] /= sum
	}
	return p
}

// stored is a model's encoding. Gob would not do: its bytes depend on what else the process has encoded.
type stored struct {
	Senses   []string `json:"senses"`
	Features []uint32 `json:"features"`
	Weights  []int16  `json:"weights"`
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
	if len(s.Senses) == 0 || len(s.Weights) != len(s.Features)*len(s.Senses) {
		return errors.New("damaged sense model: wrong number of weights")
	}
	*m = Model{s.Senses, s.Features, s.Weights}
	return nil
}
