package expand

import (
	"cmp"
	"slices"

	"github.com/suoxie/suoxie/miner/sense"
)

// A choice is one sense of one occurrence.
type choice struct {
	meaning     *meaning
	probability float64
	reason      Reason
	// fit is the probability by the context alone, as if all senses were equally common,
	// and 0 where nothing but their use tells the senses apart.
	fit float64
}

// weigh returns the senses that the abbreviation at token i may have, the likeliest first.
// What their probabilities lack of 1 is the chance that it has none of them.
func weigh(p *passage, i int, a *abbreviation) []choice {
	candidates := slices.DeleteFunc(slices.Clone(a.meanings), func(m *meaning) bool {
		return !slices.ContainsFunc(m.pairs, func(candidate *pair) bool { return p.written[candidate] })
	})
	switch {
	case len(a.meanings) == 1 && a.isExplained():
		return []choice{{a.meanings[0], 1, OnlySense, 1}}
	case len(candidates) == 1:
		return []choice{{candidates[0], 1, SameText, 1}}
	}
	model, context := a.model(), sense.Context{}
	if model != nil {
		context = sense.ContextAt(p.tokens, i, i+1)
	}
	written, listed := len(candidates) > 0, 1.0
	if !written {
		candidates, listed = a.meanings, model.Listed(context, a.explained)
	}
	fits := a.fits(context)
	choices, total := make([]choice, 0, len(candidates)), 0.0
	for _, m := range candidates {
		c := choice{meaning: m, probability: m.use, reason: UsualSense}
		if fits != nil {
			// The model knows only the full forms, and not how readily each is abbreviated.
			c.probability, c.fit = fits[m]*m.use, fits[m]
		}
		if model != nil {
			c.reason = Context
		}
		if written || !m.isLocal() {
			choices = append(choices, c)
		} else {
			c.probability *= localOdds
		}
		total += c.probability
	}
	for k := range choices {
		choices[k].probability *= listed / total
		if fits == nil && len(choices) > 1 {
			choices[k].reason = undecided
		}
	}
	slices.SortStableFunc(choices, func(a, b choice) int { return cmp.Compare(b.probability, a.probability) })
	return choices
}

// localOdds is how much less a sense weighs for resting on a few articles' definitions.
const localOdds = 0.1

// undecided is the reason of several senses that no model tells apart. None of them is written.
const undecided Reason = ""

// fits returns how well each sense suits a context, or nil if no model can tell.
//
// Decisions and updates change the senses after the model is trained. A sense
// that is no longer listed drops out, and one that the model never saw fits as
// well as it would without any clue.
func (a *abbreviation) fits(context sense.Context) map[*meaning]float64 {
	if a.model() == nil {
		return nil
	}
	fits := map[*meaning]float64{}
	for class, probability := range a.model().Probabilities(context) {
		if m := a.classes[class]; m != nil {
			fits[m] = max(fits[m], probability)
		}
	}
	if len(fits) < 2 {
		return nil
	}
	for _, m := range a.meanings {
		if _, ok := fits[m]; !ok {
			fits[m] = 1 / float64(len(a.classes))
		}
	}
	return fits
}

// prior returns the probability of a sense before any context is seen.
func (a *abbreviation) prior(m *meaning) float64 {
	total := 0.0
	for _, other := range a.meanings {
		total += other.use
	}
	return a.explained * m.use / total
}
