package expand

import (
	"math"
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
	written := slices.DeleteFunc(slices.Clone(a.meanings), func(m *meaning) bool {
		return !slices.ContainsFunc(m.pairs, func(candidate *pair) bool { return p.written[candidate] })
	})
	if len(written) == 1 {
		return choice{written[0], 1, SameText}
	}

	probabilities := a.probabilities(p, i)
	var recalled *meaning
	if len(written) == 0 {
		written, recalled = a.meanings, earlier.recall(a)
	}
	if recalled != nil {
		if probabilities == nil {
			return choice{recalled, 1, EarlierLine}
		}
		probabilities[recalled] *= earlierOdds
	}
	best, total := choice{reason: Context}, 0.0
	for _, m := range written {
		total += probabilities[m]
		if probabilities[m] > best.probability {
			best.meaning, best.probability = m, probabilities[m]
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

// probabilities asks the context model about token i. It returns nil if there is no model.
//
// Decisions and updates change the senses after the model is trained. A sense
// that is no longer listed drops out. One that the model never saw keeps the
// share that its full forms have of the articles.
func (a *abbreviation) probabilities(p *passage, i int) map[*meaning]float64 {
	if a.model == nil {
		return nil
	}
	probabilities, modelled := map[*meaning]float64{}, 0.0
	for class, probability := range a.model.Probabilities(sense.ContextAt(p.tokens, i, i+1)) {
		if a.classes[class] >= 0 {
			m := a.meanings[a.classes[class]]
			probability *= m.prior()
			probabilities[m] += probability
			modelled += probability
		}
	}
	if len(probabilities) < 2 || modelled == 0 {
		return nil
	}
	var all, seen float64
	for _, m := range a.meanings {
		all += float64(m.docs + 1)
		if _, ok := probabilities[m]; ok {
			seen += float64(m.docs + 1)
		}
	}
	for _, m := range a.meanings {
		if probability, ok := probabilities[m]; ok {
			probabilities[m] = probability / modelled * seen / all
		} else {
			probabilities[m] = float64(m.docs+1) / all
		}
	}
	return probabilities
}

// prior says how readily the abbreviation is used in this sense, which a model
// of full forms cannot know. The root keeps it from drowning the context.
func (m *meaning) prior() float64 {
	best := m.pairs[0]
	return best.Score * math.Sqrt(float64(best.BothDocs+1))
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
	for _, candidate := range a.meanings {
		if at, ok := m.lastSeen[candidate]; ok && m.now-at <= memoryBytes {
			if recalled != nil {
				return nil
			}
			recalled = candidate
		}
	}
	return recalled
}
