package paper

import (
	"context"
	"errors"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/suoxie/suoxie/polish/nkjp"
)

// Training says what to learn from, and for how long.
type Training struct {
	Manual     []nkjp.Sentence // tagged by people
	Automatic  []nkjp.Sentence // tagged by a program; may be empty
	Validation []nkjp.Sentence // chooses the epoch
	Epochs     int
	EpochSize  int                                     // examples drawn for an epoch
	Progress   func(epoch int, loss, accuracy float64) // on Validation; may be nil
}

const (
	batchSize = 32
	// The model that is validated and kept is a running average of the
	// weights, which smooths out the noise of small batches.
	averagingRate = 0.002
)

// A pool is a kind of example and its share of the draws at the start and at
// the end of training.
type pool struct {
	gaps        []nkjp.Gap
	mask        nkjp.Tag
	first, last float64
}

// Train fits a model and returns that of the epoch with the least validation
// loss. The result depends only on t.
func Train(ctx context.Context, t Training) (*Model, error) {
	other := func(t nkjp.Token) bool { return t.Tag.POS() == "subst" || t.Tag.POS() == "adj" }
	pools := slices.DeleteFunc([]pool{
		{gaps(t.Manual, Abbreviable), hiddenAbbreviation, 0.03, 0.12},
		{gaps(t.Automatic, Abbreviable), hiddenAbbreviation, 0.07, 0.13},
		{gaps(t.Manual, other), hiddenOther, 0.9, 0.75},
	}, func(p pool) bool { return len(p.gaps) == 0 })
	validation := gaps(t.Validation, Abbreviable)
	if len(pools) == 0 || len(validation) == 0 {
		return nil, errors.New("too few abbreviable words to train and validate on")
	}
	rng := rand.New(rand.NewPCG(1, 1))
	m := newModel(pools)
	m.net.randomize(rng)
	optimizer := newAdam(m.net.params())
	average, best, leastLoss := newModel(pools), newModel(pools), math.Inf(1)
	for epoch := range t.Epochs {
		done := float64(epoch) / float64(max(1, t.Epochs-1))
		for range t.EpochSize / batchSize {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			for range batchSize {
				from := draw(pools, done, rng)
				gap := from.gaps[rng.IntN(len(from.gaps))]
				label, _ := slices.BinarySearch(m.outputs, gap.Word().Tag)
				_, backward := m.net.forward(m.encode(crop(gap, done, rng), from.mask), rng)
				backward(label)
			}
			optimizer.step()
			average.approach(m, float32(max(1/optimizer.steps, averagingRate)))
		}
		loss, accuracy := average.validate(validation)
		if loss < leastLoss {
			leastLoss = loss
			best.approach(average, 1)
		}
		if t.Progress != nil {
			t.Progress(epoch+1, loss, accuracy)
		}
	}
	return best, nil
}

// approach moves m's weights a share of the way to another model's.
func (m *Model) approach(other *Model, share float32) {
	targets := other.net.params()
	for k, p := range m.net.params() {
		for i, target := range targets[k].value.Data {
			p.value.Data[i] += share * (target - p.value.Data[i])
			if w := p.value.Data[i]; max(w, -w) < negligible {
				p.value.Data[i] = 0
			}
		}
	}
}

// negligible weights are set to zero before they decay into denormal numbers,
// which are slow.
const negligible = 1e-12

func gaps(corpus []nkjp.Sentence, hide func(nkjp.Token) bool) []nkjp.Gap {
	var all []nkjp.Gap
	for _, s := range corpus {
		for i, t := range s {
			if hide(t) {
				all = append(all, window(nkjp.Gap{Sentence: s, At: i}, MaxTokens*2/3, MaxTokens*2/3))
			}
		}
	}
	return all
}

func newModel(pools []pool) *Model {
	seen, outputs := map[nkjp.Tag]bool{hiddenAbbreviation: true, hiddenOther: true}, map[nkjp.Tag]bool{}
	for _, p := range pools {
		for _, g := range p.gaps {
			outputs[g.Word().Tag] = true
			for _, t := range g.Sentence {
				seen[t.Tag] = true
			}
		}
	}
	var inputs []string
	for tag := range seen {
		inputs = append(inputs, inputNames(tag)...)
	}
	slices.Sort(inputs)
	inputs = slices.Compact(inputs)
	return &Model{inputs, slices.Sorted(maps.Keys(outputs)), newNetwork(paperSizes, len(inputs), len(outputs))}
}

func draw(pools []pool, done float64, rng *rand.Rand) pool {
	for {
		if p := pools[rng.IntN(len(pools))]; rng.Float64() < p.first+done*(p.last-p.first) {
			return p
		}
	}
}

// crop cuts a sentence down to the gap's neighbourhood, less and less as
// training goes on. The network answers at the sentence's ends, so it finds
// the gap much sooner in short examples, and they cost less.
func crop(g nkjp.Gap, done float64, rng *rand.Rand) nkjp.Gap {
	if rng.Float64() < done*done*done {
		return g
	}
	spread := 2 + int(8*done)
	return window(g, 2+rng.IntN(spread), 1+rng.IntN(spread))
}

func window(g nkjp.Gap, before, after int) nkjp.Gap {
	from, to := max(0, g.At-before), min(len(g.Sentence), g.At+after+1)
	return nkjp.Gap{Sentence: g.Sentence[from:to], At: g.At - from}
}

func (m *Model) validate(cases []nkjp.Gap) (loss, accuracy float64) {
	for _, g := range cases {
		p, _ := m.net.forward(m.encode(g, hiddenAbbreviation), nil)
		if label, ok := slices.BinarySearch(m.outputs, g.Word().Tag); ok {
			loss -= math.Log(float64(p[label]))
			if p[label] == slices.Max(p) {
				accuracy++
			}
		}
	}
	return loss / float64(len(cases)), accuracy / float64(len(cases))
}

// adam is Kingma and Ba's optimiser with their suggested settings.
type adam struct {
	params       []*param
	mean, square [][]float32
	steps        float64
}

func newAdam(params []*param) *adam {
	a := &adam{params: params}
	for _, p := range params {
		a.mean = append(a.mean, make([]float32, len(p.value.Data)))
		a.square = append(a.square, make([]float32, len(p.value.Data)))
	}
	return a
}

// step applies the gradients of a batch, and clears them.
func (a *adam) step() {
	const rate, beta1, beta2, epsilon = 0.001, 0.9, 0.999, 1e-8
	a.steps++
	size := float32(rate * math.Sqrt(1-math.Pow(beta2, a.steps)) / (1 - math.Pow(beta1, a.steps)))
	for k, p := range a.params {
		mean, square, w := a.mean[k], a.square[k], p.value.Data
		for i, g := range p.grad.Data {
			g /= batchSize
			if p.decays {
				g += weightDecay * w[i]
			}
			mean[i] = beta1*mean[i] + (1-beta1)*g
			square[i] = beta2*square[i] + (1-beta2)*g*g
			w[i] -= size * mean[i] / (float32(math.Sqrt(float64(square[i]))) + epsilon)
			if max(w[i], -w[i]) < negligible {
				w[i] = 0
			}
		}
		clear(p.grad.Data)
	}
}
