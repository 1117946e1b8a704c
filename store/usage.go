package store

import "context"

// A Month counts the dated articles of one month, and those among them that use each form of a pair.
type Month struct {
	Month                          string // YYYY-MM
	TotalDocs, ShortDocs, FullDocs int
}

// Usage returns the months in which the corpus has dated articles, in order.
// Only the forms of listed pairs are counted.
func (s *Store) Usage(ctx context.Context, short, full string) ([]Month, error) {
	return fetch(ctx, s, func(m *Month) []any { return []any{&m.Month, &m.TotalDocs, &m.ShortDocs, &m.FullDocs} },
		`SELECT p.value ->> 0, sum((form = '') * (p.value ->> 2)), sum((form = ?1) * (p.value ->> 2)), sum((form = ?2) * (p.value ->> 2))
		FROM trend, json_each(periods) p WHERE form IN ('', ?1, ?2) AND p.value ->> 0 <> '' GROUP BY 1 ORDER BY 1`, Key(short), Key(full))
}
