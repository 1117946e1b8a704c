package main

import (
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/suoxie/suoxie/internal/cluster"
	"github.com/suoxie/suoxie/miner"
)

func newRoundCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "round",
		Short: "Run the steps of mining under a scheduler, such as Spark",
		Long: `These commands are for a program to call; spark/suoxie_spark.py is one. Drive runs on one
machine and asks for each step. Pack, map and merge run on the workers, from standard input
to standard output. docs/scale.md describes the protocol.`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return usageErrorf("name drive, pack, map or merge") },
	}
	cmd.AddCommand(
		newDriveCommand(),
		&cobra.Command{
			Use:   "pack",
			Short: "Read the parts of a corpus that drive names, and write shards",
			Args:  cobra.NoArgs,
			RunE: func(cmd *cobra.Command, _ []string) error {
				dieOnSignals()
				return cluster.Pack(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout())
			},
		},
		newStepCommand("map", "Read shards, and write mergeable counts or new shards", miner.MapStep),
		newStepCommand("merge", "Merge counts that are sorted by their first column", miner.MergeStep),
	)
	return cmd
}

func newStepCommand(name, short string, run func(step string, plan, in io.Reader, out io.Writer) error) *cobra.Command {
	cmd := &cobra.Command{Use: name + " STEP --plan FILE", Short: short, Args: needArgs(1, 1, "the step that drive asked for")}
	path := cmd.Flags().String("plan", "", "the `FILE` that drive wrote for this step")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *path == "" {
			return usageErrorf("name the step's plan with --plan")
		}
		plan, err := os.Open(*path)
		if err != nil {
			return err
		}
		defer plan.Close()
		dieOnSignals()
		return run(args[0], plan, cmd.InOrStdin(), cmd.OutOrStdout())
	}
	return cmd
}

// dieOnSignals lets a scheduler stop a worker that waits for input. A worker has nothing to save.
func dieOnSignals() { signal.Reset(os.Interrupt, syscall.SIGTERM) }
