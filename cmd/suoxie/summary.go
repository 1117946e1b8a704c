package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/suoxie/suoxie"
	"github.com/suoxie/suoxie/store"
)

// printSummary says what a run did to the list at path.
func printSummary(cmd *cobra.Command, path string, s *suoxie.Summary, took time.Duration) error {
	out := cmd.OutOrStdout()
	if s.Unchanged {
		_, err := fmt.Fprintf(out, "No new articles: %s is unchanged.\n", printable(path))
		return err
	}
	if s.Skipped > 0 {
		cmd.PrintErrf("Passed over %s that earlier runs had mined.\n", counted(s.Skipped, "article"))
	}
	updated, _ := cmd.Flags().GetBool("update") // round drive has no such flag
	switch {
	case len(s.Listed) == 0:
		warnf(cmd, "found no pair; a pair needs articles that use both of its forms, or a definition such as （以下简称…）")
	case updated && s.Carried > 0 && s.ArticlesPath != "" && !cmd.Flags().Changed("keep-since"):
		cmd.PrintErrf("Carried over %s from articles that are not kept.\nhint: mine all the text once with --replace, and updates will weigh it all\n", counted(s.Carried, "pair"))
	}
	if _, err := io.WriteString(out, describeSummary(path, s, took, updated)); err != nil || len(s.Added) == 0 {
		return err
	}
	fmt.Fprintln(out)
	if !updated {
		return printRows(out, formatTable, rowColumns, topPairs(s.Listed))
	}
	return printRows(out, formatTable, rowColumns, topPairs(s.Added))
}

func describeSummary(path string, s *suoxie.Summary, took time.Duration, updated bool) string {
	var out strings.Builder
	fmt.Fprintf(&out, "Mined %s", counted(s.Articles, "article"))
	if s.Earlier > 0 {
		fmt.Fprintf(&out, " with %s", counted(s.Earlier, "kept one"))
	}
	fmt.Fprintf(&out, " in %s", took.Round(100*time.Millisecond))
	if s.Duplicates > 0 {
		fmt.Fprintf(&out, ", after dropping %s", counted(s.Duplicates, "repeat"))
	}
	fmt.Fprintf(&out, ". %s holds %s", printable(path), counted(len(s.Listed), "pair"))
	if updated || len(s.Added) < len(s.Listed) {
		fmt.Fprintf(&out, ", %d of them new", len(s.Added))
	}
	out.WriteString(".\n")
	if s.ArticlesPath != "" {
		fmt.Fprintf(&out, "The articles are kept in %s (%s).\n", printable(s.ArticlesPath), humanize.Bytes(uint64(s.ArticlesBytes)))
	}
	if len(s.Dropped) > 0 {
		names := convert(topPairs(s.Dropped), func(r store.Row) string { return printable(r.Short.Text + " = " + r.Full.Text) })
		if len(names) < len(s.Dropped) {
			names = append(names, "…")
		}
		fmt.Fprintf(&out, "Dropped %s: %s\n", counted(len(s.Dropped), "pair"), strings.Join(names, ", "))
	}
	return out.String()
}

// topPairs returns ten pairs that give an idea of the list: sure ones, and of those the most used.
func topPairs(rows []store.Row) []store.Row {
	const sure, most = 0.9, 10
	rows = slices.SortedStableFunc(slices.Values(rows), func(a, b store.Row) int {
		return cmp.Or(cmp.Compare(min(b.Score, sure), min(a.Score, sure)), b.BothDocs-a.BothDocs)
	})
	return rows[:min(len(rows), most)]
}
