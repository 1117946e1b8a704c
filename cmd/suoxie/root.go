package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
)

// The exit codes.
const (
	exitOK      = 0
	exitFailure = 1
	exitUsage   = 2
)

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "suoxie",
		Short: "Find abbreviations and their full forms in Chinese text",
		Long: `Suoxie reads Chinese text and, with no abbreviation dictionary, finds which short
forms stand for which full forms. It keeps them in a SQLite file, the list.`,
		Example: `  suoxie mine news/
  suoxie lookup 中研院
  suoxie review`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetVersionTemplate("suoxie {{.Version}}\n")
	root.AddCommand(
		newAcceptCommand(),
		newConcordCommand(),
		newDecisionsCommand(),
		newEvalCommand(),
		newExpandCommand(),
		newExperimentsCommand(),
		newExplainCommand(),
		newExportCommand(),
		newListCommand(),
		newLookupCommand(),
		newMineCommand(),
		newRejectCommand(),
		newReviewCommand(),
		newRoundCommand(),
		newServeCommand(),
		newTrainCommand(),
		newUndoCommand(),
		newVersionCommand(),
	)
	return root
}

// Run runs the command that args name, and returns its exit code.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the process at once

	root := newRootCommand()
	root.SetArgs(append([]string{}, args...)) // given nil, cobra would read os.Args
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	started := false
	onStart(root, func() { started = true })

	cmd, err := root.ExecuteContextC(ctx)
	switch {
	case err == nil:
		return exitOK
	case ctx.Err() != nil:
		fmt.Fprintln(stderr, "suoxie: interrupted")
		return exitFailure
	}
	fmt.Fprintln(stderr, "suoxie:", printableLines(err.Error()))
	hint, code := hintOf(err), exitFailure
	// Whatever cobra refuses before the command starts is a wrong call.
	if _, wrongCall := errors.AsType[usageError](err); wrongCall || !started {
		code = exitUsage
		if hint == "" {
			hint = fmt.Sprintf("see `%s --help`", cmd.CommandPath())
		}
	}
	if hint != "" {
		fmt.Fprintln(stderr, "hint:", printableLines(hint))
	}
	return code
}

// onStart has every command under cmd call f before its own work.
func onStart(cmd *cobra.Command, f func()) {
	if run := cmd.RunE; run != nil {
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			f()
			return run(cmd, args)
		}
	}
	for _, sub := range cmd.Commands() {
		onStart(sub, f)
	}
}
