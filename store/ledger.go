package store

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/suoxie/suoxie/miner"
)

// A ledger holds the pairs of some abbreviations while decisions on them are made, so that
// any number of decisions costs one read and one relisting.
type ledger struct {
	lines   map[caseless][]*ledgerLine
	changed []*ledgerLine
}

// A caseless is a pair's two keys in lower case.
type caseless struct{ short, full string }

func caselessOf(short, full string) caseless {
	return caseless{strings.ToLower(short), strings.ToLower(full)}
}

// A ledgerLine is a pair with its decision. With an empty full it is the abbreviation itself.
type ledgerLine struct {
	short, full string
	// known is false for a pair that the list had neither mined nor decided on.
	known, listed, changed bool
	minedKind              miner.Kind
	decision               Decision
}

// ledgerFor reads the pairs that the decisions may mean, also the other way round.
func ledgerFor(q querier, decisions []Decision) (*ledger, error) {
	keys := make([]string, 0, 2*len(decisions))
	for _, d := range decisions {
		keys = append(keys, Key(d.Short), Key(d.Full))
	}
	return readLedger(q, `short COLLATE NOCASE IN (SELECT value FROM json_each(?1))`, asJSON(&keys))
}

func readLedger(q querier, where string, args ...any) (*ledger, error) {
	lines, err := collect(q, func(l *ledgerLine) []any {
		return append([]any{&l.short, &l.full, &l.listed, &l.minedKind}, decisionFields(&l.decision)...)
	}, `SELECT short, full, e.listed, coalesce(p.kind, ''), coalesce(d.short_text, ''), coalesce(d.full_text, ''),
			coalesce(d.verdict, 'unreviewed'), coalesce(d.kind, ''), coalesce(d.note, ''), coalesce(d.spelled, 0),
			coalesce(d.decided_at, '0001-01-01T00:00:00Z')
		FROM (SELECT short, full, listed FROM entry WHERE `+where+`
			UNION SELECT short, '', 0 FROM entry WHERE `+where+`
			UNION SELECT short, '', 0 FROM decision WHERE full = '' AND `+where+`) e
		LEFT JOIN pair p USING (short, full) LEFT JOIN decision d USING (short, full)
		ORDER BY e.listed DESC, short, full`, args...)
	l := &ledger{lines: make(map[caseless][]*ledgerLine, len(lines))}
	for i := range lines {
		lines[i].known = true
		l.add(&lines[i])
	}
	return l, err
}

func (l *ledger) add(line *ledgerLine) {
	key := caselessOf(line.short, line.full)
	l.lines[key] = append(l.lines[key], line)
}

// find returns the line that d is about, in another letter case if need be, or else a new one.
func (l *ledger) find(d Decision) *ledgerLine {
	short, full := Key(d.Short), Key(d.Full)
	if alike := l.lines[caselessOf(short, full)]; len(alike) > 0 {
		return alike[max(0, slices.IndexFunc(alike, func(l *ledgerLine) bool { return l.short == short && l.full == full }))]
	}
	line := &ledgerLine{short: short, full: full, decision: Decision{Verdict: Unreviewed}}
	l.add(line)
	return line
}

// decided returns the lines that have a decision, sorted by key.
func (l *ledger) decided() []*ledgerLine {
	var decided []*ledgerLine
	for _, alike := range l.lines {
		for _, line := range alike {
			if line.decision.Verdict != Unreviewed {
				decided = append(decided, line)
			}
		}
	}
	slices.SortFunc(decided, byKeys)
	return decided
}

func byKeys(a, b *ledgerLine) int {
	return cmp.Or(strings.Compare(a.short, b.short), strings.Compare(a.full, b.full))
}

// checkOrder refuses a decision on an unknown pair that was surely meant for its reverse.
func (l *ledger) checkOrder(line *ledgerLine, d Decision) error {
	meant := func(reverse *ledgerLine) bool {
		return d.Verdict == Rejected && reverse.known || d.Verdict == Accepted && reverse.listed
	}
	if !line.known && slices.ContainsFunc(l.lines[caselessOf(line.full, line.short)], meant) {
		return fmt.Errorf("the list has %s the other way round: %w", d.Subject(), ErrSwapped)
	}
	return nil
}

// amended returns d with what it leaves open taken from the line.
func (line *ledgerLine) amended(d Decision) Decision {
	old := line.decision
	if d.Verdict == Unreviewed {
		return Decision{Verdict: Unreviewed}
	}
	d.Short = cmp.Or(old.Short, spelling(d.Short, line.short))
	if d.Spelled {
		d.Full = trim(d.Full)
	} else {
		d.Full, d.Spelled = cmp.Or(old.Full, spelling(d.Full, line.full)), old.Spelled
	}
	d.Kind, d.Note = cmp.Or(d.Kind, old.Kind, line.minedKind, miner.Term), cmp.Or(d.Note, old.Note)
	if d.NoAbbreviation() {
		d.Kind = ""
	}
	if d.says(old) {
		return old
	}
	if d.Time.IsZero() {
		d.Time = time.Now()
	}
	return d
}

// spelling returns typed if it is a way to write key, and else key.
func spelling(typed, key string) string {
	if typed == key || Key(typed) != key {
		return key
	}
	return trim(typed)
}

func (l *ledger) set(line *ledgerLine, d Decision) {
	if !line.changed {
		l.changed = append(l.changed, line)
	}
	line.decision, line.changed = d, true
}

// save writes the changed decisions, and relists their abbreviations.
func (l *ledger) save(q querier) error {
	slices.SortFunc(l.changed, byKeys)
	shorts := make([]string, len(l.changed))
	b := q.batch()
	for i, line := range l.changed {
		shorts[i] = line.short
		d := line.decision
		if d.Verdict == Unreviewed {
			b.exec(`DELETE FROM decision WHERE short = ? AND full = ?`, line.short, line.full)
			continue
		}
		// The kind and the corpus's spellings are copied, to outlive a run that loses the pair.
		b.exec(`REPLACE INTO decision (short, full, short_text, full_text, verdict, kind, note, decided_at, spelled)
			VALUES (?1, ?2, coalesce((SELECT text FROM form WHERE form = ?1), ?3),
				coalesce((SELECT text FROM form WHERE form = ?2 AND NOT ?9), ?4), ?5, ?6, ?7, ?8, ?9)`,
			line.short, line.full, d.Short, d.Full, string(d.Verdict), string(d.Kind), d.Note, timestamp(d.Time), d.Spelled)
	}
	if err := b.close(); err != nil {
		return err
	}
	shorts = slices.Compact(shorts)
	return relistWhere(q, `short IN (SELECT value FROM json_each(?1))`, asJSON(&shorts))
}
