package store

import (
	"context"

	"github.com/suoxie/suoxie/miner"
)

// CandidatesOf is [Store.Candidates] for many terms at once. It returns each pair once, the listed
// ones first and then the best.
func (s *Store) CandidatesOf(ctx context.Context, terms []string) (rows []Row, err error) {
	keys := make([]string, len(terms))
	for i, term := range terms {
		keys[i] = Key(term)
	}
	err = s.read(ctx, func(q querier) error {
		rows, err = selectRows(q, `(abbreviation_key, full_form_key) IN (
			SELECT short, full FROM (
				SELECT short, full FROM json_each(?1) CROSS JOIN entry ON short = value COLLATE NOCASE
				UNION ALL SELECT short, full FROM json_each(?1) CROSS JOIN entry ON full = value COLLATE NOCASE)) `+bestFirst, asJSON(&keys))
		return err
	})
	return rows, err
}

// Examples returns the example sentences of the forms with these keys.
func (s *Store) Examples(ctx context.Context, keys []string) (map[string][]miner.Example, error) {
	all := map[string][]miner.Example{}
	err := s.read(ctx, func(q querier) (err error) {
		for _, key := range keys {
			if _, done := all[key]; !done && err == nil {
				all[key], err = examples(q, key)
			}
		}
		return err
	})
	return all, err
}
