package contexts

import (
	"iter"
	"math"

	"github.com/suoxie/suoxie/miner/internal/measure"
	"github.com/suoxie/suoxie/miner/internal/text"
)

// A Vector weighs words by log count × rarity, and has unit length. Vectors are
// the largest part of a run's memory, so they hold counts and not the wider weights.
type Vector struct {
	words      []component // in the order of their ids
	vocabulary *text.Vocabulary
	norm       float32
}

// A component is a word and how often the contexts have it.
type component struct {
	id    text.WordID
	count uint16
}

func newVector(words []component, vocabulary *text.Vocabulary) Vector {
	v := Vector{words: words, vocabulary: vocabulary, norm: 1}
	var squares float32
	for _, w := range words {
		weight := v.of(w)
		squares += weight * weight
	}
	v.norm = float32(math.Sqrt(float64(squares)))
	return v
}

func (v *Vector) of(w component) float32 {
	return v.rarity(w.id) * v.vocabulary.LogCounts[w.count] / v.norm
}

func (v *Vector) rarity(id text.WordID) float32 { return v.vocabulary.IDF[id] + 0.3 }

// Sample yields the vector's words with their counts, or an even sample of about so many.
func (v Vector) Sample(most int) iter.Seq2[text.WordID, float64] {
	return func(yield func(text.WordID, float64) bool) {
		for i := 0; i < len(v.words) && yield(v.words[i].id, float64(v.words[i].count)); {
			i += 1 + len(v.words)/most
		}
	}
}

// Cosine compares two vectors, from 0 to 1. A [Spread] is quicker at comparing one with many.
func Cosine(a, b Vector) float64 {
	var sum float32
	for i, j := 0, 0; i < len(a.words) && j < len(b.words); {
		x, y := a.words[i], b.words[j]
		if x.id == y.id {
			sum += a.of(x) * b.of(y)
		}
		i += int(measure.Count(x.id <= y.id))
		j += int(measure.Count(y.id <= x.id))
	}
	return float64(sum)
}

// A Spread is a vector laid out by word, to be compared with many others.
type Spread struct {
	vector Vector
	// weights has the rarity of each word twice, so that the other vector need give only its count.
	weights [text.WordIDs]float32
	counts  [text.WordIDs]uint16
}

// Set lays a vector out in place of the last.
func (s *Spread) Set(v Vector) {
	for _, w := range s.vector.words {
		s.weights[w.id], s.counts[w.id] = 0, 0
	}
	s.vector = v
	for _, w := range v.words {
		s.weights[w.id], s.counts[w.id] = v.of(w)*v.rarity(w.id), w.count
	}
}

// Count returns how often the vector's contexts have a word.
func (s *Spread) Count(id text.WordID) float64 { return float64(s.counts[id]) }

// Weight returns a word's weight, or 0 if the vector lacks it.
func (s *Spread) Weight(id text.WordID) float64 {
	if s.counts[id] == 0 {
		return 0
	}
	return float64(s.vector.of(component{id, s.counts[id]}))
}

// Cosine compares the vector with another, from 0 to 1.
func (s *Spread) Cosine(other Vector) float64 {
	var sum float32
	for _, w := range other.words {
		sum += s.weights[w.id] * other.vocabulary.LogCounts[w.count]
	}
	return measure.Ratio(sum, other.norm)
}

// Overlap returns how much of its own squared weight, and of the other's, lies on words that both have.
func (s *Spread) Overlap(other Vector) (own, others float64) {
	for _, w := range other.words {
		if weight := s.Weight(w.id); weight != 0 {
			own, others = own+weight*weight, others+float64(other.of(w)*other.of(w))
		}
	}
	return own, others
}
