package paper

import (
	"math"
	"math/rand/v2"
	"slices"
)

// The paper's settings. It speaks of "several" recurrent layers.
const (
	layers           = 2
	recurrentDropout = 0.2
	denseDropout     = 0.5
	weightDecay      = 0.0005
)

// sizes are the widths of the embedding, of one direction of a recurrent
// layer, and of the dense layer.
type sizes struct{ embedding, hidden, dense int }

var paperSizes = sizes{embedding: 32, hidden: 64, dense: 128}

type network struct {
	sizes
	embed          *param
	recurrent      [layers][2]lstm
	joined, output affine
}

func newNetwork(s sizes, inputs, outputs int) *network {
	n := &network{
		sizes:  s,
		embed:  newParam(inputs, s.embedding),
		joined: newAffine(2*s.hidden, s.dense),
		output: newAffine(s.dense, outputs),
	}
	n.joined.weight.decays, n.output.weight.decays = true, true
	width := s.embedding
	for i := range layers {
		for d := range 2 {
			n.recurrent[i][d] = lstm{newAffine(width, 4*s.hidden), newParam(s.hidden, 4*s.hidden), d == 1}
		}
		width = 2 * s.hidden
	}
	return n
}

func (n *network) params() []*param {
	all := []*param{n.embed, n.joined.weight, n.joined.bias, n.output.weight, n.output.bias}
	for _, layer := range n.recurrent {
		for _, l := range layer {
			all = append(all, l.input.weight, l.input.bias, l.recurrent)
		}
	}
	return all
}

// randomize draws Glorot-uniform weights and opens the forget gates.
func (n *network) randomize(rng *rand.Rand) {
	for _, p := range n.params() {
		limit := float32(math.Sqrt(6 / float64(p.value.Rows+p.value.Cols)))
		if p == n.embed {
			limit = 0.5
		} else if p.value.Rows == 1 {
			continue
		}
		for i := range p.value.Data {
			p.value.Data[i] = limit * (2*rng.Float32() - 1)
		}
	}
	for _, layer := range n.recurrent {
		for _, l := range layer {
			for j := range n.hidden {
				l.input.bias.value.Data[n.hidden+j] = 1
			}
		}
	}
}

// forward returns the probability of each output for a sequence, in which a
// token is the list of embedding rows that add up to it. A nil rng turns
// dropout off. backward gathers the gradient of -log p[label].
func (n *network) forward(tokens [][]int, rng *rand.Rand) (p []float32, backward func(label int)) {
	length, last := len(tokens), len(tokens)-1
	x := newMatrix(length, n.embedding)
	for t, rows := range tokens {
		for _, r := range rows {
			add(x.row(t), n.embed.value.row(r))
		}
	}
	var (
		undo  [layers][2]func(dh, dx matrix)
		masks [layers]matrix
	)
	for i, layer := range n.recurrent {
		h := newMatrix(length, 2*n.hidden)
		for d, l := range layer {
			undo[i][d] = l.forward(x, h.columns(d*n.hidden, n.hidden))
		}
		masks[i] = dropout(h, recurrentDropout, rng)
		x = h.times(masks[i])
	}
	ends := newMatrix(1, 2*n.hidden) // the last output of each direction
	copy(ends.Data, x.row(last)[:n.hidden])
	copy(ends.Data[n.hidden:], x.row(0)[n.hidden:])
	dense := n.joined.forward(ends)
	active := dropout(dense, denseDropout, rng)
	for j, v := range dense.Data {
		if v < 0 {
			active.Data[j] = 0 // ReLU
		}
	}
	dense = dense.times(active)
	p = softmax(n.output.forward(dense).Data)

	return p, func(label int) {
		dLogits, dDense, dEnds := newMatrix(1, len(p)), newMatrix(1, n.dense), newMatrix(1, 2*n.hidden)
		copy(dLogits.Data, p)
		dLogits.Data[label]--
		n.output.backward(dense, dLogits, dDense)
		n.joined.backward(ends, dDense.times(active), dEnds)
		dx := newMatrix(length, 2*n.hidden)
		copy(dx.row(last), dEnds.Data[:n.hidden])
		copy(dx.row(0)[n.hidden:], dEnds.Data[n.hidden:])
		for i := layers - 1; i >= 0; i-- {
			dh := dx.times(masks[i])
			dx = newMatrix(length, n.recurrent[i][0].input.weight.value.Rows)
			for d, back := range undo[i] {
				back(dh.columns(d*n.hidden, n.hidden), dx)
			}
		}
		for t, rows := range tokens {
			for _, r := range rows {
				add(n.embed.grad.row(r), dx.row(t))
			}
		}
	}
}

// dropout returns a mask of m's shape whose mean is 1.
func dropout(m matrix, rate float32, rng *rand.Rand) matrix {
	mask := newMatrix(m.Rows, m.Cols)
	for i := range mask.Data {
		if rng == nil {
			mask.Data[i] = 1
		} else if rng.Float32() >= rate {
			mask.Data[i] = 1 / (1 - rate)
		}
	}
	return mask
}

// times returns the elementwise product of two whole matrices.
func (m matrix) times(mask matrix) matrix {
	out := newMatrix(m.Rows, m.Cols)
	for i, v := range m.Data {
		out.Data[i] = v * mask.Data[i]
	}
	return out
}

func softmax(x []float32) []float32 {
	top, sum := slices.Max(x), float32(0)
	for i, v := range x {
		x[i] = float32(math.Exp(float64(v - top)))
		sum += x[i]
	}
	for i := range x {
		x[i] /= sum
	}
	return x
}
