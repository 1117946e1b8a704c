package define

import (
	"cmp"
	"slices"
	"strings"

	"github.com/suoxie/suoxie/miner/internal/align"
	"github.com/suoxie/suoxie/miner/internal/measure"
	"github.com/suoxie/suoxie/miner/internal/term"
)

// maxMeanings bounds the other full forms that a definition is compared with.
const maxMeanings = 40

// A Definition is a pair that some sites were read as.
type Definition struct {
	Reading // the surest one
	// edge is the probability that the reading has the right left edge.
	edge       float64
	Docs, read int // articles and sites that give the pair
	cued       bool
	// meanings counts the distinct full forms that the short form is given.
	meanings int
	cut      align.Layout
	// labels is the share of the full form's sites that give it this short form.
	labels float64
	// inner and outer count the sites that give the short form a part of this full form, and more than it.
	inner, outer int
	// formation is what the words and characters say for the pair.
	formation float64

	Score               float64
	Values              []float32 // of its measures
	ShortForm, FullForm term.Form
}

// definitions picks each site's likeliest reading and merges those that give the same pair.
func definitions(all []Reading, scores []float64) []Definition {
	var found []Definition
	rows := map[[2]string]int{}
	meanings, sitesOfFull := map[string][]int{}, map[string]int{}
	for start := 0; start < len(all); start += all[start].options {
		options := scores[start : start+all[start].options]
		best := slices.Index(options, slices.Max(options))
		total := 0.0
		for _, score := range options {
			total += score
		}
		r, edge := all[start+best], options[best]/max(1, total)
		row, seen := rows[[2]string{r.Short, r.Full}]
		if !seen {
			row, found = len(found), append(found, Definition{})
			rows[[2]string{r.Short, r.Full}] = row
			meanings[r.Short] = append(meanings[r.Short], row)
		}
		sitesOfFull[r.Full]++
		d := &found[row]
		if !seen || cmp.Or(cmp.Compare(measure.Count(r.Cue.isSaid()), measure.Count(d.cued)), cmp.Compare(edge, d.edge)) > 0 {
			d.Reading, d.edge = r, edge
		}
		d.Docs, d.read, d.cued = d.Docs+int(r.Docs), d.read+1, d.cued || r.Cue.isSaid()
	}
	for i := range found {
		d := &found[i]
		d.cut = d.layout()
		d.meanings, d.labels = len(meanings[d.Short]), measure.Ratio(d.read, sitesOfFull[d.Full])
		for _, row := range meanings[d.Short][:min(d.meanings, maxMeanings)] {
			if other := &found[row]; row != i && strings.HasSuffix(d.Full, other.Full) {
				d.inner += other.read
			} else if row != i && strings.HasSuffix(other.Full, d.Full) {
				d.outer += other.read
			}
		}
	}
	return found
}
