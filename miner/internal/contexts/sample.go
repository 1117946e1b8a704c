package contexts

import (
	"math"
	"slices"
	"unsafe"

	"github.com/suoxie/suoxie/internal/rounds"
	"github.com/suoxie/suoxie/miner/internal/term"
	"github.com/suoxie/suoxie/miner/internal/text"
)

const (
	// contextSamples is how many mentions of a form are looked at, on average.
	contextSamples = 128
	// windowWords is how many content words a context holds on each side.
	windowWords = 7
	// windowTokens is how far away they may be.
	windowTokens = 20
)

// A setting is the context of one mention: the token on each side, then the content words around.
// Id 0 fills what is missing.
type setting [2 + 2*windowWords]text.WordID

// settings follow each other in one array.
type settings = rounds.Flat[text.WordID]

const (
	left = iota
	right
	window
)

// A Plan says whose contexts to sample.
type Plan struct {
	Forms term.FormIndex
	// Chances holds, by form, the share of its mentions to sample, out of 2³².
	Chances []uint32
	// Inside holds the consecutive candidates. A mention inside its own full form is no evidence.
	Inside rounds.Index
	Words  rounds.Index
	// shorts holds the texts of the forms whose single settings are kept.
	shorts map[uint32]string
}

func insideKey(short, full uint32) uint64 { return uint64(short)<<32 | uint64(full) }

// Want asks for the contexts of a form that has about so many mentions, and returns its number.
func (p *Plan) Want(key string, mentions float64) uint32 {
	number := p.Forms.Add(key)
	if int(number) == len(p.Chances) {
		p.Chances = append(p.Chances, uint32(math.MaxUint32*min(1, contextSamples/max(1, mentions))))
	}
	return number
}

// sampleContexts collects settings, under the key mix(form). Whether a mention is sampled depends
// only on its article and place. The order of a row's settings carries no meaning.
var sampleContexts = rounds.Round[text.Shard, Plan, settings]{
	Name: "contexts", Light: true,
	Counter: func(plan *Plan) func(*text.Shard, *rounds.Tally[settings]) {
		finder := term.MentionFinder{Index: &plan.Forms}
		var ids []text.WordID
		return func(s *text.Shard, into *rounds.Tally[settings]) {
			ids = ids[:0]
			for _, w := range s.Words {
				ids = append(ids, text.WordID(max(plan.Words.Get(w.Hash), uint32(w.Tag))))
			}
			for i := range s.Articles {
				a := &s.Articles[i]
				mentions := finder.Find(s, s.TokensOf(a))
				for j, m := range mentions {
					draw := uint32(text.Mix(a.Fingerprint + uint64(m.Start)<<8 + uint64(m.End)))
					if draw <= plan.Chances[m.Form] && !plan.isInside(mentions, j) {
						row, _ := into.At(text.Mix(uint64(m.Form)))
						setting := settingAt(s, s.TokensOf(a), m, ids)
						*row = append(*row, setting[:]...)
					}
				}
			}
		}
	},
	Merge:      func(into, from *settings) { *into = append(*into, *from...) },
	Referenced: func(row *settings) int { return cap(*row) * int(unsafe.Sizeof(text.WordID(0))) },
}

func (p *Plan) isInside(mentions []term.Mention, i int) bool {
	m := mentions[i]
	covers := func(other term.Mention) bool {
		return other.End >= m.End && p.Inside.Get(insideKey(m.Form, other.Form)) != 0
	}
	for j := i + 1; j < len(mentions) && mentions[j].Start == m.Start; j++ {
		if covers(mentions[j]) {
			return true
		}
	}
	for _, other := range slices.Backward(mentions[:i]) {
		if other.Start < m.Start-2 {
			break
		}
		if covers(other) {
			return true
		}
	}
	return false
}

func settingAt(s *text.Shard, tokens []uint32, m term.Mention, ids []text.WordID) (out setting) {
	for slot, at := range [...]int32{left: m.Start - 1, right: m.End} {
		if at >= 0 && int(at) < len(tokens) {
			out[slot] = ids[tokens[at]]
		}
	}
	gather := func(slots []text.WordID, from, step int) {
		n := 0
		for at, seen := from, 0; at >= 0 && at < len(tokens) && seen < windowTokens && n < len(slots); at, seen = at+step, seen+1 {
			if t := tokens[at]; s.Words[t].Role == text.Content && s.Words[t].Length > 1 && ids[t] >= text.WordID(text.TagCount) {
				slots[n] = ids[t]
				n++
			}
		}
	}
	gather(out[window:window+windowWords], int(m.Start)-1, -1)
	gather(out[window+windowWords:], int(m.End), 1)
	return out
}
