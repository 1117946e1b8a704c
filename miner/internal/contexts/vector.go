package contexts

import (
	"cmp"
	"math"
	"slices"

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
	return (v.vocabulary.IDF[w.id] + 0.3) * v.vocabulary.LogCounts[w.count] / v.norm
}

func (v *Vector) find(id text.WordID) component {
	if i, found := slices.BinarySearchFunc(v.words, id, func(w component, id text.WordID) int { return cmp.Compare(w.id, id) }); found {
		return v.words[i]
	}
	return component{id: id}
}

// Weight returns a word's weight, or 0 if the vector lacks it.
func (v *Vector) Weight(id text.WordID) float64 {
	if w := v.find(id); w.count > 0 {
		return float64(v.of(w))
	}
	return 0
}

// eachShared visits the words that both vectors have.
func eachShared(a, b []component, visit func(inA, inB component)) {
	for i, j := 0, 0; i < len(a) && j < len(b); {
		x, y := a[i], b[j]
		if x.id == y.id {
			visit(x, y)
		}
		i += int(measure.Count(x.id <= y.id))
		j += int(measure.Count(y.id <= x.id))
	}
}

// Cosine compares two vectors, from 0 to 1.
func Cosine(a, b Vector) float64 {
	var sum float32
	eachShared(a.words, b.words, func(x, y component) { sum += a.of(x) * b.of(y) })
	return float64(sum)
}

// Covered returns how much of a's squared weight lies on words that b has too.
func Covered(a, b Vector) float64 {
	var sum float32
	eachShared(a.words, b.words, func(x, _ component) { sum += a.of(x) * a.of(x) })
	return float64(sum)
}
