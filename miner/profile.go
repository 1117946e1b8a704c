package miner

import (
	"math"
	"math/bits"
	"slices"
)

// A profile sums up the contexts of one form.
type profile struct {
	samples             int
	settings            []wordID // kept for short forms
	left, right, window vector
	// leftTags and rightTags are the square roots of each tag's share among the neighbours.
	leftTags, rightTags [tagCount]float32
	// leftVariety and rightVariety are the numbers of distinct neighbours for each mention.
	leftVariety, rightVariety float32
}

func tagOverlap(a, b *[tagCount]float32) float64 {
	var sum float32
	for t := range a {
		sum += a[t] * b[t]
	}
	return float64(sum)
}

// A fitter measures how well single settings fit a window.
type fitter struct {
	weights    [wordIDs]float32
	own, rival []float32
}

// fits appends, for each setting, the weight that the vector gives its content words.
func (f *fitter) fits(into []float32, settings []wordID, v vector) []float32 {
	for _, w := range v.words {
		f.weights[w.id] = v.of(w)
	}
	for s := range slices.Chunk(settings, len(setting{})) {
		var fit float32
		for _, id := range s[window:] {
			fit += f.weights[id]
		}
		into = append(into, fit)
	}
	for _, w := range v.words {
		f.weights[w.id] = 0
	}
	return into
}

// A profiler turns settings into profiles.
type profiler struct {
	vocabulary *vocabulary
	counts     [wordIDs]uint32
	// marks has a bit for each word that is counted. Reading them off is quicker than sorting.
	marks [wordIDs / 64]uint64
	seen  []component
}

func (p *profiler) profile(settings []wordID) profile {
	const size = len(setting{})
	out := profile{samples: len(settings) / size}
	if out.samples == 0 {
		return out
	}
	out.left = p.vector(settings, left, left+1)
	out.right = p.vector(settings, right, right+1)
	out.window = p.vector(settings, window, size)
	out.leftVariety = float32(len(out.left.words)) / float32(out.samples)
	out.rightVariety = float32(len(out.right.words)) / float32(out.samples)
	for s := range slices.Chunk(settings, size) {
		out.leftTags[p.vocabulary.tags[s[left]]]++
		out.rightTags[p.vocabulary.tags[s[right]]]++
	}
	for t := range tagCount {
		out.leftTags[t] = float32(math.Sqrt(float64(out.leftTags[t]) / float64(out.samples)))
		out.rightTags[t] = float32(math.Sqrt(float64(out.rightTags[t]) / float64(out.samples)))
	}
	return out
}

// vector counts the words in some slots of the settings.
func (p *profiler) vector(settings []wordID, from, to int) vector {
	p.seen = p.seen[:0]
	for s := range slices.Chunk(settings, len(setting{})) {
		for _, id := range s[from:to] {
			p.counts[id]++
			p.marks[id/64] |= 1 << (id % 64)
		}
	}
	p.marks[0] &^= 1 // id 0 is no word
	for i, marks := range &p.marks {
		for ; marks != 0; marks &= marks - 1 {
			id := wordID(64*i + bits.TrailingZeros64(marks))
			p.seen, p.counts[id] = append(p.seen, component{id, uint16(min(p.counts[id], math.MaxUint16))}), 0
		}
	}
	clear(p.marks[:])
	return newVector(slices.Clone(p.seen), p.vocabulary)
}
