package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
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
	// Short and Full may be in either script.
	Short, Full string
	// Verdict is Unreviewed to undo the pair's decision.
	Verdict Verdict
	// Kind overrides the miner's. If it is empty, Decide takes the kind that the list shows,
	// or miner.Term for a pair that it lacks.
	Kind miner.Kind
	// Note is free text. If it is empty, Decide keeps the pair's earlier note.
	Note string
	// Time is the time of saving if left zero.
	Time time.Time
}

// Validate says what is wrong with a decision, if anything.
func (d Decision) Validate() error {
	for _, form := range []string{trim(d.Short), trim(d.Full)} {
		switch {
		case form == "":
			return errors.New("a pair needs both an abbreviation and a full form")
		case !utf8.ValidString(form):
			return fmt.Errorf("%q is not UTF-8", form)
		case utf8.RuneCountInString(form) > MaxFormLength:
			return fmt.Errorf("%.20s… is longer than %d characters", form, MaxFormLength)
		case strings.ContainsFunc(form, isInvisible):
			return fmt.Errorf("%q holds a line break, a tab or an invisible character", form)
		}
	}
	switch {
	case strings.EqualFold(Key(d.Short), Key(d.Full)):
		return fmt.Errorf("%s and %s are the same form", d.Short, d.Full)
	case d.Verdict == Accepted && isSwapped(Key(d.Short), Key(d.Full)):
		return fmt.Errorf("%s is longer than %s: the abbreviation comes first", d.Short, d.Full)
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

// Decide records the decisions in order, all or none. They are on disk when it returns.
// Accepting a pair that the miner missed adds it to the list.
func (s *Store) Decide(ctx context.Context, decisions ...Decision) error {
	if err := validate(decisions); err != nil {
		return err
	}
	return s.write(ctx, func(q querier) error {
		for _, d := range decisions {
			if err := decide(q, d); err != nil {
				return err
			}
		}
		return nil
	})
}

func validate(decisions []Decision) error {
	for _, d := range decisions {
		if err := d.Validate(); err != nil {
			return err
		}
	}
	return nil
}

func decide(q querier, d Decision) error {
	row, known, err := selectPair(q, d.Short, d.Full)
	if err != nil {
		return err
	}
	short, full := Key(d.Short), Key(d.Full)
	if known {
		short, full = row.Short.Key, row.Full.Key // they may differ in letter case
	}
	if d.Time.IsZero() {
		d.Time = time.Now()
	}
	if d.Verdict == Unreviewed {
		err = q.exec(`DELETE FROM decision WHERE short = ? AND full = ?`, short, full)
	} else {
		// The kind and the corpus's spellings are copied, to outlive a run that loses the pair.
		err = q.exec(`INSERT INTO decision (short, full, short_text, full_text, verdict, kind, note, decided_at) VALUES (?1, ?2,
				coalesce((SELECT text FROM form WHERE form = ?1), ?3), coalesce((SELECT text FROM form WHERE form = ?2), ?4), ?5, ?6, ?7, ?8)
			ON CONFLICT DO UPDATE SET verdict = ?5, kind = ?6, note = iif(?7 = '', note, ?7),
				decided_at = iif(verdict = ?5 AND kind = ?6 AND ?7 IN ('', note), decided_at, ?8)`,
			short, full, spelling(d.Short, short), spelling(d.Full, full), d.Verdict, cmp.Or(d.Kind, row.Kind, miner.Term), d.Note, timestamp(d.Time))
	}
	if err != nil {
		return err
	}
	return relistOne(q, short)
}

// spelling returns typed if it is a way to write key, and else key.
func spelling(typed, key string) string {
	if Key(typed) == key {
		return trim(typed)
	}
	return key
}

// Decisions returns every decision, sorted by key.
func (s *Store) Decisions(ctx context.Context) (decisions []Decision, err error) {
	err = s.read(ctx, func(q querier) error {
		decisions, err = selectDecisions(q)
		return err
	})
	return decisions, err
}

func selectDecisions(q querier) ([]Decision, error) {
	return collect(q, func(d *Decision) []any {
		return []any{&d.Short, &d.Full, &d.Verdict, &d.Kind, &d.Note, (*timestamp)(&d.Time)}
	}, `SELECT short_text, full_text, verdict, kind, note, decided_at FROM decision ORDER BY short, full`)
}
