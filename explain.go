package suoxie

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/store"
)

// An Explanation is all that a list can say about a pair.
type Explanation struct {
	// Row holds only the two forms unless the pair is Known to the list.
	Row   store.Row
	Known bool
	store.Details
	// Status is listed, rejected, low-score, rule, form-not-found or no-candidate.
	// Reason says the same in a sentence.
	Status, Reason string
}

// Explain returns what the list can say about a pair, listed or not. If full is empty it explains
// each listed pair that short is a form of, or else the best candidate.
func Explain(ctx context.Context, list *store.Store, short, full string) ([]Explanation, error) {
	rows, err := rowsToExplain(ctx, list, short, full)
	if err != nil {
		return nil, err
	}
	run, err := list.LastRun(ctx)
	if err != nil {
		return nil, err
	}
	var all []Explanation
	for _, row := range rows {
		e := Explanation{Row: row, Known: true}
		e.Status, e.Reason = outcome(row, run)
		all = append(all, e)
	}
	if len(all) == 0 {
		e := Explanation{Row: store.Row{
			Short: store.Form{Text: short, Key: store.Key(short)}, Full: store.Form{Text: full, Key: store.Key(full)},
		}}
		if e.Status, e.Reason, err = whereLost(ctx, list, e.Row, run); err != nil {
			return nil, err
		}
		all = append(all, e)
	}
	for i, e := range all {
		if all[i].Details, err = list.Details(ctx, e.Row.Short.Key, e.Row.Full.Key); err != nil {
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
	case r.Listed && r.Source == miner.Known:
		return "listed", "Listed: it was given with --known, and the corpus uses it."
	case r.Listed && r.Score < run.MinScore:
		return "listed", fmt.Sprintf("Listed: it was before, and updates have found nothing clearly against it. It scores %.3f, and a new pair needs %g.", r.Score, run.MinScore)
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
	rule := miner.RuleAgainst(r.Short.Key, r.Full.Key)
	switch {
	case err != nil:
		return "", "", err
	case r.Full.Key != "" && r.Full.Key != r.Short.Key && miner.Align(r.Full.Key, r.Short.Key) != nil:
		return "rule", "Not listed this way round: the abbreviation comes first.", nil
	case r.Full.Key != "" && rule != "" && (run.Method == MethodEvidence || miner.Align(r.Short.Key, r.Full.Key) == nil):
		return "rule", stoppedByRule(rule), nil
	case len(missing) > 0:
		return "form-not-found", fmt.Sprintf("Not listed: form not found. The corpus does not use %s as a term of its own, "+
			"or too rarely to pair it.", strings.Join(missing, " or ")), nil
	case r.Full.Key == "":
		return "no-candidate", "Not listed: no full form came near the list. Name one to learn what stopped it.", nil
	}
	return "no-candidate", "Not listed: the two forms were never paired, because a rule on their words or counts " +
		"refused them, or the pair had too low a score to be kept among the near misses.", nil
}
