package miner

import (
	"math"
	"math/bits"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/suoxie/suoxie/segment"
)

// A word is an entry of a shard's vocabulary.
type word struct {
	Hash       uint64
	Start, End uint32 // in shard.Letters
	Length     int32  // in characters
	// Parts has a bit for each character that starts a part of the word: 北京|大学.
	Parts uint32
	Tag   tag
	Role  role
	// Commonness is the bit length of the word's count in the segmenter's dictionary.
	Commonness uint8
	// FineTag is the segmenter's own tag, in shard.Tags.
	FineTag uint8
}

// A role says where in a term a word may stand.
type role uint8

const (
	content role = iota // anywhere
	link                // inside only: 和, 对, 与
	stop                // nowhere: punctuation, 的, 了, 是
)

// A tag is a coarse part of speech.
type tag uint8

const (
	tagOther tag = iota
	tagMark
	tagUnknown
	tagNoun
	tagPerson
	tagForeign
	tagPlace
	tagOrganisation
	tagProper
	tagVerb
	tagVerbalNoun
	tagAdjective
	tagAdverb
	tagAttribute
	tagLocative
	tagTime
	tagNumeral
	tagDigits
	tagMeasure
	tagPronoun
	tagPreposition
	tagConjunction
	tagParticle
	tagIdiom
	tagLatin
	tagCount
)

// coarseTags maps jieba's tags, by their longest listed prefix. Its "j" (abbreviation)
// comes from a dictionary of abbreviations, so it counts as a plain noun.
var coarseTags = map[string]tag{
	"x": tagUnknown, "n": tagNoun, "j": tagNoun, "nr": tagPerson, "nrt": tagForeign, "ns": tagPlace,
	"nt": tagOrganisation, "nz": tagProper, "v": tagVerb, "vn": tagVerbalNoun, "an": tagVerbalNoun,
	"a": tagAdjective, "z": tagAdjective, "d": tagAdverb, "b": tagAttribute, "f": tagLocative,
	"s": tagLocative, "t": tagTime, "m": tagNumeral, "q": tagMeasure, "r": tagPronoun,
	"p": tagPreposition, "c": tagConjunction, "u": tagParticle, "y": tagParticle, "e": tagParticle,
	"i": tagIdiom, "l": tagIdiom,
}

func (t tag) isProper() bool { return t >= tagPerson && t <= tagProper }

// clauseWords are the characters that, as words, belong to a clause's grammar and to no name.
const clauseWords = "的了是在着我你他她它这那也就又很被把吗呢吧啊"

func classify(text, jiebaTag string) (tag, role) {
	switch {
	case !strings.ContainsFunc(text, isHan) && strings.ContainsFunc(text, isLatin):
		return tagLatin, content
	case !strings.ContainsFunc(text, isHan) && strings.ContainsFunc(text, isDigit):
		return tagDigits, content
	case !strings.ContainsFunc(text, isHan):
		return tagMark, stop
	}
	t := tagOther
	for n := len(jiebaTag); n > 0 && t == tagOther; n-- {
		t = coarseTags[jiebaTag[:n]]
	}
	switch {
	case utf8.RuneCountInString(text) == 1 && strings.Contains(clauseWords, text):
		return t, stop
	case t >= tagPronoun && t <= tagParticle:
		return t, link
	}
	return t, content
}

// newWord looks a token up in the dictionary. The caller sets its place in the shard.
func (s *shard) newWord(text string, dictionary *segment.Segmenter) word {
	w := word{Hash: hashText(text), Length: int32(utf8.RuneCountInString(text)), Parts: 1}
	fineTag := dictionary.Tag(text)
	if !slices.Contains(s.Tags, fineTag) && len(s.Tags) <= math.MaxUint8 {
		s.Tags = append(s.Tags, fineTag)
	}
	w.FineTag = uint8(max(0, slices.Index(s.Tags, fineTag)))
	w.Tag, w.Role = classify(text, fineTag)
	w.Commonness = uint8(bits.Len(uint(dictionary.Frequency(text))))
	if w.Length > maxFullLength {
		w.Role = stop
	} else if w.Length > 2 && w.Tag != tagLatin && w.Tag != tagDigits {
		w.Parts = likeliestParts(text, dictionary)
	}
	return w
}

// likeliestParts splits a long word into the likeliest dictionary words of up to three
// characters. The segmenter keeps 中央研究院 whole, but an abbreviation follows its parts.
func likeliestParts(text string, dictionary *segment.Segmenter) uint32 {
	const logTotal = 18 // of the dictionary's counts
	var offsets [maxFullLength + 1]int
	n := 0
	for i := range text {
		offsets[n] = i
		n++
	}
	offsets[n] = len(text)
	var cost [maxFullLength + 1]float64
	var parts [maxFullLength + 1]uint32
	for end := 1; end <= n; end++ {
		cost[end] = math.Inf(1)
		for start := max(0, end-3); start < end; start++ {
			count := dictionary.Frequency(text[offsets[start]:offsets[end]])
			if count == 0 && end-start > 1 {
				continue
			}
			if c := cost[start] + logTotal - math.Log(float64(count+1)); c < cost[end] {
				cost[end], parts[end] = c, parts[start]|1<<start
			}
		}
	}
	if bits.OnesCount32(parts[n]) == n {
		return 1 // nothing but single characters: a transliteration or an unknown word
	}
	return parts[n]
}
