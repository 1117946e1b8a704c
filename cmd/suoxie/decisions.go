package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/suoxie/suoxie/internal/decisionfile"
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
		Short: "Record the decisions in a table",
		Long: `Import reads a table (TSV, CSV, JSON or xlsx; - is standard input) with the columns
abbreviation, full_form and decision, and optionally kind, note and decided_at.
Where it disagrees with the list it wins, unless the list's decision is later.
One bad row stops the import, and nothing is recorded.`,
		Example: `  suoxie decisions import decisions.tsv`,
		Args:    needArgs(1, 1, "one file"),
	}
	db := addDBFlag(cmd)
	replace := cmd.Flags().Bool("replace", false, "keep only the table's decisions, and drop all others")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		list, err := db.open(cmd)
		if err != nil {
			return err
		}
		defer list.Close()
		decisions, err := readDecisions(cmd, args[0])
		if err != nil {
			return err
		}
		if *replace && len(decisions) == 0 {
			return withHint(errors.New("the table holds no decision, so --replace would drop them all"), "check that it is the right file")
		}
		report, err := list.Import(cmd.Context(), decisions, *replace)
		if err != nil {
			return err
		}
		for _, d := range report.Removed {
			warnf(cmd, "%s = %s is no longer %s: the table lacks it", d.Short, d.Full, d.Verdict)
		}
		for _, d := range report.Kept {
			warnf(cmd, "%s = %s stays %s: the list's decision is later than the table's", d.Short, d.Full, d.Verdict)
		}
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "%d added, %d changed, %d unchanged, %d removed\n",
			report.Added, report.Changed, report.Unchanged+len(report.Kept), len(report.Removed))
		return err
	}
	return cmd
}

func readDecisions(cmd *cobra.Command, path string) ([]store.Decision, error) {
	in, name := cmd.InOrStdin(), "standard input"
	if path != "-" {
		f, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer f.Close()
		in, name = f, path
	}
	decisions, undecided, err := decisionfile.Read(in, name)
	if undecided > 0 {
		warnf(cmd, "%s: passed over %s with no decision", name, counted(undecided, "row"))
	}
	return decisions, err
}
