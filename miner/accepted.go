package miner

import (
	"cmp"

	"github.com/suoxie/suoxie/internal/han"
	"github.com/suoxie/suoxie/segment/script"
)

// NotMined is the StoppedBy of an accepted pair that was no candidate, or too poor a one to keep.
const NotMined = "not-mined"

// accept adds to the near misses the accepted pairs that the result lacks, gives a sense to each
// that is not listed, and returns the keys of all.
func (r *Result) accept(pairs []KnownPair) map[[2]string]bool {
	accepted, rows := map[[2]string]bool{}, map[[2]string]int{}
	senses := map[string][]Pair{} // by abbreviation, the pairs that are listed or accepted
	for _, p := range r.Pairs {
		accepted[[2]string{p.Short, p.Full}], senses[p.Short] = true, append(senses[p.Short], p)
	}
	for i, p := range r.NearMisses {
		rows[[2]string{p.Short, p.Full}] = i
	}
	for _, known := range pairs {
		key := known.key()
		if accepted[key] || known.Wrong || key[0] == "" || key[1] == "" {
			continue
		}
		row, found := rows[key]
		if !found {
			row = len(r.NearMisses)
			r.NearMisses = append(r.NearMisses, Pair{Short: key[0], Full: key[1], Kind: cmp.Or(known.Kind, Term), Source: Manual, StoppedBy: NotMined})
		}
		p := &r.NearMisses[row]
		p.Sense = p.Full
		for _, other := range senses[p.Short] {
			if han.SameSense(p.Short, p.Full, other.Full, p.Kind == Name || other.Kind == Name) {
				p.Sense = cmp.Or(other.Sense, other.Full)
				break
			}
		}
		accepted[key], senses[p.Short] = true, append(senses[p.Short], *p)
	}
	return accepted
}

func (p KnownPair) key() [2]string { return [2]string{script.Fold(p.Short), script.Fold(p.Full)} }
