package inflect

import (
	"cmp"
	"context"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/suoxie/suoxie/polish/nkjp"
)

// Settings chosen on held-out training data.
const (
	maxFeatures    = 30000
	epochs         = 8
	learningRate   = 0.04
	featureDropout = 0.3
)

// A Trainer gathers examples and fits a Model. The zero value is ready to use.
type Trainer struct {
	examples []example
	counts   map[uint32]float64
	choices  map[string][]*parsedTag // one copy of each list of tags
}

type example struct {
	description
	choices []*parsedTag
	right   []int
	weight  float64
}

// Add records that the hidden word had one of the tags that right accepts.
// The weight is how often the example is seen in an epoch, on average.
// The source names its corpus, unless that is like the text the model will
// read; the model then sets the corpus's habits aside.
func (t *Trainer) Add(g Gap, right func(nkjp.Tag) bool, weight float64, source string) {
	classes, byClass := g.split()
	t.add(classes, func(pos nkjp.Tag) bool {
		return slices.ContainsFunc(byClass[slices.Index(classes.Tags, pos)].Tags, right)
	}, weight, source)
	for _, g := range byClass {
		t.add(g, right, weight, source)
	}
}

func (t *Trainer) add(g Gap, right func(nkjp.Tag) bool, weight float64, source string) {
	e := example{weight: weight}
	var key strings.Builder
	for i, tag := range g.Tags {
		key.WriteString(string(tag))
		if right(tag) {
			e.right = append(e.right, i)
		}
	}
	if len(e.right) == 0 || len(e.right) == len(g.Tags) {
		return
	}
	if t.counts == nil {
		t.counts, t.choices = map[uint32]float64{}, map[string][]*parsedTag{}
	}
	if e.choices = t.choices[key.String()]; e.choices == nil {
		e.choices = choicesOf(g.Tags)
		t.choices[key.String()] = e.choices
	}
	if e.description = describe(g); source != "" {
		e.add(0, "source", source)
	}
	for _, f := range e.features {
		t.counts[f] += min(weight, 1.5)
	}
	t.examples = append(t.examples, e)
}

// Train fits a model by AdaGrad, and uses the examples up. The result depends
// only on the examples and their order.
func (t *Trainer) Train(ctx context.Context) (*Model, error) {
	rng := rand.New(rand.NewPCG(1, 1))
	m := t.newModel(rng)
	for i, e := range t.examples {
		t.examples[i].features = m.known(e.features)
	}
	l := learner{Model: m, inputSquares: make([]float32, len(m.rows))}
	var order []int
	var rows []uint32
	for epoch := range epochs {
		order = order[:0]
		for i, e := range t.examples {
			for range int(e.weight + rng.Float64()) {
				order = append(order, i)
			}
		}
		rng.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
		for n, i := range order {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			e := &t.examples[i]
			rows = rows[:0]
			for _, r := range e.features {
				if rng.Float64() >= featureDropout {
					rows = append(rows, r)
				}
			}
			done := (float64(epoch) + float64(n)/float64(len(order))) / float64(epochs)
			l.learn(e, rows, float32(learningRate*min(1, 2*(1-done))))
		}
	}
	blas.Sscal(len(m.input), float32(1-featureDropout), m.input, 1) // prediction drops nothing
	*t = Trainer{}
	return m, nil
}

// newModel keeps the commonest features.
func (t *Trainer) newModel(rng *rand.Rand) *Model {
	maps.DeleteFunc(t.counts, func(_ uint32, count float64) bool { return count < 3 })
	features := slices.SortedFunc(maps.Keys(t.counts), func(a, b uint32) int {
		return cmp.Or(cmp.Compare(t.counts[b], t.counts[a]), cmp.Compare(a, b))
	})
	features = features[:min(len(features), maxFeatures)]
	m := &Model{map[uint32]int32{}, make([]float32, width*len(features)), make([]float32, width*outputs)}
	for r, f := range features {
		m.rows[f] = int32(r)
	}
	for i := range m.input {
		m.input[i] = float32(0.01 * rng.NormFloat64())
	}
	for i := range m.output {
		m.output[i] = float32(0.1 * rng.NormFloat64())
	}
	return m
}

// A learner keeps AdaGrad's sums of squared gradients, one for each row.
type learner struct {
	*Model
	pass
	inputSquares  []float32
	outputSquares [outputs]float32
	dHidden       [width]float32
}

// learn raises the total probability of the example's right tags.
func (l *learner) learn(e *example, rows []uint32, rate float32) {
	l.forward(l.Model, rows, e.choices, &e.agreements)
	right := 0.0
	for _, i := range e.right {
		right += l.probabilities[i]
	}
	if right > 0.999 {
		return
	}
	for _, i := range e.right {
		l.probabilities[i] -= l.probabilities[i] / right
	}
	var dScores [outputs]float32
	start := 0
	for i, end := range l.ends {
		for _, o := range l.properties[start:end] {
			dScores[o] += float32(l.probabilities[i])
		}
		start = end
	}
	hidden, dHidden := l.hidden[:], l.dHidden[:]
	clear(dHidden)
	size := meanSquare(hidden)
	for o, d := range dScores {
		if max(d, -d) > 1e-4 {
			blas.Saxpy(width, d, row(l.output, o), 1, dHidden, 1)
			descend(row(l.output, o), hidden, rate*d, &l.outputSquares[o], d*d*size)
		}
	}
	for i, v := range hidden {
		if v == 0 || i == 0 {
			dHidden[i] = 0
		}
	}
	size = meanSquare(dHidden)
	for _, r := range rows {
		descend(row(l.input, int(r)), dHidden, rate, &l.inputSquares[r], size)
	}
}

func meanSquare(v []float32) float32 { return blas.Sdot(width, v, 1, v, 1) / width }

func descend(weights, direction []float32, rate float32, squares *float32, square float32) {
	const damping = 0.1 // keeps a rare feature's first steps small
	*squares += square
	blas.Saxpy(width, -rate/float32(math.Sqrt(float64(*squares+damping))), direction, 1, weights, 1)
}
