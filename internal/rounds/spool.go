package rounds

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"sync"
	"sync/atomic"
)

// A spool keeps values in memory while they fit a budget, and in a temporary file past it.
type spool struct {
	free atomic.Int64 // what is left of the budget

	mu     sync.Mutex
	file   *os.File
	length int64
}

// held is a value in a spool.
type held[T any] struct {
	value *T // nil if spilled
	size  int64
	// A spilled value starts at offset with its arrays, and ends with the rest. pieces holds their sizes.
	offset int64
	pieces []int
}

// hold takes a value over.
func hold[T any](s *spool, value *T, size int64) (held[T], error) {
	if s.free.Add(-size) >= 0 {
		return held[T]{value: value, size: size}, nil
	}
	s.free.Add(size)
	return spill(s, *value)
}

func spill[T any](s *spool, value T) (h held[T], err error) {
	var pieces [][]byte
	for _, array := range arraysOf(&value) {
		pieces = append(pieces, array.bytes())
		array.lay(nil)
	}
	rest, err := encode(&value)
	if err != nil {
		return h, err
	}
	pieces = append(pieces, rest)
	for _, piece := range pieces {
		h.pieces = append(h.pieces, len(piece))
	}
	if h.offset, err = s.write(pieces); err != nil {
		return h, fmt.Errorf("spill to %s: %w", os.TempDir(), err)
	}
	return h, nil
}

// room is memory for the arrays of one spilled value at a time.
type room [][]byte

// load returns the value. Its arrays last until the room is used again.
func (h *held[T]) load(s *spool, in *room) (*T, error) {
	if h.value != nil {
		return h.value, nil
	}
	offset := h.offset
	for i, size := range h.pieces {
		if i == len(*in) {
			*in = append(*in, nil)
		}
		(*in)[i] = slices.Grow((*in)[i][:0], size)[:size]
		if _, err := s.file.ReadAt((*in)[i], offset); err != nil {
			return nil, fmt.Errorf("read spilled data: %w", err)
		}
		offset += int64(size)
	}
	value, err := decode[T](bytes.NewReader((*in)[len(h.pieces)-1]))
	if err != nil {
		return nil, fmt.Errorf("read spilled data: %w", err)
	}
	for i, array := range arraysOf(value) {
		array.lay((*in)[i])
	}
	return value, nil
}

// take loads the value for the last time and gives its memory back to the budget.
func (h *held[T]) take(s *spool, in *room) (*T, error) {
	value, err := h.load(s, in)
	if h.value != nil {
		s.free.Add(h.size)
	}
	*h = held[T]{}
	return value, err
}

func (s *spool) write(pieces [][]byte) (offset int64, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.file == nil {
		if s.file, err = os.CreateTemp("", "suoxie-spill-"); err != nil {
			return 0, err
		}
		// Unlinked at once, the file goes away however the process ends.
		// Where an open file cannot be unlinked, close removes it.
		_ = os.Remove(s.file.Name())
	}
	offset = s.length
	for _, piece := range pieces {
		if _, err := s.file.WriteAt(piece, s.length); err != nil {
			return 0, err
		}
		s.length += int64(len(piece))
	}
	return offset, nil
}

func (s *spool) close() error {
	if s.file == nil {
		return nil
	}
	file := s.file
	s.file, s.length = nil, 0
	err := file.Close()
	if removeErr := os.Remove(file.Name()); !errors.Is(removeErr, os.ErrNotExist) {
		err = errors.Join(err, removeErr)
	}
	return err
}

func encode[T any](value *T) ([]byte, error) {
	var data bytes.Buffer
	err := gob.NewEncoder(&data).Encode(value)
	return data.Bytes(), err
}

func decode[T any](r io.Reader) (*T, error) {
	value := new(T)
	return value, gob.NewDecoder(r).Decode(value)
}
