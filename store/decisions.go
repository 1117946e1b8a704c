package store

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/suoxie/suoxie/miner"
)

// A Verdict is the review state of a pair.
type Verdict string

// The review states.
const (
	Unreviewed Verdict = "unreviewed"
	Accepted   Verdict = "accepted"
	Rejected   Verdict = "rejected"
)

// MaxFormLength is the most characters that a form in a decision may have.
const MaxFormLength = 100

// A Decision is a person's verdict on a pair.
type Decision struct {
	// Short and Full may be in either script. Rejecting an empty Full says that Short is no
	// abbreviation, which keeps out every full form that is not accepted, also of later runs.
	Short, Full string
	// Verdict is Unreviewed to undo the pair's decision.
	Verdict Verdict
	// Kind overrides the miner's. If it is empty, Decide takes the kind that the list shows,
	// or miner.Term for a pair that it lacks.
	Kind miner.Kind
	// Note is free text. If it is empty, Decide keeps the pair's earlier note.
	Note string
	// Spelled makes the list show Full as it is written here, and not in the corpus's commonest spelling.
	Spelled bool
	// Time is the time of saving if left zero.
	Time time.Time
}

// NoAbbreviation reports whether the decision is on Short itself, and not on one of its pairs.
func (d Decision) NoAbbreviation() bool { return trim(d.Full) == "" }

// Subject names what was decided on: "北大 = 北京大学", or "今年 as an abbreviation".
func (d Decision) Subject() string {
	if d.NoAbbreviation() {
		return d.Short + " as an abbreviation"
	}
	return d.Short + " = " + d.Full
}

// says reports whether two decisions on one pair say the same, whenever they were made.
func (d Decision) says(other Decision) bool {
	return d.Verdict == other.Verdict && d.Kind == other.Kind && d.Note == other.Note &&
		d.Spelled == other.Spelled && (!d.Spelled || d.Full == other.Full)
}

// What can be wrong with a decision. Test for them with [errors.Is].
var (
	ErrEmptyForm = errors.New("a pair needs both an abbreviation and a full form")
	ErrLongForm  = fmt.Errorf("longer than %d characters", MaxFormLength)
	ErrInvisible = errors.New("a line break, a tab or an invisible character")
	ErrSameForm  = errors.New("the same form")
	ErrSwapped   = errors.New("the abbreviation comes first")
	ErrConflict  = errors.New("the abbreviation was decided on elsewhere in the meantime")
)

// Validate says what is wrong with a decision, if anything.
func (d Decision) Validate() error {
	for _, form := range []string{trim(d.Short), trim(d.Full)} {
		switch {
		case !utf8.ValidString(form):
			return fmt.Errorf("%q is not UTF-8", form)
		case utf8.RuneCountInString(form) > MaxFormLength:
			return fmt.Errorf("%.20s… is %w", form, ErrLongForm)
		case strings.ContainsFunc(form, isInvisible):
			return fmt.Errorf("%q holds %w", form, ErrInvisible)
		}
	}
	switch short, full := Key(d.Short), Key(d.Full); {
	case short == "", full == "" && d.Verdict == Accepted:
		return ErrEmptyForm
	case strings.EqualFold(short, full):
		return fmt.Errorf("%s and %s are %w", d.Short, d.Full, ErrSameForm)
	case d.Verdict == Accepted && isSwapped(short, full):
		return fmt.Errorf("%s is longer than %s: %w", d.Short, d.Full, ErrSwapped)
	case d.Verdict != Accepted && d.Verdict != Rejected && d.Verdict != Unreviewed:
		return fmt.Errorf("decision %q is neither accepted nor rejected", d.Verdict)
	case d.Kind != "" && d.Kind != miner.Name && d.Kind != miner.Term:
		return fmt.Errorf("kind %q is neither name nor term", d.Kind)
	}
	return nil
}

// isSwapped spares a Latin abbreviation, which may well be the longer: UNESCO for 教科文组织.
func isSwapped(short, full string) bool {
	isASCII := func(r rune) bool { return r < utf8.RuneSelf }
	return !strings.ContainsFunc(short, isASCII) && utf8.RuneCountInString(short) > utf8.RuneCountInString(full)
}

func isInvisible(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp) }

func validate(decisions []Decision) error {
	for _, d := range decisions {
		if err := d.Validate(); err != nil {
			return err
		}
	}
	return nil
}

// Decide records the decisions in order, all or none. They are on disk when it returns.
// Accepting a pair that the miner missed adds it to the list. A pair that the list has only
// the other way round is refused with [ErrSwapped].
func (s *Store) Decide(ctx context.Context, decisions ...Decision) error {
	if err := validate(decisions); err != nil {
		return err
	}
	return s.write(ctx, func(q querier) error {
		l, err := ledgerFor(q, decisions)
		if err != nil {
			return err
		}
		for _, d := range decisions {
			line := l.find(d)
			if err := l.checkOrder(line, d); err != nil {
				return err
			}
			l.set(line, line.amended(d))
		}
		return l.save(q)
	})
}

// Revise replaces the decisions on the abbreviation with this key, which its caller saw as from,
// by exactly those in to, and returns them as stored. If they have changed since, it writes nothing
// and fails with [ErrConflict]. A decision in to amends an earlier one there, as in Decide.
func (s *Store) Revise(ctx context.Context, key string, from, to []Decision) (stored []Decision, err error) {
	if err := validate(to); err != nil {
		return nil, err
	}
	err = s.write(ctx, func(q querier) error {
		l, err := readLedger(q, `short = ?1`, key)
		if err != nil {
			return err
		}
		decided := l.decided()
		if len(decided) != len(from) || slices.ContainsFunc(from, func(d Decision) bool { return !l.find(d).decision.says(d) }) {
			return ErrConflict
		}
		for _, line := range decided {
			l.set(line, Decision{Verdict: Unreviewed})
		}
		for _, d := range to {
			if Key(d.Short) != key {
				return fmt.Errorf("%s is no decision on %s", d.Subject(), key)
			}
			line := l.find(d)
			l.set(line, line.amended(d))
		}
		if err := l.save(q); err != nil {
			return err
		}
		stored, err = collect(q, decisionFields, selectDecisions+` WHERE short = ? ORDER BY full`, key)
		return err
	})
	return stored, err
}

// Decisions returns every decision, sorted by key.
func (s *Store) Decisions(ctx context.Context) ([]Decision, error) {
	return fetch(ctx, s, decisionFields, selectDecisions+` ORDER BY short, full`)
}

// DecisionsOn returns the decisions on one abbreviation, typed in either script and either letter case.
func (s *Store) DecisionsOn(ctx context.Context, short string) ([]Decision, error) {
	return fetch(ctx, s, decisionFields, selectDecisions+` WHERE short = ? COLLATE NOCASE ORDER BY short, full`, Key(short))
}

const selectDecisions = `SELECT short_text, full_text, verdict, kind, note, spelled, decided_at FROM decision`

func decisionFields(d *Decision) []any {
	return []any{&d.Short, &d.Full, &d.Verdict, &d.Kind, &d.Note, &d.Spelled, (*timestamp)(&d.Time)}
}
