package store

import (
	"cmp"
	"maps"
	"slices"

	"github.com/suoxie/suoxie/miner"
)

type pairKey struct{ short, full string }

// A minedPair is a row of the table pair.
type minedPair struct {
	miner.Pair
	firstDate, lastDate string
	// firstRun is the run that first listed the pair or, for a near miss, first met it.
	firstRun, lastRun int
}

func (p *minedPair) key() pairKey { return pairKey{p.Short, p.Full} }

func (p *minedPair) listed() bool { return p.StoppedBy == "" }

func (p *minedPair) fields() []any {
	return []any{&p.Short, &p.Full, &p.Score, &p.Kind, &p.Source, &p.Sense, &p.BothDocs, &p.Pattern,
		&p.StoppedBy, &p.firstDate, &p.lastDate, &p.firstRun, &p.lastRun, &p.Share}
}

// writeMined brings every table that the miner fills up to date with a run.
func writeMined(q querier, result *miner.Result, run Run) error {
	earlier, err := collect(q, (*minedPair).fields, `SELECT short, full, score, kind, source, sense, both_docs, pattern,
		stopped_by, first_date, last_date, first_run, last_run, coalesce(share, 0) FROM pair`)
	if err != nil {
		return err
	}
	pairs := minedPairs(result, run.ID)
	b := q.batch()
	if run.Mode == Update {
		pairs = mergePairs(earlier, pairs)
	} else {
		keepFirstRuns(earlier, pairs)
		for _, table := range []string{"article", "pair", "evidence", "trend", "unmined_pair", "form", "spelling", "example", "term", "sense_model"} {
			b.exec(`DELETE FROM ` + table)
		}
	}
	writeArticles(b, run.Fingerprints)
	writePairs(b, pairs)
	writeTrend(b, "", result.Periods)
	writeForms(b, result.Forms, run.Examples)
	if run.Mode == Update {
		settleForms(b, run.Examples)
	}
	for _, short := range slices.Sorted(maps.Keys(result.SenseModels)) {
		b.exec(`INSERT OR REPLACE INTO sense_model VALUES (?, ?)`, short, result.SenseModels[short])
	}
	return b.close()
}

// minedPairs returns a result's pairs and near misses in key order, which packs the tables best.
func minedPairs(result *miner.Result, runID int) []minedPair {
	var pairs []minedPair
	for i, p := range slices.Concat(result.Pairs, result.NearMisses) {
		if i >= len(result.Pairs) {
			p.StoppedBy = cmp.Or(p.StoppedBy, miner.LowScore)
		}
		p.Sense = cmp.Or(p.Sense, p.Full)
		p.Source = cmp.Or(p.Source, miner.Inferred)
		m := minedPair{Pair: p, firstRun: runID, lastRun: runID}
		if s, f := result.Forms[p.Short], result.Forms[p.Full]; s != nil && f != nil && s.FirstDate != "" && f.FirstDate != "" {
			// The span in which both forms were in use, or else the gap between their spans.
			from, to := max(s.FirstDate, f.FirstDate), min(s.LastDate, f.LastDate)
			m.firstDate, m.lastDate = min(from, to), max(from, to)
		}
		pairs = append(pairs, m)
	}
	slices.SortStableFunc(pairs, func(a, b minedPair) int {
		return cmp.Or(cmp.Compare(a.Short, b.Short), cmp.Compare(a.Full, b.Full))
	})
	return slices.CompactFunc(pairs, func(a, b minedPair) bool { return a.key() == b.key() })
}

// keepFirstRuns keeps a pair that was listed before a replacement from counting as new.
func keepFirstRuns(earlier, pairs []minedPair) {
	firstRun := map[pairKey]int{}
	for _, p := range earlier {
		if p.listed() {
			firstRun[p.key()] = p.firstRun
		}
	}
	for i, p := range pairs {
		pairs[i].firstRun = cmp.Or(firstRun[p.key()], p.firstRun)
	}
}

func writeArticles(b *batch, fingerprints []uint64) {
	for _, f := range slices.Compact(slices.Sorted(slices.Values(fingerprints))) {
		if b.exec(`INSERT OR IGNORE INTO article VALUES (?)`, int64(f)) == 0 {
			b.err = cmp.Or(b.err, ErrOverlap)
			return
		}
	}
}

// writePairs leaves the stored evidence of a pair that brings none.
func writePairs(b *batch, pairs []minedPair) {
	for _, p := range pairs {
		b.exec(`INSERT OR REPLACE INTO pair VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, nullif(?, 0), 0, ?7)`, p.fields()...)
		if len(p.Evidence) > 0 {
			b.exec(`INSERT OR REPLACE INTO evidence VALUES (?, ?, ?)`, p.Short, p.Full, evidenceJSON(p.Evidence))
		}
	}
}

// writeForms adds the forms' counts and examples to those stored.
func writeForms(b *batch, forms map[string]*miner.Form, examples int) {
	for _, key := range slices.Sorted(maps.Keys(forms)) {
		f, text := forms[key], key
		for _, s := range slices.Backward(f.Spellings) {
			b.exec(`INSERT INTO spelling VALUES (?, ?, ?, 0) ON CONFLICT DO UPDATE SET count = count + excluded.count`, key, s.Text, s.Count)
			text = s.Text
		}
		b.exec(`INSERT INTO form VALUES (?, ?, ?, ?, ?, 0, 0, 0, ?)
			ON CONFLICT DO UPDATE SET docs = docs + excluded.docs, text_docs = text_docs + excluded.text_docs, tail_docs = tail_docs + excluded.tail_docs`,
			key, text, f.Docs, f.TextDocs, f.TailDocs, namesJSON(f.LongerNames))
		writeTrend(b, key, f.Periods)
		// Examples are read from the highest rowid down: the latest run's first, in the miner's order.
		for _, e := range slices.Backward(f.Examples[:max(0, min(examples, len(f.Examples)))]) {
			b.exec(`INSERT INTO example VALUES (?, ?, ?, ?, ?, ?, ?)`, key, e.Sentence, e.Start, e.End, e.ArticleID, e.Date, e.Category)
		}
	}
}

func writeTrend(b *batch, form string, periods []miner.Period) {
	if len(periods) > 0 {
		b.exec(`INSERT INTO trend VALUES (?, 0, ?)`, form, periodsJSON(periods))
	}
}
