package text

import (
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/suoxie/suoxie/internal/han"
	"github.com/suoxie/suoxie/segment"
)

// MaxWordLength is the most characters that a word in a term has.
const MaxWordLength = 22

// A Word is an entry of a shard's vocabulary.
type Word struct {
	Hash       uint64
	Start, End uint32 // in shard.Letters
	Length     int32  // in characters
	// Parts has a bit for each character that starts a part of the word: 北京|大学.
	Parts uint32
	Tag   Tag
	Role  Role
	// Commonness is the bit length of the word's count in the segmenter's dictionary.
	Commonness uint8
	// FineTag is the segmenter's own tag, in shard.Tags.
	FineTag uint8
}

// A Role says where in a term a word may stand.
type Role uint8

// The roles.
const (
	Content Role = iota // anywhere
	Link                // inside only: 和, 对, 与
	Stop                // nowhere: punctuation, 的, 了, 是
)

// A Tag is a coarse part of speech.
type Tag uint8

// The tags. Models know their numbers.
const (
	TagOther Tag = iota
	TagMark
	TagUnknown
	TagNoun
	TagPerson
	TagForeign
	TagPlace
	TagOrganisation
	TagProper
	TagVerb
	TagVerbalNoun
	TagAdjective
	TagAdverb
	TagAttribute
	TagLocative
	TagTime
	TagNumeral
	TagDigits
	TagMeasure
	TagPronoun
	TagPreposition
	TagConjunction
	TagParticle
	TagIdiom
	TagLatin
	TagCount
)

// coarseTags maps jieba's tags, by their longest listed prefix. Its "j" (abbreviation)
// comes from a dictionary of abbreviations, so it counts as a plain noun.
var coarseTags = map[string]Tag{
	"x": TagUnknown, "n": TagNoun, "j": TagNoun, "nr": TagPerson, "nrt": TagForeign, "ns": TagPlace,
	"nt": TagOrganisation, "nz": TagProper, "v": TagVerb, "vn": TagVerbalNoun, "an": TagVerbalNoun,
	"a": TagAdjective, "z": TagAdjective, "d": TagAdverb, "b": TagAttribute, "f": TagLocative,
	"s": TagLocative, "t": TagTime, "m": TagNumeral, "q": TagMeasure, "r": TagPronoun,
	"p": TagPreposition, "c": TagConjunction, "u": TagParticle, "y": TagParticle, "e": TagParticle,
	"i": TagIdiom, "l": TagIdiom,
}

// IsProper reports whether the tag is that of a name.
func (t Tag) IsProper() bool { return t >= TagPerson && t <= TagProper }

// clauseWords are the characters that, as words, belong to a clause's grammar and to no name.
const clauseWords = "的了是在着我你他她它这那也就又很被把吗呢吧啊"

func classify(text, jiebaTag string) (Tag, Role) {
	switch {
	case !han.In(text) && strings.ContainsFunc(text, han.IsLatin):
		return TagLatin, Content
	case !han.In(text) && strings.ContainsFunc(text, han.IsDigit):
		return TagDigits, Content
	case !han.In(text):
		return TagMark, Stop
	}
	t := TagOther
	for n := len(jiebaTag); n > 0 && t == TagOther; n-- {
		t = coarseTags[jiebaTag[:n]]
	}
	switch {
	case han.Length(text) == 1 && strings.Contains(clauseWords, text):
		return t, Stop
	case t >= TagPronoun && t <= TagParticle:
		return t, Link
	}
	return t, Content
}

// newWord looks a token up in the dictionary. The caller sets its place in the shard.
func (s *Shard) newWord(text string, dictionary *segment.Segmenter) Word {
	w := Word{Hash: Hash(text), Length: int32(han.Length(text)), Parts: 1}
	fineTag := dictionary.Tag(text)
	if !slices.Contains(s.Tags, fineTag) && len(s.Tags) <= math.MaxUint8 {
		s.Tags = append(s.Tags, fineTag)
	}
	w.FineTag = uint8(max(0, slices.Index(s.Tags, fineTag)))
	w.Tag, w.Role = classify(text, fineTag)
	// The dictionary takes many a city for a common noun, but knows it with its 市: 烟台.
	if w.Tag == TagNoun && w.Length == 2 && dictionary.Frequency(text+"市") > 0 && dictionary.Tag(text+"市") == "ns" {
		w.Tag = TagPlace
	}
	w.Commonness = uint8(bits.Len(uint(dictionary.DictionaryFrequency(text))))
	if w.Length > MaxWordLength {
		w.Role = Stop
	} else if w.Length > 2 && w.Tag != TagLatin && w.Tag != TagDigits {
		w.Parts = likeliestParts(text, dictionary)
	}
	return w
}

// likeliestParts splits a long word into the likeliest dictionary words of up to three
// characters. The segmenter keeps 中央研究院 whole, but an abbreviation follows its parts.
func likeliestParts(text string, dictionary *segment.Segmenter) uint32 {
	const logTotal = 18 // of the dictionary's counts
	var offsets [MaxWordLength + 1]int
	n := 0
	for i := range text {
		offsets[n] = i
		n++
	}
	offsets[n] = len(text)
	var cost [MaxWordLength + 1]float64
	var parts [MaxWordLength + 1]uint32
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

// IsNominal reports whether the tag is that of a noun or a name.
func (t Tag) IsNominal() bool {
	return t >= TagUnknown && t <= TagProper || t == TagVerbalNoun || t == TagIdiom
}
