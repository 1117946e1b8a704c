package main

import (
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"github.com/suoxie/suoxie/internal/serve"
	"github.com/suoxie/suoxie/internal/serve/api"
)

func newServeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Offer the list read-only over HTTP",
		Long: `Serve answers GET /export/FORMAT, which search engines can poll for changes,
GET /lookup?q=TERM, POST /expand and GET /health. A decision or an update shows within
two seconds, with no restart. It asks for no password. Stop with Ctrl-C.`,
		Example: `  suoxie serve
  suoxie serve --host 0.0.0.0 --allow-host synonyms.internal --review accepted`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	db, filter := addDBFlag(cmd), addFilterFlags(cmd)
	host := cmd.Flags().String("host", serve.Loopback, "listen on `ADDRESS`; 0.0.0.0 lets other machines read the list")
	names := cmd.Flags().StringSlice("allow-host", nil, "answer at this host `NAME` too, beside localhost and IP addresses")
	port := count(7893)
	cmd.Flags().Var(&port, "port", "listen on `PORT`, or with 0 on any free one")

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		switch {
		case port > math.MaxUint16:
			return usageErrorf("--port %d is past the last port, %d", port, math.MaxUint16)
		case *host == "": // as from an unset variable; it would mean every address
			return usageErrorf("--host needs an address")
		}
		handler, err := api.New(cmd.Context(), db.path, api.Options{
			Filter: *filter,
			Warn:   func(err error) { warnf(cmd, "%v; still serving the list as it last was", err) },
		})
		if err != nil {
			return err
		}
		listener, err := serve.Listen(cmd.Context(), *host, int(port))
		if err != nil {
			return withHint(err, "name another --host or --port")
		}
		defer listener.Close()
		if _, err := fmt.Fprintf(cmd.OutOrStdout(), "http://%s/\n", listener.Addr()); err != nil {
			return err
		}
		cmd.PrintErrf("Serving %s. Stop with Ctrl-C.\n", printable(db.path))
		return serve.Serve(cmd.Context(), listener, serve.Guard(handler, append(*names, *host)...))
	}
	return cmd
}
