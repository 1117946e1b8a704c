package export

import (
	"strings"

	"github.com/suoxie/suoxie/store"
)

// The least share of the articles holding an abbreviation's characters that must use it as a word.
const (
	queryShare  = 0.2
	targetShare = 0.8
)

// A flood says why an abbreviation may not be the term that fires a rule, or one that a rule searches for.
type flood struct{ asQuery, asTarget Reason }

// measureFloods returns the floods by abbreviation key.
func measureFloods(rows []store.Row, opts Options) map[string]flood {
	floods := map[string]flood{}
	if opts.KeepFloods {
		return floods
	}
	// 清华 inside 清华大学 is part of a longer word, but not of another one.
	insideFull := map[string]int{}
	for _, r := range rows {
		if strings.Contains(r.Full.Key, r.Short.Key) {
			insideFull[r.Short.Key] = max(insideFull[r.Short.Key], r.Full.Docs-r.BothDocs)
		}
	}
	for _, r := range rows {
		own, all := float64(r.Short.Docs+insideFull[r.Short.Key]), float64(r.Short.TextDocs)
		var f flood
		if own < targetShare*all {
			f.asTarget = InsideWords
		}
		if own < queryShare*all {
			f.asQuery = InsideWords
		}
		floods[r.Short.Key] = f
	}
	return floods
}
