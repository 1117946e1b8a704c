package sense

import (
	"bytes"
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
	// gate, if there is one, tells the uses that have one of the senses, its class 1, from the rest.
	gate *Model
}

// Explained is the share of an abbreviation's use from which its senses are taken to explain all of it.
const Explained = 0.6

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

// Listed returns the probability that a use has any of the model's senses, given the share of all
// uses that do. The model may be nil.
func (m *Model) Listed(c Context, share float64) float64 {
	if share >= Explained {
		return 1
	}
	if m == nil || m.gate == nil {
		return share
	}
	p := m.gate.Probabilities(c)[1]
	return share * p / (share*p + (1-share)*(1-p))
}

// stored is a model's encoding. Gob would not do: its bytes depend on what else the process has encoded.
type stored struct {
	Senses   []string `json:"senses"`
	Features []uint32 `json:"features"`
	Weights  []int16  `json:"weights"`
	Gate     *stored  `json:"gate,omitempty"`
}

func (m *Model) stored() *stored {
	if m == nil {
		return nil
	}
	return &stored{m.senses, m.features, m.weights, m.gate.stored()}
}

func (s *stored) model() (m *Model, err error) {
	if len(s.Senses) == 0 || len(s.Weights) != len(s.Features)*len(s.Senses) || s.Gate != nil && len(s.Gate.Senses) != 2 {
		return nil, errors.New("damaged sense model: wrong number of weights")
	}
	m = &Model{senses: s.Senses, features: s.Features, weights: s.Weights}
	if s.Gate != nil {
		m.gate, err = s.Gate.model()
	}
	return m, err
}

// MarshalBinary encodes the model. Equal models give equal bytes.
func (m *Model) MarshalBinary() ([]byte, error) { return json.Marshal(m.stored()) }

// UnmarshalBinary decodes what MarshalBinary encoded.
func (m *Model) UnmarshalBinary(data []byte) error {
	var s stored
	if err := json.Unmarshal(data, &s); err != nil {
		return fmt.Errorf("damaged sense model: %w", err)
	}
	decoded, err := s.model()
	if err == nil {
		*m = *decoded
	}
	return err
}

// SensesOf returns the senses of an encoded model, without the cost of decoding its weights.
func SensesOf(data []byte) (senses []string, err error) {
	list, _ := bytes.CutPrefix(data, []byte(`{"senses":`))
	if err := json.NewDecoder(bytes.NewReader(list)).Decode(&senses); err != nil {
		return nil, fmt.Errorf("damaged sense model: %w", err)
	}
	return senses, nil
}
