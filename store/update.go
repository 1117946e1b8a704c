package store

import (
	"cmp"
	"maps"
	"slices"

	"github.com/suoxie/suoxie/miner"
)

// mergePairs returns the rows to write when the pairs of new articles are added to earlier ones.
// A pair that was listed stays listed.
func mergePairs(earlier, fresh []minedPair) []minedPair {
	known := map[string][]minedPair{}
	for _, p := range earlier {
		known[p.Short] = append(known[p.Short], p)
	}
	var merged []minedPair
	for group := range runsOf(fresh, func(p minedPair) string { return p.Short }) {
		old := known[group[0].Short]
		for i, p := range group {
			if j := slices.IndexFunc(old, func(o minedPair) bool { return o.Full == p.Full }); j >= 0 {
				group[i] = mergePair(old[j], p)
			}
		}
		continueSenses(old, group)
		merged = append(merged, group...)
	}
	return merged
}

// mergePair adds a run's findings on a pair to the earlier ones.
func mergePair(old, fresh minedPair) minedPair {
	// Each side counts for as many articles as it saw.
	oldWeight, freshWeight := float64(old.BothDocs+1), float64(fresh.BothDocs+1)
	p := fresh
	if old.listed() && (!fresh.listed() || oldWeight > freshWeight) {
		p = old               // with no Evidence, so that the stored features stay
		p.Sense = fresh.Sense // for continueSenses to settle
	}
	p.BothDocs = old.BothDocs + fresh.BothDocs
	p.firstDate = min(cmp.Or(old.firstDate, fresh.firstDate), cmp.Or(fresh.firstDate, old.firstDate))
	p.lastDate = max(old.lastDate, fresh.lastDate)
	p.lastRun = fresh.lastRun
	if joinsList := fresh.listed() && !old.listed(); !joinsList {
		p.Score = (old.Score*oldWeight + fresh.Score*freshWeight) / (oldWeight + freshWeight)
		p.firstRun = old.firstRun
	}
	if old.listed() && old.Source == miner.Defined || fresh.listed() && fresh.Source == miner.Defined {
		p.Source = miner.Defined
	}
	return p
}

// continueSenses gives one abbreviation's fresh pairs the senses that they had before, so that
// two runs that met different variants of a full form do not make it ambiguous.
func continueSenses(earlier, fresh []minedPair) {
	senseOf, members := map[string]string{}, map[string][]string{}
	for _, p := range earlier {
		if p.listed() {
			senseOf[p.Full] = p.Sense
			members[p.Sense] = append(members[p.Sense], p.Full)
		}
	}
	groups := map[string][]string{}
	for _, p := range fresh {
		if p.listed() {
			groups[p.Sense] = append(groups[p.Sense], p.Full)
		}
	}
	for _, sense := range slices.Sorted(maps.Keys(groups)) {
		var shared, variant string
		for _, full := range groups[sense] {
			shared, variant = cmp.Or(shared, senseOf[full]), cmp.Or(variant, senseOfVariant(members, full))
		}
		for _, full := range groups[sense] {
			senseOf[full] = cmp.Or(senseOf[full], shared, variant, sense)
		}
	}
	for i, p := range fresh {
		fresh[i].Sense = cmp.Or(senseOf[p.Full], p.Full)
	}
}

// settleForms gives each form its commonest spelling over all runs, and its latest examples.
func settleForms(b *batch, examples int) {
	b.exec(`UPDATE form SET text = (SELECT text FROM spelling s WHERE s.form = form.form ORDER BY count DESC, text LIMIT 1)
		WHERE form IN (SELECT form FROM spelling GROUP BY form HAVING count(*) > 1)`)
	if examples <= 0 {
		// Emptying the table zeroes its pages. Deleting row by row leaves stale copies in their gaps.
		b.exec(`DELETE FROM example`)
		return
	}
	b.exec(`DELETE FROM example WHERE rowid NOT IN (
		SELECT id FROM (
			SELECT max(rowid) AS id, row_number() OVER (PARTITION BY form ORDER BY max(rowid) DESC) AS n
			FROM example GROUP BY form, sentence)
		WHERE n <= ?)`, examples)
}
