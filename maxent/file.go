package maxent

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

const fileFormat = "maxent/1"

type savedModel struct {
	Format   string         `json:"format"`
	Classes  int            `json:"classes"`
	Features []savedFeature `json:"features"`
}

type savedFeature struct {
	Name    *string   `json:"name,omitempty"`
	Weights []float64 `json:"weights"`
}

// Save writes the model as JSON, one feature a line in the order of their ids.
// [Load] restores the ids, the names and the exact weights.
func (m *Model) Save(w io.Writer) error {
	features := m.Features()
	if m.Names != nil {
		if m.Names.Len() < features {
			return fmt.Errorf("save model: %d features but only %d names", features, m.Names.Len())
		}
		features = m.Names.Len()
	}
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, `{"format":%q,"classes":%d,"features":[`, fileFormat, m.classes)
	separator := "\n"
	for id := range int32(features) {
		saved := savedFeature{Weights: make([]float64, m.classes)}
		copy(saved.Weights, m.row(id))
		if m.Names != nil {
			saved.Name = &m.Names.names[id]
		}
		line, err := json.Marshal(saved)
		if err != nil {
			return fmt.Errorf("save model: feature %d: %w", id, err)
		}
		fmt.Fprintf(out, "%s%s", separator, line)
		separator = ",\n"
	}
	fmt.Fprint(out, "\n]}\n")
	return out.Flush()
}

// Load reads a model that [Model.Save] wrote.
func Load(r io.Reader) (*Model, error) {
	var saved savedModel
	if err := json.NewDecoder(r).Decode(&saved); err != nil {
		return nil, fmt.Errorf("not a maxent model: %w", err)
	}
	if saved.Format != fileFormat {
		return nil, fmt.Errorf("not a maxent model: its format is %q, not %q", saved.Format, fileFormat)
	}
	if saved.Classes < 1 {
		return nil, errors.New("the model has no classes")
	}
	m := &Model{classes: saved.Classes}
	if len(saved.Features) == 0 || saved.Features[0].Name != nil {
		m.Names = &Names{}
	}
	for id, f := range saved.Features {
		if len(f.Weights) != saved.Classes {
			return nil, fmt.Errorf("feature %d has %d weights for %d classes", id, len(f.Weights), saved.Classes)
		}
		if m.Names != nil && (f.Name == nil || int(m.Names.Add(*f.Name)) != id) {
			return nil, fmt.Errorf("feature %d has no name of its own", id)
		}
		m.weights = append(m.weights, f.Weights...)
	}
	return m, nil
}
