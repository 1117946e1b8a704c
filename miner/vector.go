package miner

import (
	"cmp"
	"math"
	"slices"
)

// A vector weighs words by log count × rarity, and has unit length. Vectors are
// the largest part of a run's memory, so they hold counts and not the wider weights.
type vector struct {
	words      []component // in the order of their ids
	vocabulary *vocabulary
	norm       float32
}

// A component is a word and how often the contexts have it.
type component struct {
	id    wordID
	count uint16
}

func newVector(words []component, vocabulary *vocabulary) vector {
	v := vector{words: words, vocabulary: vocabulary, norm: 1}
	var squares float32
	for _, w := range words {
		weight := v.of(w)
		squares += weight * weight
	}
	v.norm = float32(math.Sqrt(float64(squares)))
	return v
}

func (v *vector) of(w component) float32 {
	return (v.vocabulary.idf[w.id] + 0.3) * v.vocabulary.logCounts[w.count] / v.norm
}

func (v *vector) weight(id wordID) float64 {
	if i, found := slices.BinarySearchFunc(v.words, id, func(w component, id wordID) int { return cmp.Compare(w.id, id) }); found {
		return float64(v.of(v.words[i]))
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
		i += int(count(x.id <= y.id))
		j += int(count(y.id <= x.id))
	}
}

func cosine(a, b vector) float64 {
	var sum float32
	eachShared(a.words, b.words, func(x, y component) { sum += a.of(x) * b.of(y) })
	return float64(sum)
}

// covered returns how much of a's squared weight lies on words that b has too.
func covered(a, b vector) float64 {
	var sum float32
	eachShared(a.words, b.words, func(x, _ component) { sum += a.of(x) * a.of(x) })
	return float64(sum)
}
