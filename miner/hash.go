package miner

import (
	"unicode"

	"github.com/suoxie/suoxie/corpus"
	"github.com/suoxie/suoxie/segment/script"
)

// A term's id is a polynomial hash of its folded characters. It depends on the content alone,
// however the term was segmented, and the ids of two neighbours give the id of both together.
const hashBase = 0x9e3779b97f4a7c15

// basePowers[n] is hashBase to the power of n.
var basePowers = func() (powers [maxFullLength + 1]uint64) {
	powers[0] = 1
	for n := 1; n < len(powers); n++ {
		powers[n] = powers[n-1] * hashBase
	}
	return powers
}()

func hashRune(hash uint64, r rune) uint64 { return (hash + uint64(r)) * hashBase }

func hashText(text string) (hash uint64) {
	for _, r := range text {
		hash = hashRune(hash, r)
	}
	return hash
}

// hashWord returns the id of a term followed by a word of at most maxFullLength characters.
func hashWord(hash uint64, w *word) uint64 { return hash*basePowers[w.Length] + w.Hash }

// mix spreads a number over all 64 bits, one to one (SplitMix64's finaliser).
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// Fingerprint identifies an article by its title and text, whatever their script and spacing.
func Fingerprint(d corpus.Document) uint64 {
	var fingerprint uint64
	for _, text := range []string{d.Title, d.Text} {
		for s := range sentences(text) {
			fingerprint = s.addTo(fingerprint)
		}
	}
	return fingerprint
}

// A sentence is a stretch of text with the hash of its folded characters, spaces left out.
type sentence struct {
	start, end int
	length     int
	hash       uint64
}

func (s sentence) addTo(fingerprint uint64) uint64 {
	if s.length == 0 {
		return fingerprint
	}
	return mix(fingerprint + s.hash)
}

func endsSentence(r rune) bool {
	return r == '。' || r == '\n' || r == '！' || r == '？' || r == '!' || r == '?'
}

// sentences yields the sentences that tile text.
func sentences(text string) func(yield func(sentence) bool) {
	return func(yield func(sentence) bool) {
		var s sentence
		ended := false
		for i, r := range text {
			if ended {
				if s.end = i; !yield(s) {
					return
				}
				s, ended = sentence{start: i}, false
			}
			if !isCommonHan(r) {
				if ended = endsSentence(r); unicode.IsSpace(r) {
					continue
				}
			}
			if r = script.FoldRune(r); r == '著' {
				r = '着' // Taiwan writes both as 著
			}
			s.hash = hashRune(s.hash, r)
			s.length++
		}
		if s.end = len(text); s.end > s.start {
			yield(s)
		}
	}
}

func isCommonHan(r rune) bool { return r >= 0x4e00 && r <= 0x9fff }

func isHan(r rune) bool { return isCommonHan(r) || r > 0x2e80 && unicode.Is(unicode.Han, r) }

func isDigit(r rune) bool { return r >= '0' && r <= '9' }

func isLatin(r rune) bool { return r >= 'A' && r <= 'Z' || r >= 'a' && r <= 'z' }

func isAlphanumeric(r rune) bool { return isDigit(r) || isLatin(r) }
