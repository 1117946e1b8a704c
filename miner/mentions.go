package miner

import (
	"math/bits"

	"github.com/suoxie/suoxie/internal/rounds"
)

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
	Shift    uint8 // takes a hash to its bit
}

func newFormIndex(forms int) formIndex {
	width := bits.Len(uint(32 * max(forms, 1024)))
	return formIndex{Numbers: rounds.NewIndex(forms), Prefixes: make([]uint64, 1<<width/64), Shift: uint8(64 - width)}
}

// add returns the form's number, giving it the next one if it has none.
func (x *formIndex) add(text string) uint32 {
	var hash uint64
	for _, r := range text {
		hash = hashRune(hash, r)
		bit := hash >> (x.Shift & 63)
		x.Prefixes[bit/64] |= 1 << (bit % 64)
	}
	number := x.Numbers.At(hash)
	if *number == 0 {
		*number = uint32(x.Numbers.Used)
	}
	return *number - 1
}

func (x *formIndex) mayBegin(hash uint64) bool {
	bit := hash >> (x.Shift & 63)
	return x.Prefixes[bit/64]>>(bit%64)&1 != 0
}

// A mentionFinder is one worker's view of an index.
type mentionFinder struct {
	index  *formIndex
	found  []mention
	hashes []uint64
}

// find returns the mentions among the tokens, by start and then by end. They are valid until the next call.
func (f *mentionFinder) find(s *shard, tokens []uint32) []mention {
	found, x := f.found[:0], f.index
	f.hashes = f.hashes[:0]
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
			if end > start || w.Length > 1 {
				found, f.hashes = append(found, mention{0, int32(start), int32(end + 1)}), append(f.hashes, hash)
			}
		}
	}
	x.Numbers.Warm(f.hashes)
	f.found = found[:0]
	for i, m := range found {
		if number := x.Numbers.Get(f.hashes[i]); number != 0 {
			f.found = append(f.found, mention{number - 1, m.start, m.end})
		}
	}
	return f.found
}
