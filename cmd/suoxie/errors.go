package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"
)

// A usageError is a wrong call, which exits with code 2.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func usageErrorf(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// A hinter is an error that knows what the user should do next.
type hinter interface {
	error
	Hint() string
}

type hintedError struct {
	error
	hint string
}

func (e hintedError) Unwrap() error { return e.error }
func (e hintedError) Hint() string  { return e.hint }

func withHint(err error, hint string) error { return hintedError{err, hint} }

func hintOf(err error) string {
	if h, ok := errors.AsType[hinter](err); ok {
		return h.Hint()
	}
	return ""
}

func warnf(cmd *cobra.Command, format string, args ...any) {
	cmd.PrintErrln("warning:", printableLines(fmt.Sprintf(format, args...)))
}
