package miner

import (
	"math"
	"slices"
	"unsafe"

	"github.com/suoxie/suoxie/internal/rounds"
)

const (
	// contextSamples is how many mentions of a form are looked at, on average.
	contextSamples = 128
	// windowWords is how many content words a context holds on each side.
	windowWords = 7
	// windowTokens is how far away they may be.
	windowTokens = 20
)

// A setting is the context of one mention: two tokens on each side, then the content words around.
// Id 0 fills what is missing.
type setting [4 + 2*windowWords]wordID

const (
	farLeft = iota
	left
	right
	farRight
	window
)

type contextPlan struct {
	Forms formIndex
	// Chances holds, by form, the share of its mentions to sample, out of 2³².
	Chances []uint32
	// Inside holds the consecutive candidates. A mention inside its own full form is no evidence.
	Inside rounds.Index
	Words  rounds.Index
}

func insideKey(short, full uint32) uint64 { return uint64(short)<<32 | uint64(full) }

// want asks for the contexts of a form that has about so many mentions, and returns its number.
func (p *contextPlan) want(text string, mentions float64) uint32 {
	number := p.Forms.add(text)
	if int(number) == len(p.Chances) {
		p.Chances = append(p.Chances, uint32(math.MaxUint32*min(1, contextSamples/max(1, mentions))))
	}
	return number
}

// sampleContexts collects settings, under the key mix(form). Whether a mention is sampled depends
// only on its article and place. The order of a row's settings carries no meaning.
var sampleContexts = rounds.Round[shard, contextPlan, []wordID]{
	Name: "contexts",
	Counter: func(plan *contextPlan) func(*shard, *rounds.Tally[[]wordID]) {
		finder := mentionFinder{index: &plan.Forms}
		var ids []wordID
		return func(s *shard, into *rounds.Tally[[]wordID]) {
			ids = ids[:0]
			for _, w := range s.Words {
				ids = append(ids, wordID(max(plan.Words.Get(w.Hash), uint32(w.Tag))))
			}
			for i := range s.Articles {
				a := &s.Articles[i]
				mentions := finder.find(s, s.tokens(a))
				for j, m := range mentions {
					draw := uint32(mix(a.Fingerprint + uint64(m.start)<<8 + uint64(m.end)))
					if draw <= plan.Chances[m.form] && !plan.isInside(mentions, j) {
						row, _ := into.At(mix(uint64(m.form)))
						setting := s.setting(s.tokens(a), m, ids)
						*row = append(*row, setting[:]...)
					}
				}
			}
		}
	},
	Merge:      func(into, from *[]wordID) { *into = append(*into, *from...) },
	Referenced: func(row *[]wordID) int { return cap(*row) * int(unsafe.Sizeof(wordID(0))) },
}

func (p *contextPlan) isInside(mentions []mention, i int) bool {
	m := mentions[i]
	covers := func(other mention) bool {
		return other.end >= m.end && p.Inside.Get(insideKey(m.form, other.form)) != 0
	}
	for j := i + 1; j < len(mentions) && mentions[j].start == m.start; j++ {
		if covers(mentions[j]) {
			return true
		}
	}
	for _, other := range slices.Backward(mentions[:i]) {
		if other.start < m.start-2 {
			break
		}
		if covers(other) {
			return true
		}
	}
	return false
}

func (s *shard) setting(tokens []uint32, m mention, ids []wordID) (out setting) {
	for slot, at := range [...]int32{farLeft: m.start - 2, left: m.start - 1, right: m.end, farRight: m.end + 1} {
		if at >= 0 && int(at) < len(tokens) {
			out[slot] = ids[tokens[at]]
		}
	}
	gather := func(slots []wordID, from, step int) {
		n := 0
		for at, seen := from, 0; at >= 0 && at < len(tokens) && seen < windowTokens && n < len(slots); at, seen = at+step, seen+1 {
			if t := tokens[at]; s.Words[t].Role == content && s.Words[t].Length > 1 && ids[t] >= wordID(tagCount) {
				slots[n] = ids[t]
				n++
			}
		}
	}
	gather(out[window:window+windowWords], int(m.start)-1, -1)
	gather(out[window+windowWords:], int(m.end), 1)
	return out
}
