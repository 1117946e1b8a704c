package paper

import (
	"math"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas32"
)

// A matrix is dense and row-major. Sequences are matrices with a row a token.
type matrix blas32.General

func newMatrix(rows, cols int) matrix {
	return matrix{Rows: rows, Cols: cols, Stride: cols, Data: make([]float32, rows*cols)}
}

func (m matrix) row(i int) []float32 { return m.Data[i*m.Stride:][:m.Cols] }

// at and columns return views that share m's data: one row, or some columns.
func (m matrix) at(i int) matrix {
	return matrix{Rows: 1, Cols: m.Cols, Stride: m.Stride, Data: m.row(i)}
}

func (m matrix) columns(from, n int) matrix {
	return matrix{Rows: m.Rows, Cols: n, Stride: m.Stride, Data: m.Data[from:]}
}

// addProduct adds a·b to m, with either factor transposed on request.
func (m matrix) addProduct(ta, tb blas.Transpose, a, b matrix) {
	blas32.Gemm(ta, tb, 1, blas32.General(a), blas32.General(b), 1, blas32.General(m))
}

func add(to, x []float32) { blas32.Implementation().Saxpy(len(x), 1, x, 1, to, 1) }

// A param is a matrix of weights and the gradient gathered for it.
type param struct {
	value, grad matrix
	decays      bool // under weight decay
}

func newParam(rows, cols int) *param {
	return &param{value: newMatrix(rows, cols), grad: newMatrix(rows, cols)}
}

// affine is the layer y = xW + b.
type affine struct{ weight, bias *param }

func newAffine(in, out int) affine { return affine{newParam(in, out), newParam(1, out)} }

func (a affine) forward(x matrix) matrix {
	y := newMatrix(x.Rows, a.bias.value.Cols)
	for t := range y.Rows {
		copy(y.row(t), a.bias.value.Data)
	}
	y.addProduct(blas.NoTrans, blas.NoTrans, x, a.weight.value)
	return y
}

// backward gathers the gradients of the weights and adds that of x to dx.
func (a affine) backward(x, dy, dx matrix) {
	for t := range dy.Rows {
		add(a.bias.grad.Data, dy.row(t))
	}
	a.weight.grad.addProduct(blas.Trans, blas.NoTrans, x, dy)
	dx.addProduct(blas.NoTrans, blas.Trans, dy, a.weight.value)
}

// lstm is one direction of a recurrent layer. Its gates lie side by side:
// input, forget, output, and the cell's candidate.
type lstm struct {
	input     affine
	recurrent *param
	reversed  bool
}

// order returns the position read at a step and the one read before it.
func (l lstm) order(step, length int) (at, before int) {
	if l.reversed {
		return length - 1 - step, length - step
	}
	return step, step - 1
}

// forward reads x and writes its states to h. The function that it returns
// takes the gradient of h, which it overwrites, and adds that of x to dx.
func (l lstm) forward(x, h matrix) (backward func(dh, dx matrix)) {
	n, length := h.Cols, x.Rows
	gates := l.input.forward(x)
	carried, squashed := newMatrix(length, n), newMatrix(length, n) // c[t-1] and tanh c[t]
	cell := make([]float32, n)
	for step := range length {
		t, before := l.order(step, length)
		if step > 0 {
			gates.at(t).addProduct(blas.NoTrans, blas.NoTrans, h.at(before), l.recurrent.value)
		}
		copy(carried.row(t), cell)
		g, s, out := gates.row(t), squashed.row(t), h.row(t)
		for j := range n {
			g[j], g[n+j], g[2*n+j], g[3*n+j] = sigmoid(g[j]), sigmoid(g[n+j]), sigmoid(g[2*n+j]), tanh(g[3*n+j])
			cell[j] = g[n+j]*cell[j] + g[j]*g[3*n+j]
			s[j] = tanh(cell[j])
			out[j] = g[2*n+j] * s[j]
		}
	}
	return func(dh, dx matrix) {
		dGates, dCell := newMatrix(length, 4*n), make([]float32, n)
		for step := length - 1; step >= 0; step-- {
			t, before := l.order(step, length)
			g, d, s, c, dOut := gates.row(t), dGates.row(t), squashed.row(t), carried.row(t), dh.row(t)
			for j := range n {
				in, forget, out, candidate := g[j], g[n+j], g[2*n+j], g[3*n+j]
				dc := dCell[j] + dOut[j]*out*(1-s[j]*s[j])
				d[j] = dc * candidate * in * (1 - in)
				d[n+j] = dc * c[j] * forget * (1 - forget)
				d[2*n+j] = dOut[j] * s[j] * out * (1 - out)
				d[3*n+j] = dc * in * (1 - candidate*candidate)
				dCell[j] = dc * forget
			}
			if step > 0 {
				l.recurrent.grad.addProduct(blas.Trans, blas.NoTrans, h.at(before), dGates.at(t))
				dh.at(before).addProduct(blas.NoTrans, blas.Trans, dGates.at(t), l.recurrent.value)
			}
		}
		l.input.backward(x, dGates, dx)
	}
}

func sigmoid(x float32) float32 { return 1 / (1 + float32(math.Exp(float64(-x)))) }

func tanh(x float32) float32 { return 2*sigmoid(2*x) - 1 }
