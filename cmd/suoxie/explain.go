package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/suoxie/suoxie/miner"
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
  suoxie explain 中国银行 中国人民银行`,
		Args:              needArgs(1, 2, "an abbreviation and, if you like, a full form"),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	db, format := addDBFlag(cmd), "text"
	addChoiceFlag(cmd, &format, "format", "output `FORMAT`", "text", "json")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if slices.ContainsFunc(args, func(form string) bool { return store.Key(form) == "" }) {
			return usageError{errors.New("a form cannot be empty")}
		}
		list, err := db.open(cmd)
		if err != nil {
			return err
		}
		defer list.Close()
		explanations, err := explain(cmd.Context(), list, args[0], strings.Join(args[1:], ""))
		if err != nil {
			return err
		}
		if format == "json" {
			return printExplanationsJSON(cmd.OutOrStdout(), explanations)
		}
		return printExplanations(cmd.OutOrStdout(), explanations)
	}
	return cmd
}

// An explanation is all that the list can say about a pair.
type explanation struct {
	// row holds only the two forms if the pair is not known.
	row   store.Row
	known bool
	store.Details
	// status is one word for a program, and reason a sentence for a person.
	status, reason string
}

func explain(ctx context.Context, list *store.Store, short, full string) ([]explanation, error) {
	rows, err := rowsToExplain(ctx, list, short, full)
	if err != nil {
		return nil, err
	}
	run, err := list.LastRun(ctx)
	if err != nil {
		return nil, err
	}
	var all []explanation
	for _, row := range rows {
		e := explanation{row: row, known: true}
		e.status, e.reason = outcome(row, run)
		all = append(all, e)
	}
	if len(all) == 0 {
		e := explanation{row: store.Row{
			Short: store.Form{Text: short, Key: store.Key(short)}, Full: store.Form{Text: full, Key: store.Key(full)},
		}}
		if e.status, e.reason, err = whereLost(ctx, list, e.row, run); err != nil {
			return nil, err
		}
		all = append(all, e)
	}
	for i, e := range all {
		if all[i].Details, err = list.Details(ctx, e.row.Short.Key, e.row.Full.Key); err != nil {
			return nil, err
		}
	}
	return all, nil
}

func rowsToExplain(ctx context.Context, list *store.Store, short, full string) ([]store.Row, error) {
	if full != "" {
		row, known, err := list.Pair(ctx, short, full)
		if !known {
			return nil, err
		}
		return []store.Row{row}, nil
	}
	if listed, err := list.Lookup(ctx, short); err != nil || len(listed) > 0 {
		return listed, err
	}
	candidates, err := list.Candidates(ctx, short)
	return candidates[:min(1, len(candidates))], err
}

// outcome says what became of a pair that the list knows.
func outcome(r store.Row, run store.Run) (status, reason string) {
	switch {
	case r.Review == store.Rejected:
		return "rejected", "Not listed: it was rejected in review."
	case r.Source == miner.Manual:
		return "listed", "Listed: it was added in review."
	case r.Review == store.Accepted:
		return "listed", "Listed: it was mined, and accepted in review."
	case r.Listed && r.Source == miner.Defined:
		return "listed", "Listed: the text defines it."
	case r.Listed && r.Score < run.MinScore:
		return "listed", fmt.Sprintf("Listed: an update keeps every earlier pair. It scores %.3f, and a new pair needs %g.", r.Score, run.MinScore)
	case r.Listed:
		return "listed", fmt.Sprintf("Listed: it scores %.3f, and a pair needs %g.", r.Score, run.MinScore)
	case r.StoppedBy == miner.LowScore:
		return "low-score", fmt.Sprintf("Not listed: a low score. It scores %.3f, and a pair needs %g.", r.Score, run.MinScore)
	}
	return "rule", stoppedByRule(r.StoppedBy)
}

func stoppedByRule(rule string) string {
	return fmt.Sprintf("Not listed: the rule %q stopped it: %s.", rule, miner.Gloss(rule).English)
}

// whereLost says, as far as the list can tell, at which step the miner lost a pair.
func whereLost(ctx context.Context, list *store.Store, r store.Row, run store.Run) (status, reason string, err error) {
	forms := slices.DeleteFunc([]string{r.Short.Text, r.Full.Text}, func(form string) bool { return form == "" })
	missing, err := list.MissingTerms(ctx, forms...)
	switch {
	case err != nil:
		return "", "", err
	case r.Full.Key != "" && r.Full.Key != r.Short.Key && miner.Align(r.Full.Key, r.Short.Key) != nil:
		return "rule", "Not listed this way round: the abbreviation comes first.", nil
	case r.Full.Key != "" && miner.Align(r.Short.Key, r.Full.Key) == nil:
		return "rule", fmt.Sprintf("Not listed: by rule, since %s does not hold the characters of %s in order, "+
			"and no definition in the text joins them.", r.Full.Text, r.Short.Text), nil
	case len(missing) > 0:
		return "form-not-found", fmt.Sprintf("Not listed: form not found. The corpus does not use %s as a term of its own, "+
			"or too rarely to pair it.", strings.Join(missing, " or ")), nil
	case r.Full.Key == "":
		return "no-candidate", "Not listed: no full form came near the list. Name one to learn what stopped it.", nil
	}
	if rule := miner.RuleAgainst(r.Short.Key, r.Full.Key); rule != "" && run.Method == methodEvidence {
		return "rule", stoppedByRule(rule), nil
	}
	return "no-candidate", "Not listed: the two forms were never paired, because a rule on their words or counts " +
		"refused them, or the pair had too low a score to be kept among the near misses.", nil
}
