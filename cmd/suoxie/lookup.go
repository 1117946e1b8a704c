package main

import (
	"cmp"
	"context"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/suoxie/suoxie/export"
	"github.com/suoxie/suoxie/internal/querylog"
	"github.com/suoxie/suoxie/store"
)

func newLookupCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lookup TERM...",
		Short: "Print the full forms of an abbreviation, or the abbreviations of a full form",
		Long: `Lookup prints the pairs that have a term on either side, in either script.

Given -, it reads a query log from standard input: one term a line, with or without
a count. It prints each distinct term with the number of times it was asked, and marks
those that the list lacks as missing. --missing prints only those, each with its best
candidate, as a table to fill in for decisions import.`,
		Example: `  suoxie lookup 中研院 北京大学
  suoxie lookup - --missing < queries.txt`,
		Args:              needArgs(1, -1, "a term to look up"),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	db, format := addDBFlag(cmd), addFormatFlag(cmd)
	missing := cmd.Flags().Bool("missing", false, "print only the terms that the list lacks, the most asked first")

	cmd.RunE = func(cmd *cobra.Command, terms []string) error {
		list, err := db.open(cmd)
		if err != nil {
			return err
		}
		defer list.Close()
		if *missing || slices.Contains(terms, "-") {
			return lookUpLog(cmd, list, terms, *format, *missing)
		}
		var found []store.Row
		for _, term := range terms {
			rows, err := list.Lookup(cmd.Context(), term)
			if err == nil && len(rows) == 0 {
				err = warnUnlisted(cmd, list, term)
			}
			if err != nil {
				return err
			}
			found = append(found, rows...)
		}
		return printRows(cmd.OutOrStdout(), *format, rowColumns, found)
	}
	return cmd
}

func warnUnlisted(cmd *cobra.Command, list *store.Store, term string) error {
	candidates, err := list.Candidates(cmd.Context(), term)
	if err != nil {
		return err
	}
	why := ""
	if len(candidates) > 0 {
		why = "; `suoxie explain` shows its rejected or doubtful pairs"
	}
	warnf(cmd, "%s is not in the list%s", term, why)
	return nil
}

// An answer is a term of a query log with one of its pairs, or with none.
type answer struct {
	querylog.Term
	row *store.Row
}

func lookUpLog(cmd *cobra.Command, list *store.Store, args []string, format outputFormat, onlyMissing bool) error {
	// Little stays in memory but the tally, so collecting early is cheap.
	defer debug.SetGCPercent(debug.SetGCPercent(25))
	var log querylog.Log
	for _, arg := range args {
		if arg != "-" {
			log.Add(arg, 1)
		} else if err := readInput(cmd, arg, log.Read); err != nil {
			return err
		}
	}
	columns, choose := answerColumns(), chooser(listedOrNone)
	if onlyMissing {
		decisions, err := list.Decisions(cmd.Context())
		if err != nil {
			return err
		}
		slices.SortStableFunc(log.Terms, func(a, b querylog.Term) int { return b.Asked - a.Asked })
		columns, choose = missingColumns, bestIfMissing(decisions)
	}
	var failure error
	err := printEach(cmd.OutOrStdout(), format, columns, func(yield func(answer) bool) {
		failure = answerTerms(cmd.Context(), list, log.Terms, choose, yield)
	})
	return cmp.Or(failure, err)
}

// A chooser picks which of a term's pairs get a row. For nil the term gets a row without a pair.
type chooser func(key string, pairs []*store.Row) []*store.Row

// termsAtOnce keeps the memory small, however long the log and the list are.
const termsAtOnce = 1000

func answerTerms(ctx context.Context, list *store.Store, terms []querylog.Term, choose chooser, yield func(answer) bool) error {
	for batch := range slices.Chunk(terms, termsAtOnce) {
		texts := make([]string, len(batch))
		for i, term := range batch {
			texts[i] = term.Text
		}
		rows, err := list.CandidatesOf(ctx, texts)
		if err != nil {
			return err
		}
		byKey := map[string][]*store.Row{}
		for i, r := range rows {
			for _, key := range []string{querylog.Key(r.Short.Key), querylog.Key(r.Full.Key)} {
				byKey[key] = append(byKey[key], &rows[i])
			}
		}
		for _, term := range batch {
			key := querylog.Key(term.Text)
			for _, row := range choose(key, byKey[key]) {
				if !yield(answer{term, row}) {
					return nil
				}
			}
		}
	}
	return nil
}

func listedOrNone(_ string, pairs []*store.Row) []*store.Row {
	if listed := slices.DeleteFunc(pairs, func(r *store.Row) bool { return !r.Listed }); len(listed) > 0 {
		return listed
	}
	return []*store.Row{nil}
}

// bestIfMissing gives a term that is neither listed nor known to be no abbreviation its best undecided near miss, or none.
func bestIfMissing(decisions []store.Decision) chooser {
	denied := map[string]bool{}
	for _, d := range decisions {
		if d.NoAbbreviation() {
			denied[querylog.Key(d.Short)] = true
		}
	}
	return func(key string, pairs []*store.Row) []*store.Row {
		if denied[key] || len(pairs) > 0 && pairs[0].Listed {
			return nil
		}
		if best := slices.IndexFunc(pairs, func(r *store.Row) bool { return r.Review == store.Unreviewed }); best >= 0 {
			return pairs[best : best+1]
		}
		return []*store.Row{nil}
	}
}

var termColumns = []column[answer]{
	{name: "term", cell: func(a answer) export.Cell { return export.Text(a.Text) }},
	{name: "asked", cell: func(a answer) export.Cell { return export.Int(a.Asked) }},
}

// missingColumns name a term without a candidate as the abbreviation, for a full form to be filled in.
var missingColumns = slices.Concat(termColumns, []column[answer]{
	{name: "abbreviation", cell: func(a answer) export.Cell {
		if a.row == nil {
			return export.Text(a.Text)
		}
		return export.Text(a.row.Short.Text)
	}},
	answerColumn(rowColumn("full_form")), answerColumn(rowColumn("score")),
	{name: "decision", detail: true, cell: func(answer) export.Cell { return export.Null() }},
})

func answerColumns() []column[answer] {
	columns := append(slices.Clone(termColumns), column[answer]{name: "status", cell: func(a answer) export.Cell {
		if a.row == nil {
			return export.Text("missing")
		}
		return export.Text("listed")
	}})
	for _, c := range rowColumns {
		c.detail = c.detail || strings.HasSuffix(c.name, "_docs")
		columns = append(columns, answerColumn(c))
	}
	return columns
}

func answerColumn(c column[store.Row]) column[answer] {
	return column[answer]{name: c.name, detail: c.detail, cell: func(a answer) export.Cell {
		if a.row == nil {
			return export.Null()
		}
		return c.cell(*a.row)
	}}
}
