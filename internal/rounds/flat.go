package rounds

import (
	"errors"
	"reflect"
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

// An Array is a [Flat] of any type.
type Array interface {
	bytes() []byte
	// lay puts the array on the given memory.
	lay(memory []byte)
}

func (f *Flat[T]) lay(memory []byte) {
	*f = unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(memory))), len(memory)/int(unsafe.Sizeof((*f)[0])))
}

// Bulky is a value that is mostly arrays. They are spilled and read back without a copy.
type Bulky interface{ Arrays() []Array }

func arraysOf[T any](value *T) []Array {
	if bulky, ok := any(value).(Bulky); ok {
		return bulky.Arrays()
	}
	return nil
}

// isFlat reports whether a type holds no pointer.
func isFlat(t reflect.Type) bool {
	switch t.Kind() { //nolint:exhaustive // the numbers come first among the kinds
	case reflect.Array:
		return isFlat(t.Elem())
	case reflect.Struct:
		for field := range t.Fields() {
			if !isFlat(field.Type) {
				return false
			}
		}
		return true
	}
	return t.Kind() <= reflect.Complex128
}
