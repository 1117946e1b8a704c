package main

import (
	"context"
	"errors"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/suoxie/suoxie"
	"github.com/suoxie/suoxie/internal/cluster"
	"github.com/suoxie/suoxie/internal/realpath"
	"github.com/suoxie/suoxie/miner"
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
	f.registerListing(cmd)
	f.input.register(cmd)
	cmd.RunE = f.drive
	return cmd
}

func (f *driveFlags) drive(cmd *cobra.Command, paths []string) error {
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
	// The workers run in other folders.
	for i, path := range f.miner.opts.UserDicts {
		if f.miner.opts.UserDicts[i], err = realpath.Of(path); err != nil {
			return err
		}
	}
	plans, err := os.MkdirTemp("", "suoxie-plans-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(plans)

	parent := cluster.NewParent(cmd.OutOrStdout(), cmd.InOrStdin(), plans)
	onCluster := func(ctx context.Context, m *miner.Miner) (*miner.Result, []uint64, error) {
		return cluster.Mine(ctx, m, parent, input, int(f.parts))
	}
	err = f.mine(cmd, suoxie.Cluster(suoxie.Corpus(input, paths...), onCluster), &progress{stop: func() {}})
	if errors.Is(err, store.ErrExists) {
		return withHint(err, "mine it afresh with --replace, name another file with --db, or add to it with `suoxie mine --update`")
	}
	return err
}
