package store

import (
	"cmp"
	"iter"
	"slices"

	"github.com/suoxie/suoxie/internal/han"
	"github.com/suoxie/suoxie/miner"
)

// An entry is a pair as the miner and the decisions leave it together.
type entry struct {
	short, full, sense string
	score              float64
	mined              bool // the miner lists it
	kind               miner.Kind
	verdict            Verdict
}

func (e *entry) listed() bool { return e.verdict == Accepted || e.mined && e.verdict != Rejected }

// mayBeName doubts the kind of a pair that the miner never met, which is often just the default.
func (e *entry) mayBeName() bool { return e.kind == miner.Name || e.score == 0 }

func relistAll(q querier) error { return relistWhere(q, `true`) }

// relistWhere derives the table entry again for some abbreviations.
func relistWhere(q querier, where string, args ...any) error {
	entries, err := collect(q, func(e *entry) []any {
		return []any{&e.short, &e.full, &e.sense, &e.score, &e.mined, &e.kind, &e.verdict}
	}, `SELECT short, full, coalesce(p.sense, full), coalesce(p.score, 0), coalesce(p.stopped_by = '', 0), coalesce(d.kind, p.kind),
			coalesce(d.verdict, (SELECT verdict FROM decision WHERE short = e.short AND full = ''), 'unreviewed')
		FROM (SELECT short, full FROM pair WHERE `+where+` UNION SELECT short, full FROM decision WHERE full <> '' AND `+where+`) e
		LEFT JOIN pair p USING (short, full) LEFT JOIN decision d USING (short, full)
		ORDER BY short, full`, args...)
	if err != nil {
		return err
	}
	b := q.batch()
	b.exec(`DELETE FROM entry WHERE `+where, args...)
	for group := range runsOf(entries, func(e entry) string { return e.short }) {
		ambiguous := settleSenses(group) > 1
		for _, e := range group {
			b.exec(`INSERT INTO entry VALUES (?, ?, ?, ?, ?)`, e.short, e.full, e.listed(), e.sense, ambiguous)
		}
	}
	return b.close()
}

// runsOf cuts items into its stretches of equal key.
func runsOf[T any](items []T, key func(T) string) iter.Seq[[]T] {
	return func(yield func([]T) bool) {
		for start, end := 0, 0; start < len(items); start = end {
			for end < len(items) && key(items[end]) == key(items[start]) {
				end++
			}
			if !yield(items[start:end]) {
				return
			}
		}
	}
}

// settleSenses names each sense of one abbreviation after a listed full form, and counts them.
func settleSenses(entries []entry) int {
	var mined, added []*entry
	for i := range entries {
		switch e := &entries[i]; {
		case !e.listed():
			e.sense = e.full
		case e.mined:
			mined = append(mined, e)
		default:
			added = append(added, e)
		}
	}
	slices.SortStableFunc(mined, func(a, b *entry) int { return cmp.Compare(b.score, a.score) })

	// A sense whose best form was rejected passes to the best that is left.
	heads := map[string]string{}
	for _, e := range mined {
		if heads[e.sense] == "" || e.full == e.sense {
			heads[e.sense] = e.full
		}
	}
	for _, e := range mined {
		e.sense = heads[e.sense]
	}
	senses, settled := len(heads), mined
	for _, e := range added {
		if e.sense = senseOfWording(settled[:min(len(settled), mostCompared)], e); e.sense == "" {
			e.sense = e.full
			senses++
		}
		settled = append(settled, e)
	}
	return senses
}

// mostCompared is far more full forms than a real abbreviation has. It keeps the time for a
// table with thousands in proportion.
const mostCompared = 64

// senseOfWording returns the one sense whose every member is a wording of e, or "".
// 中国证券监督管理委员会 joins 证券监督管理委员会, but 上海财经大学 does not join a sense that holds
// both 财经大学 and 中央财经大学.
func senseOfWording(members []*entry, e *entry) string {
	differs := map[string]bool{}
	for _, m := range members {
		differs[m.sense] = differs[m.sense] || !han.SameSense(e.short, m.full, e.full, m.mayBeName() || e.mayBeName())
	}
	found := ""
	for sense := range differs {
		if differs[sense] {
			continue
		}
		if found != "" {
			return ""
		}
		found = sense
	}
	return found
}
