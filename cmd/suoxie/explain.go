package main

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/suoxie/suoxie"
	"github.com/suoxie/suoxie/store"
)

func newExplainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "explain SHORT [FULL]",
		Short: "Say why a pair is in the list, or where it was lost",
		Long: `Explain shows the characters that an abbreviation keeps, the counts, example sentences,
the rival full forms, and the evidence that weighed most for and against the pair.
For a pair that is not listed it says what stopped it: a form that was not found, a rule,
or a low score. Without FULL it explains each listed full form, or else the best candidate.`,
		Example: `  suoxie explain 中研院
  suoxie explain 中研院 --plot trend.svg
  suoxie explain 中国银行 中国人民银行`,
		Args:              needArgs(1, 2, "an abbreviation and, if you like, a full form"),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	db, format := addDBFlag(cmd), "text"
	addChoiceFlag(cmd, &format, "format", "output `FORMAT`", "text", "json")
	plot := cmd.Flags().String("plot", "", "also draw the use of the first pair's two forms by month, in `FILE`: .svg or .png")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if slices.ContainsFunc(args, func(form string) bool { return store.Key(form) == "" }) {
			return usageError{errors.New("a form cannot be empty")}
		}
		list, err := db.open(cmd)
		if err != nil {
			return err
		}
		defer list.Close()
		explanations, err := suoxie.Explain(cmd.Context(), list, args[0], strings.Join(args[1:], ""))
		if err != nil {
			return err
		}
		if *plot != "" {
			if err := plotUsage(cmd.Context(), list, explanations[0].Row, *plot); err != nil {
				return err
			}
		}
		if format == "json" {
			return printExplanationsJSON(cmd.OutOrStdout(), explanations)
		}
		return printExplanations(cmd.OutOrStdout(), explanations)
	}
	return cmd
}
