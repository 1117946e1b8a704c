package term

import (
	"math/bits"

	"github.com/suoxie/suoxie/internal/rounds"
	"github.com/suoxie/suoxie/miner/internal/text"
)

// A Mention is a run of an article's tokens that spells a form.
type Mention struct {
	Form       uint32
	Start, End int32
}

func (m Mention) Overlaps(other Mention) bool { return m.Start < other.End && other.Start < m.End }

// A FormIndex numbers some forms from 0 by their ids.
type FormIndex struct {
	Numbers rounds.Index
	// Prefixes has a bit for each form's prefixes, by hash. It fits the processor's cache
	// and ends most searches after a token or two.
	Prefixes []uint64
	Shift    uint8 // takes a hash to its bit
}

func NewFormIndex(forms int) FormIndex {
	width := bits.Len(uint(32 * max(forms, 1024)))
	return FormIndex{Numbers: rounds.NewIndex(forms), Prefixes: make([]uint64, 1<<width/64), Shift: uint8(64 - width)}
}

// Add returns the form's number, giving it the next one if it has none.
func (x *FormIndex) Add(key string) uint32 {
	var hash uint64
	for _, r := range key {
		hash = text.HashRune(hash, r)
		bit := hash >> (x.Shift & 63)
		x.Prefixes[bit/64] |= 1 << (bit % 64)
	}
	number := x.Numbers.At(hash)
	if *number == 0 {
		*number = uint32(x.Numbers.Used)
	}
	return *number - 1
}

func (x *FormIndex) MayBegin(hash uint64) bool {
	bit := hash >> (x.Shift & 63)
	return x.Prefixes[bit/64]>>(bit%64)&1 != 0
}

// A MentionFinder is one worker's view of an index.
type MentionFinder struct {
	Index  *FormIndex
	found  []Mention
	hashes []uint64
}

// Find returns the mentions among the tokens, by start and then by end. They are valid until the next call.
func (f *MentionFinder) Find(s *text.Shard, tokens []uint32) []Mention {
	found, x := f.found[:0], f.Index
	f.hashes = f.hashes[:0]
	for start := range tokens {
		var hash uint64
		for end := start; end < min(start+MaxTermTokens, len(tokens)); end++ {
			w := &s.Words[tokens[end]]
			if w.Length > MaxFullLength {
				break
			}
			if hash = text.HashWord(hash, w); !x.MayBegin(hash) {
				break
			}
			if end > start || w.Length > 1 {
				found, f.hashes = append(found, Mention{0, int32(start), int32(end + 1)}), append(f.hashes, hash)
			}
		}
	}
	x.Numbers.Warm(f.hashes)
	f.found = found[:0]
	for i, m := range found {
		if number := x.Numbers.Get(f.hashes[i]); number != 0 {
			f.found = append(f.found, Mention{number - 1, m.Start, m.End})
		}
	}
	return f.found
}
