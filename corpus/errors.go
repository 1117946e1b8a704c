package corpus

import "fmt"

// An Error says which input could not be read, where, and why.
type Error struct {
	Path string
	// Line counts from 1, and is 0 if the fault has no line. In a
	// spreadsheet or Parquet file it is the row.
	Line int
	Err  error
	hint string
}

func (e *Error) Error() string {
	if e.Line > 0 {
		return fmt.Sprintf("%s:%d: %v", e.Path, e.Line, e.Err)
	}
	return fmt.Sprintf("%s: %v", e.Path, e.Err)
}

func (e *Error) Unwrap() error { return e.Err }

// Hint says what the user can do about the error, or is empty.
func (e *Error) Hint() string { return e.hint }
