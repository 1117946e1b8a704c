package main

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/suoxie/suoxie/internal/cluster"
	"github.com/suoxie/suoxie/store"
)

type driveFlags struct {
	mineFlags
	parts count
}

func newDriveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "drive PATH...",
		Short: "Build the list, asking a scheduler for each step",
		Long: `Drive writes the list that mine would write. It prints requests on standard output and
reads the replies on standard input. The workers must see every PATH where this machine does.
--workers and --memory apply to this machine only. Add later articles with mine --update.`,
		Args: needArgs(1, -1, "the files or folders to read"),
	}
	f := &driveFlags{mineFlags: mineFlags{db: addDBFlag(cmd)}, parts: 1}
	cmd.Flags().BoolVar(&f.replace, "replace", false, "mine an existing list afresh")
	cmd.Flags().Var(&f.parts, "parts", "deal the files into at most `N` parts")
	f.miner.register(cmd)
	f.miner.registerListing(cmd)
	f.input.register(cmd)
	cmd.RunE = f.drive
	return cmd
}

func (f *driveFlags) drive(cmd *cobra.Command, paths []string) error {
	ctx, started := cmd.Context(), time.Now()
	if slices.Contains(paths, "-") {
		return usageErrorf("a cluster cannot read standard input; name files or folders")
	}
	input, err := f.input.open(cmd, paths)
	if err != nil {
		return err
	}
	if f.input.dryRun {
		return printDryRun(cmd, input)
	}
	if err := store.Check(ctx, f.db.path, f.mode()); errors.Is(err, store.ErrExists) {
		return withHint(err, "mine it afresh with --replace, name another file with --db, or add to it with `suoxie mine --update`")
	} else if err != nil {
		return err
	}
	if _, err := f.followLastRun(cmd); err != nil {
		return err
	}
	// The workers run in other folders.
	for i, path := range f.miner.opts.UserDicts {
		if f.miner.opts.UserDicts[i], err = filepath.Abs(path); err != nil {
			return err
		}
	}
	m, done, err := f.miner.newMiner(nil)
	if err != nil {
		return err
	}
	defer done()
	plans, err := os.MkdirTemp("", "suoxie-plans-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(plans)

	parent := cluster.NewParent(cmd.OutOrStdout(), cmd.InOrStdin(), plans)
	result, fingerprints, err := cluster.Mine(ctx, m, parent, input, int(f.parts))
	warnOfInput(cmd, input)
	if err != nil {
		return err
	}
	run := f.miner.describeRun(cmd, paths)
	run.Started, run.Fingerprints = started, fingerprints
	return saveResult(cmd, f.db.path, f.mode(), result, run)
}
