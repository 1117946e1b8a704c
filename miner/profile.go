package miner

import (
	"math"
	"math/bits"
	"slices"
)

// A vector weighs words, in the order of their ids, and has unit length.
type vector struct {
	ids     []wordID
	weights []float32
}

func cosine(a, b vector) float64 {
	var sum float32
	for i, j := 0, 0; i < len(a.ids) && j < len(b.ids); {
		x, y := a.ids[i], b.ids[j]
		if x == y {
			sum += a.weights[i] * b.weights[j]
		}
		i += int(count(x <= y))
		j += int(count(y <= x))
	}
	return float64(sum)
}

// covered returns how much of a's squared weight lies on words that b has too.
func covered(a, b vector) float64 {
	var sum float32
	for i, j := 0, 0; i < len(a.ids) && j < len(b.ids); {
		x, y := a.ids[i], b.ids[j]
		if x == y {
			sum += a.weights[i] * a.weights[i]
		}
		i += int(count(x <= y))
		j += int(count(y <= x))
	}
	return float64(sum)
}

func (v vector) weight(id wordID) float64 {
	if i, found := slices.BinarySearch(v.ids, id); found {
		return float64(v.weights[i])
	}
	return 0
}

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
	for i, id := range v.ids {
		f.weights[id] = v.weights[i]
	}
	for s := range slices.Chunk(settings, len(setting{})) {
		var fit float32
		for _, id := range s[window:] {
			fit += f.weights[id]
		}
		into = append(into, fit)
	}
	for _, id := range v.ids {
		f.weights[id] = 0
	}
	return into
}

// A profiler turns settings into profiles.
type profiler struct {
	vocabulary *vocabulary
	counts     [wordIDs]uint32
	// marks has a bit for each word that is counted. Reading them off is quicker than sorting.
	marks [wordIDs / 64]uint64
	seen  []wordID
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
	out.leftVariety = float32(len(out.left.ids)) / float32(out.samples)
	out.rightVariety = float32(len(out.right.ids)) / float32(out.samples)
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

// vector weighs the words in some slots of the settings by log count × rarity.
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
			p.seen = append(p.seen, wordID(64*i+bits.TrailingZeros64(marks)))
		}
	}
	clear(p.marks[:])
	v := vector{ids: slices.Clone(p.seen), weights: make([]float32, len(p.seen))}
	var squares float32
	for i, id := range v.ids {
		weight := p.vocabulary.idf[id] + 0.3
		if p.counts[id] > 1 {
			weight *= 1 + float32(math.Log(float64(p.counts[id])))
		}
		v.weights[i], p.counts[id] = weight, 0
		squares += weight * weight
	}
	norm := float32(math.Sqrt(float64(squares)))
	for i := range v.weights {
		v.weights[i] /= norm
	}
	return v
}
