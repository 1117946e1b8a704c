package store

import (
	"cmp"
	"context"
	"errors"
	"slices"
)

// An ImportReport says what Import did with each decision.
type ImportReport struct {
	Added, Changed, Unchanged int
	// Unknown holds the rejections of pairs that the list does not have. They are recorded for
	// later runs, but are often slips, and so do not count as added.
	Unknown []Decision
	// Removed holds the list's decisions that a replacing import dropped.
	Removed []Decision
	// Kept holds the list's decisions that stand because they are later than the imported ones.
	Kept []Decision
}

// Import merges decisions from elsewhere into the list's, all or none. Where the two disagree
// the imported one wins, unless it has a time and the list's is later. With replace, the list
// is left with exactly the imported decisions. It refuses what [Store.Decide] refuses.
func (s *Store) Import(ctx context.Context, decisions []Decision, replace bool) (ImportReport, error) {
	if err := validate(decisions); err != nil {
		return ImportReport{}, err
	}
	if slices.ContainsFunc(decisions, func(d Decision) bool { return d.Verdict == Unreviewed }) {
		return ImportReport{}, errors.New("an imported decision must accept or reject")
	}
	var report ImportReport
	err := s.write(ctx, func(q querier) (err error) {
		var l *ledger
		if replace {
			l, err = readLedger(q, `true`)
		} else {
			l, err = ledgerFor(q, decisions)
		}
		if err != nil {
			return err
		}
		imported := make(map[*ledgerLine]bool, len(decisions))
		for _, d := range decisions {
			line := l.find(d)
			imported[line] = true
			if swapped := l.checkOrder(line, d); swapped != nil {
				err = cmp.Or(err, swapped)
			} else if report.count(line, d, replace) {
				l.set(line, line.amended(d))
			}
		}
		if err != nil {
			return err
		}
		for _, line := range l.decided() {
			if replace && !imported[line] {
				report.Removed = append(report.Removed, line.decision)
				l.set(line, Decision{Verdict: Unreviewed})
			}
		}
		return l.save(q)
	})
	return report, err
}

// count files d under its outcome, and reports whether it must be written.
func (r *ImportReport) count(line *ledgerLine, d Decision, replace bool) bool {
	switch old := line.decision; {
	case old.Verdict == Unreviewed && !line.known && d.Verdict == Rejected && !d.NoAbbreviation():
		r.Unknown = append(r.Unknown, d)
	case old.Verdict == Unreviewed:
		r.Added++
	case line.amended(d).says(old):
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
