// Suoxie-pl writes out the abbreviations in Polish text, each in the form that
// its sentence needs. See docs/polish.md.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"
)

func main() {
	os.Exit(Run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// Run runs the command that args name. It returns 0 for success, 1 for a
// failure and 2 for a wrong call.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := &cobra.Command{
		Use:           "suoxie-pl",
		Short:         "Write out the abbreviations in Polish text",
		Example:       `  echo 'Mieszkam przy ul. Długiej od 2005 r.' | suoxie-pl expand`,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	if info, ok := debug.ReadBuildInfo(); ok {
		root.Version = info.Main.Version
	}
	root.AddCommand(newExpandCommand(), newTrainCommand(), newEvalCommand())
	root.SetArgs(append([]string{}, args...)) // given nil, cobra would read os.Args
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)

	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	fmt.Fprintln(stderr, "suoxie-pl:", err)
	if _, ok := errors.AsType[failure](err); ok {
		return 1
	}
	fmt.Fprintf(stderr, "hint: see `%s --help`\n", cmd.CommandPath())
	return 2
}

// A failure is an error in a command's work. Any other is a wrong call.
type failure struct{ error }

func failed(err error) error {
	if err == nil {
		return nil
	}
	return failure{err}
}
