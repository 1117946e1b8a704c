package store

import (
	"cmp"
	"context"
	"errors"
	"strings"
)

// An ImportReport says what Import did with each decision.
type ImportReport struct {
	Added, Changed, Unchanged int
	// Removed holds the list's decisions that a replacing import dropped.
	Removed []Decision
	// Kept holds the list's decisions that stand because they are later than the imported ones.
	Kept []Decision
}

// Import merges decisions from elsewhere into the list's, all or none. Where the two disagree
// the imported one wins, unless it has a time and the list's is later. With replace, the list
// is left with exactly the imported decisions.
func (s *Store) Import(ctx context.Context, decisions []Decision, replace bool) (ImportReport, error) {
	if err := validate(decisions); err != nil {
		return ImportReport{}, err
	}
	var report ImportReport
	err := s.write(ctx, func(q querier) error {
		all, err := selectDecisions(q)
		if err != nil {
			return err
		}
		own := map[pairKey]Decision{}
		for _, d := range all {
			own[d.key()] = d
		}
		imported := map[pairKey]bool{}
		for _, d := range decisions {
			if d.Verdict == Unreviewed {
				return errors.New("an imported decision must accept or reject")
			}
			imported[d.key()] = true
			if old, ok := own[d.key()]; report.count(old, ok, d, replace) {
				if err := decide(q, d); err != nil {
					return err
				}
			}
		}
		for _, d := range all {
			if replace && !imported[d.key()] {
				report.Removed = append(report.Removed, d)
				d.Verdict = Unreviewed
				if err := decide(q, d); err != nil {
					return err
				}
			}
		}
		return nil
	})
	return report, err
}

// count files d under its outcome, and reports whether it must be written.
func (r *ImportReport) count(old Decision, decided bool, d Decision, replace bool) bool {
	switch {
	case !decided:
		r.Added++
	case old.Verdict == d.Verdict && old.Kind == cmp.Or(d.Kind, old.Kind) && old.Note == cmp.Or(d.Note, old.Note):
		r.Unchanged++
		return false
	case !replace && !d.Time.IsZero() && old.Time.After(d.Time):
		r.Kept = append(r.Kept, old)
		return false
	default:
		r.Changed++
	}
	return true
}

func (d Decision) key() pairKey {
	return pairKey{strings.ToLower(Key(d.Short)), strings.ToLower(Key(d.Full))}
}
