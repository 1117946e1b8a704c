package store

import (
	"context"
	"slices"

	"github.com/suoxie/suoxie/miner"
)

// Uncounted returns the accepted pairs that the miner does not list and that have not been counted
// in the kept articles since the last run. It returns none if no articles are kept.
func (s *Store) Uncounted(ctx context.Context) (rows []Row, err error) {
	err = s.read(ctx, func(q querier) error {
		rows, err = selectUncounted(q)
		return err
	})
	return rows, err
}

func selectUncounted(q querier) ([]Row, error) {
	return selectRows(q, `(abbreviation_key, full_form_key) IN (
		SELECT short, full FROM decision WHERE verdict = 'accepted' AND EXISTS (SELECT 1 FROM companion)
		EXCEPT SELECT short, full FROM unmined_pair) AND source = 'manual'`)
}

// SaveCounts stores what the kept articles show of accepted pairs, as miner.Corpus.Describe gives it.
// Of the result it takes only the pairs in counted. It does nothing if run is no longer the last.
func (s *Store) SaveCounts(ctx context.Context, run Run, counted []Row, result *miner.Result) error {
	return s.write(ctx, func(q querier) error {
		var last int
		if err := q.row(`SELECT max(id) FROM run`).Scan(&last); err != nil || last != run.ID {
			return err
		}
		in, b := scope{recounts: true, kept: true}, q.batch()
		pairs, forms := minedPairs(result, run.ID, in), map[string]*miner.Form{}
		for _, r := range counted {
			p := minedPair{Pair: miner.Pair{Short: r.Short.Key, Full: r.Full.Key}}
			if at, found := slices.BinarySearchFunc(pairs, p, byKey); found {
				p, forms[p.Short], forms[p.Full] = pairs[at], result.Forms[p.Short], result.Forms[p.Full]
			}
			b.exec(`DELETE FROM unmined_pair WHERE short = ? AND full = ?`, p.Short, p.Full)
			writeUnmined(b, p)
		}
		writeForms(b, forms, run.Examples, in, false)
		writeSenseModels(b, result.SenseModels)
		settleForms(b, run.Examples)
		return b.close()
	})
}
