package rounds

import (
	"errors"
	"unsafe"
)

// Flat is a slice that gob copies as it lies in memory, which is many times quicker than encoding
// each element. T must hold no pointer, and the machines of a cluster must share a byte order.
type Flat[T any] []T

// MarshalBinary returns the slice's own memory.
func (f Flat[T]) MarshalBinary() ([]byte, error) { return f.bytes(), nil }

// UnmarshalBinary copies what [Flat.MarshalBinary] returned.
func (f *Flat[T]) UnmarshalBinary(data []byte) error {
	*f = make(Flat[T], len(data)/int(unsafe.Sizeof((*f)[0])))
	if copy(f.bytes(), data) != len(data) {
		return errors.New("an array ends inside an element")
	}
	return nil
}

func (f Flat[T]) bytes() []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(f))), len(f)*int(unsafe.Sizeof(f[0])))
}
