package text

import (
	"cmp"
	"math"
	"slices"

	"github.com/suoxie/suoxie/internal/rounds"
)

// WordCounts says how a corpus uses a word.
type WordCounts struct {
	Count, Docs uint32
	Tag         Tag
	Role        Role
	Spelling
}

// A Spelling is the length of a word, and its first characters.
type Spelling struct {
	Length  uint8
	Letters [4]Letter
}

// A Letter is a character's low bits, which tell apart all but the rarest. 0 is none.
type Letter uint16

func spellingOf(word string) (s Spelling) {
	for _, r := range word {
		if int(s.Length) < len(s.Letters) {
			s.Letters[s.Length] = Letter(r)
		}
		s.Length = min(s.Length+1, MaxWordLength)
	}
	return s
}

// articlesKey is the row that counts articles: those kept as Docs, and repeats as Count.
// It is the id of the empty word.
const articlesKey = 0

var countWords = rounds.Round[Shard, NoPlan, WordCounts]{
	Name: "words", Light: true,
	Counter: func(*NoPlan) func(*Shard, *rounds.Tally[WordCounts]) {
		return func(s *Shard, into *rounds.Tally[WordCounts]) {
			counts := make([]struct{ count, docs, lastDoc uint32 }, len(s.Words))
			for i := range s.Articles {
				for _, t := range s.TokensOf(&s.Articles[i]) {
					c := &counts[t]
					if c.count++; c.lastDoc != uint32(i+1) {
						c.docs, c.lastDoc = c.docs+1, uint32(i+1)
					}
				}
			}
			for i, w := range s.Words {
				row, _ := into.At(w.Hash)
				row.merge(&WordCounts{Count: counts[i].count, Docs: counts[i].docs, Tag: w.Tag, Role: w.Role, Spelling: spellingOf(s.Text(&w))})
			}
			row, _ := into.At(articlesKey)
			row.merge(&WordCounts{Count: uint32(s.Dropped), Docs: uint32(len(s.Articles)), Tag: TagMark, Role: Stop})
		}
	},
	Merge: (*WordCounts).merge,
}

func (w *WordCounts) merge(from *WordCounts) {
	*w = WordCounts{Count: AddCapped(w.Count, from.Count), Docs: w.Docs + from.Docs, Tag: from.Tag, Role: from.Role, Spelling: from.Spelling}
}

// AddCapped adds counts that a very large corpus could overflow.
func AddCapped(a, b uint32) uint32 { return uint32(min(uint64(a)+uint64(b), math.MaxUint32)) }

// A WordID names a word in a context. The ids below tagCount stand for any rare word of that tag.
type WordID uint16

// WordIDs is the number of ids.
const WordIDs = 1 << 16

// A Vocabulary holds the size of a corpus and its commonest words.
type Vocabulary struct {
	Articles, Repeats int
	Tokens, HanTokens float64
	IDs               rounds.Index
	// By WordID: the word's tag, its share of all tokens and its inverse document frequency.
	Tags      []Tag
	Rate, IDF []float32
	// By WordID too, and zero for the ids of tags.
	Hashes    [WordIDs]uint64
	Spellings [WordIDs]Spelling
	Roles     [WordIDs]Role
	// LetterRate is, by Letter, the share of all tokens that are longer words with it.
	LetterRate [math.MaxUint16 + 1]float32
	// LogCounts[n] is 1 + ln n, for the count of a vector's component.
	LogCounts [math.MaxUint16 + 1]float32
}

// ID returns a common word's id, or 0.
func (v *Vocabulary) ID(word string) WordID { return WordID(v.IDs.Get(Hash(word))) }

func newVocabulary(words rounds.Table[WordCounts]) *Vocabulary {
	v := &Vocabulary{Tags: make([]Tag, WordIDs), Rate: make([]float32, WordIDs), IDF: make([]float32, WordIDs)}
	for n := 1; n < len(v.LogCounts); n++ {
		v.LogCounts[n] = 1 + float32(math.Log(float64(n)))
	}
	var rows []int
	for i, w := range words.Values {
		if words.Keys[i] == articlesKey {
			v.Articles, v.Repeats = int(w.Docs), int(w.Count)
			continue
		}
		if v.Tokens += float64(w.Count); w.Tag != TagMark && w.Tag != TagLatin && w.Tag != TagDigits {
			v.HanTokens += float64(w.Count)
		}
		rows = append(rows, i)
	}
	slices.SortFunc(rows, func(a, b int) int {
		return cmp.Or(cmp.Compare(words.Values[b].Count, words.Values[a].Count), cmp.Compare(a, b))
	})
	for t := range TagCount {
		v.Tags[t], v.IDF[t] = t, 1
	}
	next := int(TagCount)
	for _, row := range rows {
		w := words.Values[row]
		id := int(w.Tag)
		if next < WordIDs && w.Count > 1 && w.Tag != TagDigits {
			id, next = next, next+1
			*v.IDs.At(words.Keys[row]) = uint32(id)
			v.Tags[id], v.IDF[id] = w.Tag, float32(math.Log(float64(v.Articles+1)/float64(w.Docs)))
			v.Hashes[id], v.Spellings[id], v.Roles[id] = words.Keys[row], w.Spelling, w.Role
		}
		rate := float32(float64(w.Count) / v.Tokens)
		v.Rate[id] += rate
		if w.Length > 1 {
			for _, letter := range w.Letters {
				v.LetterRate[letter] += rate
			}
		}
	}
	return v
}
