package corpus

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/suoxie/suoxie/internal/charset"
)

// An Error says which input could not be read, where, and why.
type Error struct {
	// Path is the file. A member of an archive follows it after a slash.
	Path string
	// Line counts from 1, and is 0 if the fault has no line. In a
	// spreadsheet or a Parquet file it is the row.
	Line int
	Err  error
	hint string
}

func (e *Error) Error() string {
	if e.Path == "" {
		return e.Err.Error()
	}
	if e.Line > 0 {
		return fmt.Sprintf("%s:%d: %v", e.Path, e.Line, e.Err)
	}
	return fmt.Sprintf("%s: %v", e.Path, e.Err)
}

func (e *Error) Unwrap() error { return e.Err }

// Hint says what the user can do about the error, or is empty.
func (e *Error) Hint() string { return e.hint }

// The kinds of fault that an [Error] may wrap.
var (
	ErrEncoding = charset.ErrEncoding
	ErrCutOff   = errors.New("the file is cut off")
	ErrLimit    = errors.New("past a limit")
)

// errStopped unwinds the readers when the caller leaves its loop.
var errStopped = errors.New("stopped by the caller")

// locate gives err a place, unless it has one.
func locate(path string, line int, err error) error {
	if _, placed := errors.AsType[*Error](err); placed || err == nil {
		return err
	}
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, ErrCutOff) {
		return &Error{Path: path, Line: line, Err: ErrCutOff, hint: "copy or download it again"}
	}
	if e, ok := errors.AsType[*fs.PathError](err); ok && strings.HasSuffix(e.Path, path) {
		err = e.Err
	}
	return &Error{Path: path, Line: line, Err: err}
}

// withHint gives a hint to an [Error] that has none.
func withHint(err error, hint string) error {
	if e, ok := errors.AsType[*Error](err); ok && e.hint == "" {
		e.hint = hint
	}
	return err
}

// guard turns a parser's panic on a damaged file into an error.
func guard(parse func() error) (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("the file is damaged: %v", r)
		}
	}()
	return parse()
}
