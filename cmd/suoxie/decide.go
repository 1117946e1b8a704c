package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/store"
)

func newAcceptCommand() *cobra.Command {
	decision := &store.Decision{Verdict: store.Accepted}
	cmd := decisionCommand(decision, &cobra.Command{
		Use:   "accept SHORT FULL",
		Short: "Mark a pair as right, or add one that the miner missed",
		Long: `Accept keeps a pair in the list with a score of 1, whatever later runs find.
The forms may be in either script.`,
		Example: `  suoxie accept 中研院 中央研究院
  suoxie accept 沪 上海 --kind name`,
	})
	addChoiceFlag(cmd, &decision.Kind, "kind", "the pair's `KIND` (default: the miner's, else term)", miner.Name, miner.Term)
	return cmd
}

func newRejectCommand() *cobra.Command {
	return decisionCommand(&store.Decision{Verdict: store.Rejected}, &cobra.Command{
		Use:   "reject SHORT FULL",
		Short: "Mark a pair as wrong",
		Long: `Reject keeps a pair out of the list and of every export, whatever later runs find.
The forms may be in either script.`,
		Example: `  suoxie reject 中国银行 中国人民银行 --note "two banks"`,
	})
}

func newUndoCommand() *cobra.Command {
	return decisionCommand(&store.Decision{Verdict: store.Unreviewed}, &cobra.Command{
		Use:     "undo SHORT FULL",
		Short:   "Take back the decision on a pair",
		Long:    `Undo leaves a pair as the miner found it. A pair that only accept had added is gone.`,
		Example: `  suoxie undo 沪 上海`,
	})
}

// decisionCommand makes cmd record d for the pair that its arguments name.
func decisionCommand(d *store.Decision, cmd *cobra.Command) *cobra.Command {
	cmd.Args = needArgs(2, 2, "an abbreviation and its full form")
	cmd.ValidArgsFunction = cobra.NoFileCompletions
	db := addDBFlag(cmd)
	if d.Verdict != store.Unreviewed {
		cmd.Flags().StringVar(&d.Note, "note", "", "keep `TEXT` with the decision")
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		d.Short, d.Full = args[0], args[1]
		if err := d.Validate(); err != nil {
			return usageError{err}
		}
		list, err := db.open(cmd)
		if err != nil {
			return err
		}
		defer list.Close()
		return record(cmd, list, *d)
	}
	return cmd
}

func record(cmd *cobra.Command, list *store.Store, d store.Decision) error {
	pair := printable(d.Short + " = " + d.Full)
	before, known, err := list.Pair(cmd.Context(), d.Short, d.Full)
	if err != nil {
		return err
	}
	decided := known && before.Review != store.Unreviewed
	if d.Verdict == store.Unreviewed && !decided {
		return withHint(errors.New("no decision on "+pair), "`suoxie decisions export` prints those that there are")
	}
	if d.Verdict == store.Rejected && !known {
		if _, swapped, err := list.Pair(cmd.Context(), d.Full, d.Short); err == nil && swapped {
			return withHint(usageErrorf("the list has %s the other way round", pair), "the abbreviation comes first")
		}
	}
	if err := list.Decide(cmd.Context(), d); err != nil {
		return err
	}

	message := fmt.Sprintf("%s %s", d.Verdict, pair)
	switch {
	case d.Verdict == store.Unreviewed:
		message = fmt.Sprintf("%s is no longer %s", pair, before.Review)
	case decided && before.Review != d.Verdict:
		message += fmt.Sprintf(", which was %s", before.Review)
	case d.Verdict == store.Accepted && !known && d.Kind == "":
		message += " and added it as a term; for a name, repeat this with --kind name"
	case d.Verdict == store.Accepted && !before.Listed:
		message += " and added it to the list"
	case d.Verdict == store.Rejected && !known:
		warnf(cmd, "%s was not in the list; the decision will keep it out", pair)
	}
	_, err = fmt.Fprintln(cmd.OutOrStdout(), message)
	return err
}
