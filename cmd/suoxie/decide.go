package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/suoxie/suoxie"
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
The forms may be in either script. With --no-abbreviation it takes SHORT alone, and keeps
out every full form that you have not accepted.`,
		Example: `  suoxie reject 中国银行 中国人民银行 --note "two banks"
  suoxie reject 今年 --no-abbreviation`,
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
	var alone bool
	if d.Verdict != store.Accepted {
		cmd.Flags().BoolVar(&alone, "no-abbreviation", false, "the decision is that SHORT, given alone, is no abbreviation")
	}
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if alone {
			return needArgs(1, 1, "one word with --no-abbreviation")(cmd, args)
		}
		return needArgs(2, 2, "an abbreviation and its full form")(cmd, args)
	}
	cmd.ValidArgsFunction = cobra.NoFileCompletions
	db := addDBFlag(cmd)
	if d.Verdict != store.Unreviewed {
		cmd.Flags().StringVar(&d.Note, "note", "", "keep `TEXT` with the decision")
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if d.Short = args[0]; !alone {
			d.Full = args[1]
		}
		if d.NoAbbreviation() && !alone {
			return usageError{store.ErrEmptyForm}
		}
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
	subject := printable(d.Subject())
	row, known, err := list.Pair(cmd.Context(), d.Short, d.Full)
	if err != nil {
		return err
	}
	earlier, err := list.DecisionsOn(cmd.Context(), d.Short)
	if err != nil {
		return err
	}
	before := store.Unreviewed
	for _, e := range earlier {
		if strings.EqualFold(store.Key(e.Full), store.Key(d.Full)) {
			before = e.Verdict
		}
	}
	if d.Verdict == store.Unreviewed && before == store.Unreviewed {
		return withHint(errors.New("no decision on "+subject), "`suoxie decisions export` prints those that there are")
	}
	if err := list.Decide(cmd.Context(), d); errors.Is(err, store.ErrSwapped) {
		return usageError{errors.Unwrap(err)}
	} else if err != nil {
		return err
	}

	message := fmt.Sprintf("%s %s", d.Verdict, subject)
	switch {
	case d.Verdict == store.Unreviewed:
		message = fmt.Sprintf("%s is no longer %s", subject, before)
	case d.NoAbbreviation():
		for _, e := range earlier {
			if e.Verdict == store.Accepted {
				warnf(cmd, "%s stays accepted until you reject it", e.Subject())
			}
		}
	case before != store.Unreviewed && before != d.Verdict:
		message += fmt.Sprintf(", which was %s", before)
	case d.Verdict == store.Accepted && !known && d.Kind == "":
		message += " and added it as a term; for a name, repeat this with --kind name"
	case d.Verdict == store.Accepted && !row.Listed:
		message += " and added it to the list"
	case d.Verdict == store.Rejected && !known:
		warnf(cmd, unknownRejection, subject)
	}
	_, err = fmt.Fprintln(cmd.OutOrStdout(), message)
	countAccepted(cmd.Context(), cmd, list)
	return err
}

const unknownRejection = "%s was not in the list; the decision will keep it out"

// countAccepted follows every decision. Its failure is only a warning, since the decision stands.
func countAccepted(ctx context.Context, cmd *cobra.Command, list *store.Store) {
	if err := suoxie.CountAccepted(ctx, list); err != nil {
		warnf(cmd, "accepted pairs have no counts or examples until the next decision or run: %v", err)
	}
}
