package store

import (
	"cmp"
	"iter"
	"slices"
	"strings"
)

// An entry is a pair as the miner and the decisions leave it together.
type entry struct {
	short, full, sense string
	score              float64
	mined              bool // the miner lists it
	verdict            Verdict
}

func (e *entry) listed() bool { return e.verdict == Accepted || e.mined && e.verdict != Rejected }

func relistAll(q querier) error { return relistWhere(q, `true`) }

func relistOne(q querier, short string) error { return relistWhere(q, `short = ?1`, short) }

// relistWhere derives the table entry again for some abbreviations.
func relistWhere(q querier, where string, args ...any) error {
	entries, err := collect(q, func(e *entry) []any {
		return []any{&e.short, &e.full, &e.sense, &e.score, &e.mined, &e.verdict}
	}, `SELECT short, full, coalesce(p.sense, full), coalesce(p.score, 0), coalesce(p.stopped_by = '', 0), coalesce(d.verdict, 'unreviewed')
		FROM (SELECT short, full FROM pair WHERE `+where+` UNION SELECT short, full FROM decision WHERE `+where+`)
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
	members := map[string][]string{}
	for _, e := range mined {
		e.sense = heads[e.sense]
		members[e.sense] = append(members[e.sense], e.full)
	}
	for _, e := range added {
		e.sense = cmp.Or(senseOfVariant(members, e.full), e.full)
		members[e.sense] = append(members[e.sense], e.full)
	}
	return len(members)
}

// senseOfVariant returns the one sense that full is a variant of, or "". A variant adds words to
// or drops words from every member: 中国证券监督管理委员会 joins 证券监督管理委员会, but 上海财经大学
// does not join a sense that holds both 财经大学 and 中央财经大学.
func senseOfVariant(members map[string][]string, full string) string {
	found := ""
	for sense, forms := range members {
		differs := func(form string) bool { return !within(form, full) && !within(full, form) }
		if slices.ContainsFunc(forms, differs) {
			continue
		}
		if found != "" {
			return ""
		}
		found = sense
	}
	return found
}

// within reports whether long holds the characters of short in their order.
func within(short, long string) bool {
	for _, r := range short {
		var ok bool
		if _, long, ok = strings.Cut(long, string(r)); !ok {
			return false
		}
	}
	return true
}
