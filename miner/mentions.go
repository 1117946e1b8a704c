package miner

import "github.com/suoxie/suoxie/internal/rounds"

// A mention is a run of an article's tokens that spells a form.
type mention struct {
	form       uint32
	start, end int32
}

func (m mention) overlaps(other mention) bool { return m.start < other.end && other.start < m.end }

// A formIndex numbers some forms from 0 by their ids.
type formIndex struct {
	Numbers rounds.Index
	// Prefixes has a bit for each form's prefixes, by hash. It fits the processor's cache
	// and ends most searches after a token or two.
	Prefixes []uint64
}

const prefixBits = 24

func newFormIndex(forms int) formIndex {
	return formIndex{Numbers: rounds.NewIndex(forms), Prefixes: make([]uint64, 1<<prefixBits/64)}
}

// add returns the form's number, giving it the next one if it has none.
func (x *formIndex) add(text string) uint32 {
	var hash uint64
	for _, r := range text {
		hash = hashRune(hash, r)
		bit := hash >> (64 - prefixBits)
		x.Prefixes[bit/64] |= 1 << (bit % 64)
	}
	number := x.Numbers.At(hash)
	if *number == 0 {
		*number = uint32(x.Numbers.Used)
	}
	return *number - 1
}

func (x *formIndex) mayBegin(hash uint64) bool {
	bit := hash >> (64 - prefixBits)
	return x.Prefixes[bit/64]>>(bit%64)&1 != 0
}

// mentions appends the mentions among the tokens, by start and then by end.
func (x *formIndex) mentions(found []mention, s *shard, tokens []uint32) []mention {
	for start := range tokens {
		var hash uint64
		for end := start; end < min(start+maxTermTokens, len(tokens)); end++ {
			w := &s.Words[tokens[end]]
			if w.Role == stop {
				break
			}
			if hash = hashWord(hash, w); !x.mayBegin(hash) {
				break
			}
			if number := x.Numbers.Get(hash); number != 0 {
				found = append(found, mention{number - 1, int32(start), int32(end + 1)})
			}
		}
	}
	return found
}
