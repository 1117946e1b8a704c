package store

import "cmp"

// mergePairs returns the rows to write when fresh pairs are added to earlier ones.
func mergePairs(earlier, fresh []minedPair, _ float64) []minedPair {
	old := map[pairKey]minedPair{}
	for _, p := range earlier {
		old[p.key()] = p
	}
	for i, p := range fresh {
		if o, ok := old[p.key()]; ok {
			p.BothDocs += o.BothDocs
			p.firstDate = cmp.Or(o.firstDate, p.firstDate)
			if o.listed() {
				p.StoppedBy, p.firstRun, p.Score = "", o.firstRun, max(p.Score, o.Score)
			}
			fresh[i] = p
		}
	}
	return fresh
}
