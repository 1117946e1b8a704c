package miner

import (
	"cmp"
	"math"
	"slices"

	"github.com/suoxie/suoxie/internal/rounds"
)

// wordCounts says how a corpus uses a word.
type wordCounts struct {
	Count, Docs uint32
	Tag         tag
	Role        role
}

// articlesKey is the row that counts articles: those kept as Docs, and repeats as Count.
// It is the id of the empty word.
const articlesKey = 0

var countWords = rounds.Round[shard, noPlan, wordCounts]{
	Name: "words",
	Counter: func(*noPlan) func(*shard, *rounds.Tally[wordCounts]) {
		return func(s *shard, into *rounds.Tally[wordCounts]) {
			counts := make([]struct{ count, docs, lastDoc uint32 }, len(s.Words))
			for i := range s.Articles {
				for _, t := range s.tokens(&s.Articles[i]) {
					c := &counts[t]
					if c.count++; c.lastDoc != uint32(i+1) {
						c.docs, c.lastDoc = c.docs+1, uint32(i+1)
					}
				}
			}
			for i, w := range s.Words {
				row, _ := into.At(w.Hash)
				row.merge(&wordCounts{Count: counts[i].count, Docs: counts[i].docs, Tag: w.Tag, Role: w.Role})
			}
			row, _ := into.At(articlesKey)
			row.merge(&wordCounts{Count: uint32(s.Dropped), Docs: uint32(len(s.Articles)), Tag: tagMark, Role: stop})
		}
	},
	Merge: (*wordCounts).merge,
}

func (w *wordCounts) merge(from *wordCounts) {
	*w = wordCounts{Count: addCapped(w.Count, from.Count), Docs: w.Docs + from.Docs, Tag: from.Tag, Role: from.Role}
}

// addCapped adds counts that a very large corpus could overflow.
func addCapped(a, b uint32) uint32 { return uint32(min(uint64(a)+uint64(b), math.MaxUint32)) }

// A wordID names a word in a context. The ids below tagCount stand for any rare word of that tag.
type wordID uint16

const wordIDs = 1 << 16

// A vocabulary holds the size of a corpus and its commonest words.
type vocabulary struct {
	articles, repeats int
	tokens, hanTokens float64
	ids               rounds.Index
	// By wordID: the word's tag, its share of all tokens and its inverse document frequency.
	tags      []tag
	rate, idf []float32
	// logCounts[n] is 1 + ln n, for the count of a vector's component.
	logCounts [math.MaxUint16 + 1]float32
}

// id returns a common word's id, or 0.
func (v *vocabulary) id(word string) wordID { return wordID(v.ids.Get(hashText(word))) }

func newVocabulary(words rounds.Table[wordCounts]) *vocabulary {
	v := &vocabulary{tags: make([]tag, wordIDs), rate: make([]float32, wordIDs), idf: make([]float32, wordIDs)}
	for n := 1; n < len(v.logCounts); n++ {
		v.logCounts[n] = 1 + float32(math.Log(float64(n)))
	}
	var rows []int
	for i, w := range words.Values {
		if words.Keys[i] == articlesKey {
			v.articles, v.repeats = int(w.Docs), int(w.Count)
			continue
		}
		if v.tokens += float64(w.Count); w.Tag != tagMark && w.Tag != tagLatin && w.Tag != tagDigits {
			v.hanTokens += float64(w.Count)
		}
		rows = append(rows, i)
	}
	slices.SortFunc(rows, func(a, b int) int {
		return cmp.Or(cmp.Compare(words.Values[b].Count, words.Values[a].Count), cmp.Compare(a, b))
	})
	for t := range tagCount {
		v.tags[t], v.idf[t] = t, 1
	}
	next := int(tagCount)
	for _, row := range rows {
		w := words.Values[row]
		id := int(w.Tag)
		if next < wordIDs && w.Count > 1 && w.Tag != tagDigits {
			id, next = next, next+1
			*v.ids.At(words.Keys[row]) = uint32(id)
			v.tags[id], v.idf[id] = w.Tag, float32(math.Log(float64(v.articles+1)/float64(w.Docs)))
		}
		v.rate[id] += float32(float64(w.Count) / v.tokens)
	}
	return v
}
