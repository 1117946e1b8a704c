package main

import (
	"context"
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"github.com/suoxie/suoxie/internal/review"
	"github.com/suoxie/suoxie/internal/serve"
	"github.com/suoxie/suoxie/store"
)

func newReviewCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "review",
		Short: "Settle doubtful and missing pairs on a page in your browser",
		Long: `Review serves a page on 127.0.0.1 and prints its address, which holds a secret token. The
page shows one abbreviation at a time with its candidate full forms and their uses, those
that matter most first. Each decision is saved at once. The filter flags set the page's
filters. Stop with Ctrl-C.`,
		Example: `  suoxie review
  suoxie review --new --kind name
  suoxie review --queries queries.txt`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	db, filter, queries := addDBFlag(cmd), addFilterFlags(cmd), addQueriesFlag(cmd)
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
		log, err := queries.read(cmd)
		if err != nil {
			return err
		}
		listener, err := serve.Listen(cmd.Context(), serve.Loopback, int(port))
		if err != nil {
			return withHint(err, "name another port with --port, or leave it out to get a free one")
		}
		defer listener.Close()
		saved, finish := countInBackground(cmd, list)
		defer finish()
		handler, path := review.Handler(list, review.Options{Filter: *filter, Queries: log, Saved: saved})
		if _, err := fmt.Fprintf(cmd.OutOrStdout(), "http://%s%s\n", listener.Addr(), path); err != nil {
			return err
		}
		cmd.PrintErrf("Open this address to review %s. Stop with Ctrl-C.\n", printable(db.path))
		return serve.Serve(cmd.Context(), listener, handler)
	}
	return cmd
}

// countInBackground counts accepted pairs after each call of saved, so that the page need not
// wait for it. Finish waits until those that are due have been counted, even after Ctrl-C.
func countInBackground(cmd *cobra.Command, list *store.Store) (saved, finish func()) {
	due, stop, done := make(chan struct{}, 1), make(chan struct{}), make(chan struct{})
	go func() {
		defer close(done)
		for {
			select {
			case <-due:
			case <-stop:
				if len(due) == 0 {
					return
				}
				<-due
			}
			countAccepted(context.WithoutCancel(cmd.Context()), cmd, list)
		}
	}()
	saved = func() {
		select {
		case due <- struct{}{}:
		default:
		}
	}
	return saved, func() { close(stop); <-done }
}
