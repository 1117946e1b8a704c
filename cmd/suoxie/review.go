package main

import (
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"github.com/suoxie/suoxie/internal/review"
)

func newReviewCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "review",
		Short: "Accept and reject pairs on a page in your browser",
		Long: `Review serves a page on 127.0.0.1 and prints its address. The page shows one pair at a
time with its examples, rivals and evidence, the doubtful pairs that matter most first.
Each decision is saved at once. The filter flags set the page's filters. Stop with Ctrl-C.`,
		Example: `  suoxie review
  suoxie review --new --kind name`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	db, filter := addDBFlag(cmd), addFilterFlags(cmd)
	var port count
	cmd.Flags().Var(&port, "port", "listen on `PORT` (default: any free one)")

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if port > math.MaxUint16 {
			return usageErrorf("--port %d is past the last port, %d", port, math.MaxUint16)
		}
		list, err := db.open(cmd)
		if err != nil {
			return err
		}
		defer list.Close()
		listener, err := review.Listen(cmd.Context(), int(port))
		if err != nil {
			return withHint(err, "name another port with --port, or leave it out to get a free one")
		}
		defer listener.Close()
		if _, err := fmt.Fprintf(cmd.OutOrStdout(), "http://%s/\n", listener.Addr()); err != nil {
			return err
		}
		cmd.PrintErrf("Open this address to review %s. Stop with Ctrl-C.\n", printable(db.path))
		return review.Serve(cmd.Context(), listener, review.Handler(list, review.Options{Filter: *filter}))
	}
	return cmd
}
