package main

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/suoxie/suoxie/internal/decisionfile"
	"github.com/suoxie/suoxie/internal/querylog"
	"github.com/suoxie/suoxie/store"
)

func newDecisionsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "decisions",
		Short: "Move decisions between a list and a table",
		Long: `Decisions are what accept, reject and the review page record. As a table they can be
kept in git, edited in a spreadsheet, and brought into another list.`,
		Example: `  suoxie decisions export > decisions.tsv
  suoxie decisions import decisions.tsv`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return usageErrorf("decisions takes export or import") },
	}
	cmd.AddCommand(newDecisionsExportCommand(), newDecisionsImportCommand())
	return cmd
}

func newDecisionsExportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:               "export",
		Short:             "Print every decision, in an order that suits version control",
		Example:           `  suoxie decisions export > decisions.tsv`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	db, format := addDBFlag(cmd), addFormatFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		list, err := db.open(cmd)
		if err != nil {
			return err
		}
		defer list.Close()
		decisions, err := list.Decisions(cmd.Context())
		if err != nil {
			return err
		}
		return printTable(cmd.OutOrStdout(), *format, decisionfile.Table(decisions))
	}
	return cmd
}

func newDecisionsImportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "import FILE",
		Short: "Record the decisions in a table, or accept the pairs of a synonym file",
		Long: `Import reads a table (TSV, CSV, JSON or xlsx; - is standard input) with the columns
abbreviation, full_form and decision, and optionally kind, note and decided_at.
Where it disagrees with the list it wins, unless the list's decision is later.
One bad row stops the import, and nothing is recorded.

Of a synonym file it accepts each pair of terms in which one abbreviates the other,
unless the list has rejected it.`,
		Example: `  suoxie decisions import decisions.tsv
  suoxie decisions import synonyms.txt`,
		Args: needArgs(1, 1, "one file"),
	}
	db := addDBFlag(cmd)
	replace := cmd.Flags().Bool("replace", false, "keep only the table's decisions, and drop all others")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		list, err := db.open(cmd)
		if err != nil {
			return err
		}
		defer list.Close()
		file, err := readDecisions(cmd, args[0])
		decisions := file.Decisions
		if err == nil && file.OfSynonyms && !*replace {
			decisions, err = withoutRejected(cmd, list, decisions)
		}
		if err != nil {
			return err
		}
		if *replace && len(decisions) == 0 {
			return withHint(errors.New("the table holds no decision, so --replace would drop them all"), "check that it is the right file")
		}
		report, err := list.Import(cmd.Context(), decisions, *replace)
		if errors.Is(err, store.ErrSwapped) {
			warnOfSome(cmd, report.Unknown, func(d store.Decision) string { return d.Subject() + " is not in the list" })
			return withHint(errors.Unwrap(err), "nothing was recorded; correct that row and import the file again")
		}
		if err != nil {
			return err
		}
		defer countAccepted(cmd.Context(), cmd, list)
		return printImport(cmd, report)
	}
	return cmd
}

func printImport(cmd *cobra.Command, report store.ImportReport) error {
	for _, d := range report.Removed {
		warnf(cmd, "%s is no longer %s: the table lacks it", d.Subject(), d.Verdict)
	}
	for _, d := range report.Kept {
		warnf(cmd, "%s stays %s: the list's decision is later than the table's", d.Subject(), d.Verdict)
	}
	warnOfSome(cmd, report.Unknown, func(d store.Decision) string { return fmt.Sprintf(unknownRejection, d.Subject()) })
	summary := fmt.Sprintf("%d added, %d changed, %d unchanged, %d removed",
		report.Added, report.Changed, report.Unchanged+len(report.Kept), len(report.Removed))
	if len(report.Unknown) > 0 {
		summary += fmt.Sprintf(", %d rejected but not in the list", len(report.Unknown))
	}
	_, err := fmt.Fprintln(cmd.OutOrStdout(), summary)
	return err
}

// warnOfSome warns of the first items, and counts the rest.
func warnOfSome[T any](cmd *cobra.Command, items []T, warning func(T) string) {
	const most = 20
	for _, item := range items[:min(len(items), most)] {
		warnf(cmd, "%s", warning(item))
	}
	if len(items) > most {
		warnf(cmd, "and %d more like that", len(items)-most)
	}
}

func readDecisions(cmd *cobra.Command, path string) (file decisionfile.File, err error) {
	err = readInput(cmd, path, func(in io.Reader, name string) (err error) {
		if file, err = decisionfile.Read(in, name); file.Undecided > 0 {
			warnf(cmd, "%s: passed over %s with no decision", name, counted(file.Undecided, "row"))
		}
		warnOfSome(cmd, file.Unpaired, func(terms []string) string {
			return fmt.Sprintf("%s: passed over %.80s: no term looks like an abbreviation of another", name, strings.Join(terms, ", "))
		})
		return err
	})
	return file, err
}

// withoutRejected drops the pairs that a reviewer has rejected. A synonym file has no dates, and
// may well be an export from before the review.
func withoutRejected(cmd *cobra.Command, list *store.Store, pairs []store.Decision) (kept []store.Decision, _ error) {
	decisions, err := list.Decisions(cmd.Context())
	rejected := map[[2]string]bool{}
	for _, d := range decisions {
		if d.Verdict == store.Rejected {
			rejected[[2]string{querylog.Key(d.Short), querylog.Key(d.Full)}] = true
		}
	}
	var dropped []store.Decision
	for _, d := range pairs {
		if short := querylog.Key(d.Short); rejected[[2]string{short, querylog.Key(d.Full)}] || rejected[[2]string{short}] {
			dropped = append(dropped, d)
		} else {
			kept = append(kept, d)
		}
	}
	warnOfSome(cmd, dropped, func(d store.Decision) string { return d.Subject() + " stays rejected; `suoxie accept` changes that" })
	return kept, err
}
