package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/store"
)

// saveResult writes a result to the list at path, and prints the closing summary.
func saveResult(cmd *cobra.Command, path string, mode store.Mode, result *miner.Result, run store.Run) error {
	if run.Started.IsZero() {
		run.Started = time.Now()
	}
	if err := store.Save(cmd.Context(), path, mode, result, run); err != nil {
		return err
	}
	// The list is written, so from here on Ctrl-C must not report a failure.
	ctx := context.WithoutCancel(cmd.Context())
	list, err := store.Open(ctx, path)
	if err != nil {
		return err
	}
	defer list.Close()
	rows, err := list.Rows(ctx, store.Filter{})
	if err != nil {
		return err
	}

	out := cmd.OutOrStdout()
	fmt.Fprintf(out, "Mined %s in %s", counted(result.Articles, "article"), time.Since(run.Started).Round(100*time.Millisecond))
	if result.Duplicates > 0 {
		fmt.Fprintf(out, ", after dropping %s", counted(result.Duplicates, "repeat"))
	}
	fmt.Fprintf(out, ". %s holds %s", printable(path), counted(len(rows), "pair"))
	added := slices.DeleteFunc(slices.Clone(rows), func(r store.Row) bool { return !r.New })
	if mode == store.Update || mode == store.Replace && len(added) < len(rows) {
		fmt.Fprintf(out, ", %d of them new", len(added))
	}
	if _, err := fmt.Fprintln(out, "."); err != nil {
		return err
	}
	if mode == store.Update {
		rows = added
	}
	if len(result.Pairs) == 0 {
		warnf(cmd, "found no pair; a pair needs articles that use both of its forms, or a definition such as （以下简称…）")
	}
	if len(rows) == 0 {
		return nil
	}
	fmt.Fprintln(out)
	return printRows(out, formatTable, rowColumns, topPairs(rows))
}

// topPairs returns ten pairs that give an idea of the list: sure ones, and of those the most used.
func topPairs(rows []store.Row) []store.Row {
	const sure, most = 0.9, 10
	slices.SortStableFunc(rows, func(a, b store.Row) int {
		return cmp.Or(cmp.Compare(min(b.Score, sure), min(a.Score, sure)), b.BothDocs-a.BothDocs)
	})
	return rows[:min(len(rows), most)]
}
