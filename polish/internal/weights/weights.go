// Package weights stores models compactly: a byte a weight, as gzipped gob.
package weights

import (
	"compress/gzip"
	"encoding/gob"
	"io"
	"math"
)

// Packed is a matrix in which each row is rounded to 255 levels.
type Packed struct {
	Steps  []float32 // the distance between levels, for each row
	Levels []byte
}

// Pack rounds a row-major matrix with the given number of columns.
func Pack(values []float32, columns int) Packed {
	p := Packed{Levels: make([]byte, 0, len(values))}
	for ; len(values) > 0; values = values[columns:] {
		top := float32(1e-20)
		for _, v := range values[:columns] {
			top = max(top, v, -v)
		}
		step := top / math.MaxInt8
		p.Steps = append(p.Steps, step)
		for _, v := range values[:columns] {
			p.Levels = append(p.Levels, byte(int8(math.Round(float64(v/step)))))
		}
	}
	return p
}

// Unpack returns the rounded matrix.
func (p Packed) Unpack() []float32 {
	values := make([]float32, len(p.Levels))
	for row, step := range p.Steps {
		columns := len(values) / len(p.Steps)
		for i := row * columns; i < (row+1)*columns; i++ {
			values[i] = step * float32(int8(p.Levels[i]))
		}
	}
	return values
}

// Write stores a model's exported fields.
func Write[T any](w io.Writer, model T) error {
	z := gzip.NewWriter(w)
	if err := gob.NewEncoder(z).Encode(model); err != nil {
		return err
	}
	return z.Close()
}

// Read loads what Write stored.
func Read[T any](r io.Reader) (model T, err error) {
	z, err := gzip.NewReader(r)
	if err != nil {
		return model, err
	}
	err = gob.NewDecoder(z).Decode(&model)
	return model, err
}
