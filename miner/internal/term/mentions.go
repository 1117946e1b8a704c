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

// Overlaps reports whether the mentions share a token.
func (m Mention) Overlaps(other Mention) bool { return m.Start < other.End && other.Start < m.End }

// A FormIndex numbers some forms from 0 by their ids.
type FormIndex struct {
	Numbers rounds.Index
	// Sieve has two bits for a range of ids: whether a form is among them, and whether the start
	// of a longer one is. It fits the processor's cache, and ends most searches after a step or two.
	Sieve rounds.Flat[uint64]
	Shift uint8 // takes an id to its range
}

const (
	sievedForm = 1 << iota
	sievedStart
)

// NewFormIndex returns an index for about so many forms. More only slow it down.
func NewFormIndex(forms int) FormIndex {
	width := bits.Len(uint(16 * max(forms, 2048)))
	return FormIndex{Numbers: rounds.NewIndex(forms), Sieve: make([]uint64, 1<<width/32), Shift: uint8(64 - width)}
}

// Add returns the form's number, giving it the next one if it has none.
func (x *FormIndex) Add(key string) uint32 {
	number := x.enter(key)
	if *number == 0 {
		*number = uint32(x.Numbers.Used)
	}
	return *number - 1
}

// Set is [FormIndex.Add] for a caller that has numbers of its own.
func (x *FormIndex) Set(key string, number uint32) { *x.enter(key) = number + 1 }

func (x *FormIndex) enter(key string) *uint32 {
	var hash uint64
	for i, r := range key {
		if i > 0 {
			x.mark(hash, sievedStart)
		}
		hash = text.HashRune(hash, r)
	}
	x.mark(hash, sievedForm)
	return x.Numbers.At(hash)
}

func (x *FormIndex) mark(hash, as uint64) {
	at := hash >> (x.Shift & 63)
	x.Sieve[at/32] |= as << (at % 32 * 2)
}

// Sift says whether an id may be a form's, and whether it may start a longer one. Only a no is certain.
func (x *FormIndex) Sift(hash uint64) (form, start bool) {
	at := hash >> (x.Shift & 63)
	marks := x.Sieve[at/32] >> (at % 32 * 2)
	return marks&sievedForm != 0, marks&sievedStart != 0
}

// A MentionFinder is one worker's view of an index.
type MentionFinder struct {
	Index  *FormIndex
	found  []Mention
	hashes []uint64
}

// Find returns the mentions among the tokens, by start and then by end. They are valid until the next call.
func (f *MentionFinder) Find(s *text.Shard, tokens []uint32) []Mention {
	found, hashes, x := f.found[:0], f.hashes[:0], f.Index
	for start := range tokens {
		var hash uint64
		for end := start; end < min(start+MaxTermTokens, len(tokens)); end++ {
			w := &s.Words[tokens[end]]
			if w.Length > MaxFullLength {
				break
			}
			hash = text.HashWord(hash, w)
			form, goesOn := x.Sift(hash)
			if form && (end > start || w.Length > 1) {
				found, hashes = append(found, Mention{0, int32(start), int32(end + 1)}), append(hashes, hash)
			}
			if !goesOn {
				break
			}
		}
	}
	// In a loop of their own, the look-ups wait for memory together.
	f.found, f.hashes = found[:0], hashes
	for i, m := range found {
		if number := x.Numbers.Get(hashes[i]); number != 0 {
			f.found = append(f.found, Mention{number - 1, m.Start, m.End})
		}
	}
	return f.found
}
