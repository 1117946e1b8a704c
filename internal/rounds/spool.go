package rounds

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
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
	value        *T // nil if spilled
	offset, size int64
}

func hold[T any](s *spool, value *T, size int64) (held[T], error) {
	if s.free.Add(-size) >= 0 {
		return held[T]{value: value, size: size}, nil
	}
	s.free.Add(size)
	data, err := encode(value)
	if err != nil {
		return held[T]{}, err
	}
	offset, err := s.write(data)
	if err != nil {
		return held[T]{}, fmt.Errorf("spill to %s: %w", os.TempDir(), err)
	}
	return held[T]{offset: offset, size: int64(len(data))}, nil
}

func (h *held[T]) load(s *spool) (*T, error) {
	if h.value != nil {
		return h.value, nil
	}
	value, err := decode[T](io.NewSectionReader(s.file, h.offset, h.size))
	if err != nil {
		return nil, fmt.Errorf("read spilled data: %w", err)
	}
	return value, nil
}

// take loads the value for the last time and gives its memory back to the budget.
func (h *held[T]) take(s *spool) (*T, error) {
	value, err := h.load(s)
	if h.value != nil {
		s.free.Add(h.size)
	}
	*h = held[T]{}
	return value, err
}

func (s *spool) write(data []byte) (offset int64, err error) {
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
	s.length += int64(len(data))
	_, err = s.file.WriteAt(data, offset)
	return offset, err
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
