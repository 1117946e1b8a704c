package inflect

import (
	"errors"
	"io"
	"math"
	"slices"

	"gonum.org/v1/gonum/blas/blas32"

	"github.com/suoxie/suoxie/polish/internal/weights"
	"github.com/suoxie/suoxie/polish/nkjp"
)

// The network adds up a vector for each feature and rectifies the sum. Each
// output scores one property of a tag, and a tag scores the sum of those it has.
const (
	width = 64

	firstForm      = 0 // number with case
	firstCase      = firstForm + 2*7
	firstGender    = firstCase + 7
	firstPOS       = firstGender + genders
	firstAgreement = firstPOS + len(partsOfSpeech) + 1
	outputs        = firstAgreement + 2*agreements // as a noun, then as anything else
)

var partsOfSpeech = [...]string{"subst", "adj", "prep", "qub", "num"}

var blas = blas32.Implementation()

// A Model gives probabilities to a gap's tags. It is safe for concurrent use.
type Model struct {
	rows   map[uint32]int32 // a feature's row of input
	input  []float32
	output []float32
}

func row(matrix []float32, i int) []float32 { return matrix[i*width : (i+1)*width] }

// Predict returns the probability of each of g.Tags.
func (m *Model) Predict(g Gap) []float64 {
	classes, byClass := g.split()
	probabilities := make([]float64, len(g.Tags))
	for c, pClass := range m.predict(classes) {
		for i, p := range m.predict(byClass[c]) {
			probabilities[slices.Index(g.Tags, byClass[c].Tags[i])] = pClass * p
		}
	}
	return probabilities
}

// split makes two decisions of one: the part of speech, then the tag within it.
func (g Gap) split() (classes Gap, byClass []Gap) {
	classes = g
	classes.Tags = nil
	blank := classes
	for _, tag := range g.Tags {
		pos := nkjp.Tag(parse(tag).pos)
		c := slices.Index(classes.Tags, pos)
		if c < 0 {
			c, classes.Tags, byClass = len(byClass), append(classes.Tags, pos), append(byClass, blank)
		}
		byClass[c].Tags = append(byClass[c].Tags, tag)
	}
	return classes, byClass
}

func (m *Model) predict(g Gap) []float64 {
	if len(g.Tags) == 1 {
		return []float64{1}
	}
	d := describe(g)
	var p pass
	p.forward(m, m.known(d.features), choicesOf(g.Tags), &d.agreements)
	return p.probabilities
}

// known replaces features by their rows, in place.
func (m *Model) known(features []uint32) []uint32 {
	rows := features[:0]
	for _, f := range features {
		if r, ok := m.rows[f]; ok {
			rows = append(rows, uint32(r))
		}
	}
	return rows
}

func choicesOf(tags []nkjp.Tag) []*parsedTag {
	choices := make([]*parsedTag, len(tags))
	for i, tag := range tags {
		choices[i] = parse(tag)
	}
	return choices
}

// appendProperties appends the outputs that count towards the tag's score.
func (t *parsedTag) appendProperties(to []uint8, agree *[agreements]Slots) []uint8 {
	to = append(to, uint8(firstPOS+1+slices.Index(partsOfSpeech[:], t.pos)))
	if t.number < 0 || t.kase < 0 || t.gender < 0 {
		return to
	}
	to = append(to, uint8(firstForm+7*t.number+t.kase), uint8(firstCase+t.kase), uint8(firstGender+t.gender))
	first := firstAgreement
	if t.pos != "subst" {
		first += agreements
	}
	for i, slots := range agree {
		if slots&t.slots != 0 {
			to = append(to, uint8(first+i))
		}
	}
	return to
}

// A pass holds the network's activations for one gap.
type pass struct {
	hidden        [width]float32
	properties    []uint8 // of all choices, end to end
	ends          []int
	probabilities []float64
}

func (p *pass) forward(m *Model, rows []uint32, choices []*parsedTag, agree *[agreements]Slots) {
	clear(p.hidden[:])
	for _, r := range rows {
		blas.Saxpy(width, 1, row(m.input, int(r)), 1, p.hidden[:], 1)
	}
	for i, v := range p.hidden {
		p.hidden[i] = max(v, 0)
	}
	p.hidden[0] = 1 // the outputs' bias
	var scores [outputs]float32
	p.properties, p.ends, p.probabilities = p.properties[:0], p.ends[:0], p.probabilities[:0]
	for _, choice := range choices {
		start, score := len(p.properties), float32(0)
		p.properties = choice.appendProperties(p.properties, agree)
		for _, o := range p.properties[start:] {
			if scores[o] == 0 {
				scores[o] = blas.Sdot(width, row(m.output, int(o)), 1, p.hidden[:], 1)
			}
			score += scores[o]
		}
		p.ends, p.probabilities = append(p.ends, len(p.properties)), append(p.probabilities, float64(score))
	}
	top, sum := slices.Max(p.probabilities), 0.0
	for i, score := range p.probabilities {
		p.probabilities[i] = math.Exp(max(score-top, -50))
		sum += p.probabilities[i]
	}
	for i := range p.probabilities {
		p.probabilities[i] /= sum
	}
}

type modelFile struct {
	Features      []uint32
	Input, Output weights.Packed
}

// Write stores the model.
func (m *Model) Write(w io.Writer) error {
	file := modelFile{make([]uint32, len(m.rows)), weights.Pack(m.input, width), weights.Pack(m.output, width)}
	for feature, r := range m.rows {
		file.Features[r] = feature
	}
	return weights.Write(w, file)
}

// Read loads a model that Write stored.
func Read(r io.Reader) (*Model, error) {
	file, err := weights.Read[modelFile](r)
	if err != nil {
		return nil, err
	}
	m := &Model{make(map[uint32]int32, len(file.Features)), file.Input.Unpack(), file.Output.Unpack()}
	if len(m.input) != width*len(file.Features) || len(m.output) != width*outputs {
		return nil, errors.New("the weights do not fit the network")
	}
	for r, feature := range file.Features {
		m.rows[feature] = int32(r)
	}
	return m, nil
}
