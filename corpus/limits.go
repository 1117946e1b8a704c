package corpus

import (
	"fmt"
	"io"
)

// Input past these limits is refused with an error that wraps [ErrLimit].
const (
	// MaxRecordBytes bounds a JSON record, a table row, an XML article, and
	// an HTML or Markdown file. Plain text has no limit.
	MaxRecordBytes = 64 << 20
	// MaxRecordFields bounds the values, cells or elements in one record.
	MaxRecordFields = 1_000_000
	// MaxNesting bounds the depth of JSON values and XML elements.
	MaxNesting = 200
	// MaxLayers bounds the archives and compressions around one file.
	MaxLayers = 8
	// A file may unpack to ExpansionAllowance plus MaxExpansion times its size.
	MaxExpansion       = 250
	ExpansionAllowance = 256 << 20
)

var (
	errRecordSize = fmt.Errorf("%w: a record is larger than %d MB", ErrLimit, MaxRecordBytes>>20)
	errFieldCount = fmt.Errorf("%w: a record has more than %d fields", ErrLimit, MaxRecordFields)
	errNesting    = fmt.Errorf("%w: nested more than %d levels deep", ErrLimit, MaxNesting)
	errLayers     = fmt.Errorf("%w: packed in more than %d layers", ErrLimit, MaxLayers)
	errExpansion  = fmt.Errorf("%w: unpacks to more than %d times its size", ErrLimit, MaxExpansion)
)

// A meter tells count of each read, and fails if count does.
type meter struct {
	r     io.Reader
	count func(n int) error
}

func (m meter) Read(p []byte) (int, error) {
	n, err := m.r.Read(p)
	if err := m.count(n); err != nil {
		return 0, err
	}
	return n, err
}

// readRecord reads a file that is one record.
func readRecord(r io.Reader) ([]byte, error) {
	b, err := io.ReadAll(io.LimitReader(r, MaxRecordBytes+1))
	if len(b) > MaxRecordBytes {
		return nil, errRecordSize
	}
	return b, err
}
