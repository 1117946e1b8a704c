package store

import (
	"cmp"
	"database/sql"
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
	keptBothDocs      int
	// carried is BothDocs as it was when articles behind the pair were last not kept,
	// or -1 if they add to its counts but had not listed it.
	carried sql.Null[int]
}

func (p *minedPair) key() pairKey { return pairKey{p.Short, p.Full} }

func (p *minedPair) listed() bool { return p.StoppedBy == "" }

func (p *minedPair) fields() []any {
	return []any{&p.Short, &p.Full, &p.Score, &p.Kind, &p.Source, &p.Sense, &p.BothDocs, &p.Pattern,
		&p.StoppedBy, &p.firstDate, &p.lastDate, &p.firstRun, &p.lastRun, &p.Share, &p.keptBothDocs, &p.carried, &p.Salience}
}

func byKey(a, b minedPair) int {
	return cmp.Or(cmp.Compare(a.Short, b.Short), cmp.Compare(a.Full, b.Full))
}

// A scope says how a result stands to the list's kept articles.
type scope struct {
	// recounts: the result covers all articles kept before, so its counts take the place of theirs.
	recounts bool
	// kept: the result's own articles are kept.
	kept bool
}

// writeMined brings every table that the miner fills up to date with a run.
func writeMined(q querier, result *miner.Result, run Run, in scope) error {
	earlier, err := collect(q, (*minedPair).fields, `SELECT short, full, score, kind, source, sense, both_docs, pattern,
		stopped_by, first_date, last_date, first_run, last_run, coalesce(share, 0), kept_both_docs, carried, coalesce(salience, 0) FROM pair`)
	if err != nil {
		return err
	}
	// An update of a list whose every article is kept has nothing to add to.
	afresh := run.Mode != Update
	if in.recounts {
		err := q.row(`SELECT NOT EXISTS (SELECT 1 FROM pair WHERE carried IS NOT NULL)
			AND NOT EXISTS (SELECT 1 FROM trend WHERE NOT kept)`).Scan(&afresh)
		if err != nil {
			return err
		}
	}
	b := q.batch()
	switch {
	case afresh:
		clearTables(b, "evidence", "form", "spelling", "example", "trend", "unmined_pair", "term", "sense_model")
	case in.recounts:
		clearTables(b, "unmined_pair")
		b.exec(`DELETE FROM trend WHERE kept`)
	}

	fresh := minedPairs(result, run.ID, in)
	counted := countedPairs(run.Counted)
	for _, p := range fresh {
		if counted[p.key()] && !p.listed() {
			writeUnmined(b, p)
		}
	}
	if run.Mode == Update {
		fresh = mergePairs(earlier, fresh, in, run.MinScore)
	} else {
		keepFirstRuns(earlier, fresh)
		clearTables(b, "article")
	}
	// A pair that was only counted is no near miss.
	writePairs(b, slices.DeleteFunc(fresh, func(p minedPair) bool { return p.StoppedBy == miner.NotMined }))
	writeArticles(b, run.Fingerprints)
	writeTrend(b, "", result.Periods, in)
	writeForms(b, result.Forms, run.Examples, in, afresh)
	writeSenseModels(b, result.SenseModels)
	if !afresh {
		deleteOrphans(b)
		settleForms(b, run.Examples)
	}
	return b.close()
}

func clearTables(b *batch, tables ...string) {
	for _, table := range tables {
		b.exec(`DELETE FROM ` + table)
	}
}

func countedPairs(pairs []miner.KnownPair) map[pairKey]bool {
	set := make(map[pairKey]bool, len(pairs))
	for _, p := range pairs {
		set[pairKey{Key(p.Short), Key(p.Full)}] = true
	}
	return set
}

// minedPairs returns a result's pairs and near misses in key order, which packs the tables best.
func minedPairs(result *miner.Result, runID int, in scope) []minedPair {
	pairs := make([]minedPair, 0, len(result.Pairs)+len(result.NearMisses))
	for i, p := range slices.Concat(result.Pairs, result.NearMisses) {
		if i >= len(result.Pairs) {
			p.StoppedBy = cmp.Or(p.StoppedBy, miner.LowScore)
		}
		p.Sense = cmp.Or(p.Sense, p.Full)
		p.Source = cmp.Or(p.Source, miner.Inferred)
		m := minedPair{Pair: p, firstRun: runID, lastRun: runID, carried: sql.Null[int]{V: p.BothDocs, Valid: !in.kept}}
		if in.kept {
			m.keptBothDocs = p.BothDocs
		}
		if s, f := result.Forms[p.Short], result.Forms[p.Full]; s != nil && f != nil && s.FirstDate != "" && f.FirstDate != "" {
			// The span in which both forms were in use, or else the gap between their spans.
			from, to := max(s.FirstDate, f.FirstDate), min(s.LastDate, f.LastDate)
			m.firstDate, m.lastDate = min(from, to), max(from, to)
		}
		pairs = append(pairs, m)
	}
	slices.SortStableFunc(pairs, byKey)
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
	distinct := slices.Compact(slices.Sorted(slices.Values(fingerprints)))
	if b.exec(`INSERT OR IGNORE INTO article SELECT value FROM json_each(?)`, integersJSON(distinct)) < int64(len(distinct)) {
		b.err = cmp.Or(b.err, ErrOverlap)
	}
}

// writePairs leaves the stored evidence of a pair that brings none.
func writePairs(b *batch, pairs []minedPair) {
	clearTables(b, "pair")
	for _, p := range pairs {
		b.exec(`INSERT INTO pair VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, nullif(?, 0), ?, ?, nullif(?, 0))`,
			p.Short, p.Full, p.Score, string(p.Kind), string(p.Source), p.Sense, p.BothDocs, p.Pattern,
			p.StoppedBy, p.firstDate, p.lastDate, p.firstRun, p.lastRun, p.Share, p.keptBothDocs, p.carried, p.Salience)
		if len(p.Evidence) > 0 {
			b.exec(`INSERT OR REPLACE INTO evidence VALUES (?, ?, ?)`, p.Short, p.Full, evidenceJSON(p.Evidence))
		}
	}
}

func writeUnmined(b *batch, p minedPair) {
	b.exec(`INSERT INTO unmined_pair VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT DO UPDATE SET both_docs = both_docs + ?3,
		first_date = iif(first_date = '', ?4, first_date), last_date = max(last_date, ?5)`, p.Short, p.Full, p.BothDocs, p.firstDate, p.lastDate)
}

func writeSenseModels(b *batch, models map[string][]byte) {
	for _, short := range slices.Sorted(maps.Keys(models)) {
		b.exec(`INSERT OR REPLACE INTO sense_model VALUES (?, ?)`, short, models[short])
	}
}

// deleteOrphans deletes what belongs to no pair any more.
func deleteOrphans(b *batch) {
	b.exec(`DELETE FROM evidence WHERE (short, full) NOT IN (SELECT short, full FROM pair)`)
	b.exec(`DELETE FROM form WHERE form NOT IN (
		SELECT short FROM pair UNION SELECT full FROM pair UNION SELECT short FROM decision UNION SELECT full FROM decision)`)
	for _, table := range []string{"spelling", "example", "trend"} {
		b.exec(`DELETE FROM ` + table + ` WHERE form <> '' AND form NOT IN (SELECT form FROM form)`)
	}
	b.exec(`DELETE FROM sense_model WHERE short NOT IN (SELECT form FROM form)`)
}
