package store

import (
	"cmp"
	"context"
	"database/sql"
	"slices"

	"github.com/suoxie/suoxie/internal/han"
	"github.com/suoxie/suoxie/miner"
)

// stayingOdds is the part of a new pair's odds that a listed pair needs to stay. Below 1, it keeps
// pairs near the threshold from coming and going every week.
const stayingOdds = 2.0 / 3

// speaksAgainst reports whether a fresh finding is clearly one of a wrong pair.
func speaksAgainst(fresh *minedPair, minScore float64) bool {
	staying := stayingOdds * minScore / (stayingOdds*minScore + 1 - minScore)
	return !fresh.listed() && (fresh.StoppedBy != miner.LowScore || fresh.Score < staying)
}

// mergePairs returns the list's pairs after an update, in key order.
func mergePairs(earlier, fresh []minedPair, in scope, minScore float64) []minedPair {
	left := make(map[pairKey]minedPair, len(earlier))
	for _, old := range earlier {
		if !in.recounts { // the result knows none of the pair's articles
			old.carried = sql.Null[int]{V: old.BothDocs, Valid: old.carried.Valid}
		}
		left[old.key()] = old
	}
	merged := slices.Clone(fresh)
	carried := map[pairKey]bool{}
	for i, p := range fresh {
		if old, found := left[p.key()]; found {
			delete(left, p.key())
			merged[i], carried[p.key()] = mergePair(old, p, in, minScore)
		}
	}
	for key, old := range left {
		if old.carried.Valid || !in.recounts {
			merged, carried[key] = append(merged, old), true
		}
	}
	slices.SortFunc(merged, byKey)
	joinSenses(merged, carried)
	return merged
}

// mergePair judges a pair by whichever saw more of it, the earlier runs or the fresh one.
// It reports whether that was the earlier.
func mergePair(old, fresh minedPair, in scope, minScore float64) (p minedPair, carried bool) {
	partial := old.carried.Valid || !in.recounts
	outweighs := fresh.BothDocs > old.carried.V && (fresh.listed() || old.Source == miner.Inferred && in.recounts)
	joins := fresh.listed() && !old.listed()
	switch p = fresh; {
	case partial && !outweighs && !joins && fresh.StoppedBy != miner.KnownWrong:
		p, carried = old, true // with no Evidence, so that the stored features stay
	case old.listed() && !speaksAgainst(&fresh, minScore):
		p.StoppedBy = ""
	}
	if p.firstRun, p.lastRun = old.firstRun, fresh.lastRun; joins {
		p.firstRun = fresh.firstRun
	}
	if !partial {
		return p, false
	}
	p.BothDocs, p.keptBothDocs = old.BothDocs+fresh.BothDocs, old.keptBothDocs+fresh.keptBothDocs
	if in.recounts {
		p.BothDocs, p.keptBothDocs = p.BothDocs-old.keptBothDocs, fresh.keptBothDocs
	}
	if p.carried = old.carried; !in.kept {
		p.carried = sql.Null[int]{V: max(p.BothDocs, old.carried.V), Valid: true}
	} else if joins { // it owes its place to the kept articles alone
		p.carried.V = -1
	}
	p.firstDate = min(cmp.Or(old.firstDate, fresh.firstDate), cmp.Or(fresh.firstDate, old.firstDate))
	p.lastDate = max(old.lastDate, fresh.lastDate)
	if old.listed() && old.Source == miner.Defined {
		p.Source = miner.Defined
	}
	return p, carried
}

// joinSenses puts each carried pair into the fresh sense that it is a wording of, if there is one,
// so that two runs that met different wordings do not make an abbreviation ambiguous.
func joinSenses(pairs []minedPair, carried map[pairKey]bool) {
	fresh, earlier := map[string][]*minedPair{}, map[pairKey][]*minedPair{}
	for i := range pairs {
		switch p := &pairs[i]; {
		case p.listed() && carried[p.key()]:
			earlier[pairKey{p.Short, p.Sense}] = append(earlier[pairKey{p.Short, p.Sense}], p)
		case p.listed():
			fresh[p.Short] = append(fresh[p.Short], p)
		}
	}
	for sense, members := range earlier {
		at := slices.IndexFunc(fresh[sense.short], func(p *minedPair) bool {
			return p.Full == sense.full || p.Sense == sense.full || !slices.ContainsFunc(members, func(m *minedPair) bool {
				return !han.SameSense(p.Short, p.Full, m.Full, p.Kind == miner.Name || m.Kind == miner.Name)
			})
		})
		for _, m := range members {
			if at >= 0 {
				m.Sense = fresh[sense.short][at].Sense
			}
		}
	}
}

// carryAll notes that articles behind the list's pairs are gone.
func carryAll(q querier) error {
	return q.exec(`UPDATE pair SET carried = max(both_docs, coalesce(carried, 0))`)
}

// freezeCounts notes that all kept articles are gone, so that later runs add to their counts.
func freezeCounts(q querier) error {
	if err := carryAll(q); err != nil {
		return err
	}
	return q.exec(`UPDATE pair SET kept_both_docs = 0; UPDATE spelling SET kept_count = 0; UPDATE trend SET kept = 0;
		UPDATE form SET kept_docs = 0, kept_text_docs = 0, kept_tail_docs = 0; DELETE FROM main.companion`)
}

// Carried counts the listed pairs that rest on articles that are not kept.
func (s *Store) Carried(ctx context.Context) (n int, err error) {
	err = s.read(ctx, func(q querier) error {
		return q.row(`SELECT count(*) FROM pair JOIN entry USING (short, full) WHERE listed AND stopped_by = '' AND carried >= 0`).Scan(&n)
	})
	return n, err
}
