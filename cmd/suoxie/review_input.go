package main

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"github.com/suoxie/suoxie/internal/querylog"
	"github.com/suoxie/suoxie/internal/stream"
)

// readInput calls read on the file at path, or on standard input for -.
// Ctrl-C ends it even while it waits for a terminal or a pipe.
func readInput(cmd *cobra.Command, path string, read func(in io.Reader, name string) error) error {
	name, in, err := stream.Open([]string{path}, cmd.InOrStdin(), nil)
	if err != nil {
		return err
	}
	defer in.Close()
	r, w := io.Pipe()
	defer r.Close()
	defer context.AfterFunc(cmd.Context(), func() { w.CloseWithError(cmd.Context().Err()) })()
	go func() {
		_, err := io.Copy(w, in)
		w.CloseWithError(err)
	}()
	return read(r, name)
}

// A queriesFlag is the --queries flag: the path of a query log.
type queriesFlag struct{ path string }

func addQueriesFlag(cmd *cobra.Command) *queriesFlag {
	queries := new(queriesFlag)
	cmd.Flags().StringVar(&queries.path, "queries", "", "order the queue by the query log in `FILE`: one term a line, with or without a count")
	return queries
}

// read returns nil if no log was named.
func (q *queriesFlag) read(cmd *cobra.Command) (*querylog.Log, error) {
	if q.path == "" {
		return nil, nil
	}
	log := new(querylog.Log)
	return log, readInput(cmd, q.path, log.Read)
}
