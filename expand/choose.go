package expand

import (
	"slices"

	"github.com/suoxie/suoxie/miner/sense"
)

// A choice is the likeliest sense of one occurrence. Its meaning is nil if nothing tells.
type choice struct {
	meaning     *meaning
	probability float64
	reason      Reason
}

// earlierOdds is how much likelier a sense is for a full form in an earlier
// line. That is no proof, since the line may belong to another article.
const earlierOdds = 50

// choose decides the sense of the abbreviation at token i.
func choose(p *passage, i int, a *abbreviation, earlier *memory) choice {
	if len(a.meanings) == 1 {
		return choice{a.meanings[0], 1, OnlySense}
	}
	candidates := slices.DeleteFunc(slices.Clone(a.meanings), func(m *meaning) bool {
		return !slices.ContainsFunc(m.pairs, func(candidate *pair) bool { return p.written[candidate] })
	})
	if len(candidates) == 1 {
		return choice{candidates[0], 1, SameText}
	}
	var recalled *meaning
	if len(candidates) == 0 {
		candidates, recalled = a.general, earlier.recall(a)
	}
	if len(candidates) == 1 {
		return choice{candidates[0], 1, OnlySense}
	}

	fits := a.fits(p, i)
	if fits == nil {
		return choice{recalled, 1, EarlierLine}
	}
	best, total := choice{reason: Context}, 0.0
	for _, m := range candidates {
		// The model knows only the full forms, and not how readily each is abbreviated.
		weight := fits[m] * m.use
		if m == recalled {
			weight *= earlierOdds
		}
		if total += weight; weight > best.probability {
			best.meaning, best.probability = m, weight
		}
	}
	if best.meaning == nil {
		return choice{}
	}
	best.probability /= total
	if best.meaning == recalled {
		best.reason = EarlierLine
	}
	return best
}

// fits returns how well each sense suits the context of token i, or nil if no model can tell.
//
// Decisions and updates change the senses after the model is trained. A sense
// that is no longer listed drops out, and one that the model never saw fits as
// well as it would without any clue.
func (a *abbreviation) fits(p *passage, i int) map[*meaning]float64 {
	if a.model == nil {
		return nil
	}
	fits := map[*meaning]float64{}
	for class, probability := range a.model.Probabilities(sense.ContextAt(p.tokens, i, i+1)) {
		if a.classes[class] >= 0 {
			m := a.meanings[a.classes[class]]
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

// memoryBytes is how far back a full form in an earlier line counts: about one article.
const memoryBytes = 4000

// A memory holds where in a stream each sense's full form was last seen.
type memory struct {
	now      int64 // the offset of the present line
	lastSeen map[*meaning]int64
}

// pass moves on to the line after p.
func (m *memory) pass(p *passage) {
	m.now += int64(len(p.text))
	for seen := range p.written {
		m.lastSeen[seen.meaning] = m.now
	}
}

// recall returns the sense of a that was written out shortly before, if just one was.
func (m *memory) recall(a *abbreviation) *meaning {
	if m == nil {
		return nil
	}
	var recalled *meaning
	for _, candidate := range a.general {
		if at, ok := m.lastSeen[candidate]; ok && m.now-at <= memoryBytes {
			if recalled != nil {
				return nil
			}
			recalled = candidate
		}
	}
	return recalled
}
