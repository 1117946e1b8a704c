package paper

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestGradientsMatchFiniteDifferences(t *testing.T) {
	n := newNetwork(sizes{embedding: 3, hidden: 4, dense: 8}, 5, 3)
	n.randomize(rand.New(rand.NewPCG(1, 2)))
	for _, p := range n.params() {
		for i := range p.value.Data {
			p.value.Data[i] *= 2.5 // so that the first layer's gradients stand out from rounding
		}
	}
	const label, step = 1, 0.004
	run := func() (float64, func(int)) {
		sameDropout := rand.New(rand.NewPCG(3, 4))
		p, backward := n.forward([][]int{{0, 1}, {2}, {3, 1}, {4}}, sameDropout)
		return -math.Log(float64(p[label])), backward
	}
	_, backward := run()
	backward(label)
	for k, p := range n.params() {
		var difference, size float64
		for i, w := range p.value.Data {
			p.value.Data[i] = w + step
			above, _ := run()
			p.value.Data[i] = w - step
			below, _ := run()
			p.value.Data[i] = w
			numerical := (above - below) / (2 * step)
			difference = math.Hypot(difference, numerical-float64(p.grad.Data[i]))
			size = math.Hypot(size, numerical)
		}
		if size == 0 || difference > 0.01*size {
			t.Errorf("matrix %d: a gradient of norm %g is off by %g", k, size, difference)
		}
	}
}
