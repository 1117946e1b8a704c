package text

// A term's id is a polynomial hash of its folded characters. It depends on the content alone,
// however the term was segmented, and the ids of two neighbours give the id of both together.
const hashBase = 0x9e3779b97f4a7c15

// BasePowers holds hashBase to the power of each index.
var BasePowers = func() (powers [MaxWordLength + 1]uint64) {
	powers[0] = 1
	for n := 1; n < len(powers); n++ {
		powers[n] = powers[n-1] * hashBase
	}
	return powers
}()

// HashRune returns the id of a term followed by a character.
func HashRune(hash uint64, r rune) uint64 { return (hash + uint64(r)) * hashBase }

// Hash returns the id of a folded text.
func Hash(text string) (hash uint64) {
	for _, r := range text {
		hash = HashRune(hash, r)
	}
	return hash
}

// HashWord returns the id of a term followed by a word of at most maxWordLength characters.
func HashWord(hash uint64, w *Word) uint64 { return hash*BasePowers[w.Length] + w.Hash }

// Mix spreads a number over all 64 bits, one to one (SplitMix64's finaliser).
func Mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// HashRun returns the id and the length of a run of tokens. The id holds if no word is too long for a term.
func (s *Shard) HashRun(tokens []uint32) (hash uint64, length int32) {
	for _, t := range tokens {
		w := &s.Words[t]
		if length += w.Length; w.Length <= MaxWordLength {
			hash = HashWord(hash, w)
		}
	}
	return hash, length
}
