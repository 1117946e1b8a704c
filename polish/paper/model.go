package paper

import (
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/suoxie/suoxie/polish/internal/weights"
	"github.com/suoxie/suoxie/polish/nkjp"
)

// The tags that stand in for the hidden word. Words that are masked only to
// give more examples get a mark of their own, so that they teach agreement
// and government without drowning out the tags that abbreviations really have.
const (
	hiddenAbbreviation nkjp.Tag = "<hidden>:<abbreviation>"
	hiddenOther        nkjp.Tag = "<hidden>:<other>"
)

// A Model predicts the tag of a hidden word. It is safe for concurrent use.
type Model struct {
	inputs  []string   // sorted; names the rows of the embedding
	outputs []nkjp.Tag // sorted
	net     *network
}

// Predict returns the likeliest tag for the gap, and its probability. It does
// not look at the hidden word.
func (m *Model) Predict(g nkjp.Gap) (nkjp.Tag, float64) {
	p, _ := m.net.forward(m.encode(g, hiddenAbbreviation), nil)
	best := slices.Index(p, slices.Max(p))
	return m.outputs[best], float64(p[best])
}

// inputNames lists the vectors that add up to a tag's embedding: one for each
// attribute, so that rare and unseen tags borrow from common ones.
func inputNames(tag nkjp.Tag) []string {
	return append(strings.Split(string(tag), ":"), tag.POS()+"+"+tag.Case())
}

func (m *Model) encode(g nkjp.Gap, mask nkjp.Tag) [][]int {
	tokens := make([][]int, len(g.Sentence))
	for i, t := range g.Sentence {
		if i == g.At {
			t.Tag = mask
		}
		for _, name := range inputNames(t.Tag) {
			if row, ok := slices.BinarySearch(m.inputs, name); ok {
				tokens[i] = append(tokens[i], row)
			}
		}
	}
	return tokens
}

type modelFile struct {
	Inputs  []string
	Outputs []nkjp.Tag
	Params  []weights.Packed
}

// Write stores the model.
func (m *Model) Write(w io.Writer) error {
	file := modelFile{Inputs: m.inputs, Outputs: m.outputs}
	for _, p := range m.net.params() {
		file.Params = append(file.Params, weights.Pack(p.value.Data, p.value.Cols))
	}
	return weights.Write(w, file)
}

// Read loads a model that Write stored.
func Read(r io.Reader) (*Model, error) {
	file, err := weights.Read[modelFile](r)
	if err != nil {
		return nil, err
	}
	m := &Model{file.Inputs, file.Outputs, newNetwork(paperSizes, len(file.Inputs), len(file.Outputs))}
	params := m.net.params()
	fits := func(p *param, stored weights.Packed) bool { return len(p.value.Data) == len(stored.Levels) }
	if !slices.EqualFunc(params, file.Params, fits) {
		return nil, errors.New("the weights do not fit the network")
	}
	for i, p := range params {
		p.value.Data = file.Params[i].Unpack()
	}
	return m, nil
}
