package main

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/suoxie/suoxie/export"
	"github.com/suoxie/suoxie/store"
)

// rowColumns are named as in the view abbreviations.
var rowColumns = []column[store.Row]{
	{name: "abbreviation", cell: func(r store.Row) export.Cell { return export.Text(r.Short.Text) }},
	{name: "full_form", cell: func(r store.Row) export.Cell { return export.Text(r.Full.Text) }},
	{name: "score", cell: func(r store.Row) export.Cell { return export.Float(r.Score, 3) }},
	{name: "kind", cell: func(r store.Row) export.Cell { return export.Text(string(r.Kind)) }},
	{name: "source", cell: func(r store.Row) export.Cell { return export.Text(string(r.Source)) }},
	{name: "short_docs", cell: func(r store.Row) export.Cell { return export.Int(r.Short.Docs) }},
	{name: "full_docs", cell: func(r store.Row) export.Cell { return export.Int(r.Full.Docs) }},
	{name: "both_docs", cell: func(r store.Row) export.Cell { return export.Int(r.BothDocs) }},
	{name: "pattern", detail: true, cell: func(r store.Row) export.Cell { return export.Text(r.Pattern) }},
	{name: "sense", detail: true, cell: func(r store.Row) export.Cell { return export.Text(r.Sense) }},
	{name: "ambiguous", detail: true, cell: func(r store.Row) export.Cell { return export.Bool(r.Ambiguous) }},
	{name: "review", detail: true, cell: func(r store.Row) export.Cell { return export.Text(string(r.Review)) }},
	{name: "first_seen", detail: true, cell: func(r store.Row) export.Cell { return export.Text(r.FirstSeen) }},
	{name: "last_seen", detail: true, cell: func(r store.Row) export.Cell { return export.Text(r.LastSeen) }},
	{name: "gain", detail: true, cell: func(r store.Row) export.Cell { return export.Float(r.Gain, 1) }},
	{name: "abbreviation_key", detail: true, cell: func(r store.Row) export.Cell { return export.Text(r.Short.Key) }},
	{name: "full_form_key", detail: true, cell: func(r store.Row) export.Cell { return export.Text(r.Full.Key) }},
}

func rowColumn(name string) column[store.Row] {
	return rowColumns[slices.IndexFunc(rowColumns, func(c column[store.Row]) bool { return c.name == name })]
}

func newListCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "list",
		Short: "Print the list",
		Long: `List prints the pairs. With --near-misses it prints the review queue instead: the doubtful
listed pairs and the likely missing ones, by abbreviation, with examples. Fill in its
column decision and give it to decisions import.`,
		Example: `  suoxie list --kind name --min-score 0.9
  suoxie list --new --sort gain --limit 50
  suoxie list --format csv > abbreviations.csv
  suoxie list --near-misses --limit 200 > queue.tsv`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	db, format, filter := addDBFlag(cmd), addFormatFlag(cmd), addFilterFlags(cmd)
	filter.Order = store.ByScore
	addChoiceFlag(cmd, &filter.Order, "sort", "sort by `ORDER`", store.ByScore, store.ByGain, store.ByDocs, store.ByAbbreviation)
	cmd.Flags().Var((*count)(&filter.Limit), "limit", "print at most `N` pairs, or N abbreviations of the queue")
	nearMisses := cmd.Flags().Bool("near-misses", false, "print the review queue, to be filled in")
	queries := addQueriesFlag(cmd)
	cmd.MarkFlagsMutuallyExclusive("near-misses", "sort")

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if *nearMisses {
			return printQueue(cmd, db, *filter, queries, *format)
		}
		if queries.path != "" {
			return usageErrorf("--queries orders the queue, so it needs --near-misses")
		}
		rows, err := db.rows(cmd, *filter)
		if err != nil {
			return err
		}
		var columns []column[store.Row]
		for _, c := range rowColumns {
			c.detail = c.detail && c.name != string(filter.Order) // show what the rows are sorted by
			columns = append(columns, c)
		}
		return printRows(cmd.OutOrStdout(), *format, columns, rows)
	}
	return cmd
}
