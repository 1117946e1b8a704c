package contexts

import (
	"math"
	"math/bits"
	"slices"

	"github.com/suoxie/suoxie/miner/internal/term"
	"github.com/suoxie/suoxie/miner/internal/text"
)

// A Profile sums up the contexts of one form.
type Profile struct {
	Samples             int
	Settings            []text.WordID // kept for short forms
	Left, Right, Window Vector
	// LeftTags and RightTags are the square roots of each tag's share among the neighbours.
	LeftTags, RightTags [text.TagCount]float32
	// LeftVariety and RightVariety are the numbers of distinct neighbours for each mention.
	LeftVariety, RightVariety float32
	// Topicality is the mean lift of the window's own words, each without one of its uses.
	Topicality float32
	// Letters counts, for each character of a short form, the other words in the window that have it.
	Letters [term.MaxShortLength]uint16
}

// addShort sets what only a short form needs.
func (p *Profile) addShort(short string, settings []text.WordID) {
	var total float32
	for _, w := range p.Window.words {
		p.Topicality += float32(w.count) * float32(p.lift(w.id, w.count-1))
		total += float32(w.count)
	}
	p.Settings, p.Topicality = settings, p.Topicality/max(1, total)
	own, i := text.Hash(short), 0
	for _, r := range short {
		for _, w := range p.Window.words {
			if v := p.Window.vocabulary; slices.Contains(v.Spellings[w.id].Letters[:], text.Letter(r)) && v.Hashes[w.id] != own {
				p.Letters[i] += w.count
			}
		}
		i++
	}
}

// ByChance returns how often the window would have words of that share of all tokens.
func (p *Profile) ByChance(rate float32) float64 {
	const contentShare = 0.45 // of all tokens
	return float64(rate) * float64(p.Samples) * 2 * windowWords / contentShare
}

func (p *Profile) lift(id text.WordID, count uint16) float64 {
	const smoothing = 0.3 // in uses
	if p.Samples == 0 {
		return 0
	}
	return math.Log((float64(count) + smoothing) / (p.ByChance(p.Window.vocabulary.Rate[id]) + smoothing))
}

// A Focus is a profile that is being compared with many.
type Focus struct {
	*Profile
	Left, Right, Window Spread
}

// Set turns the focus on a profile.
func (f *Focus) Set(p *Profile) {
	f.Profile = p
	f.Left.Set(p.Left)
	f.Right.Set(p.Right)
	f.Window.Set(p.Window)
}

// Lift returns the log of how much more often the window has a word than chance would.
func (f *Focus) Lift(id text.WordID) float64 { return f.lift(id, f.Window.counts[id]) }

// MeanLift averages [Focus.Lift] over the words of another window, or over an even sample of them.
func (f *Focus) MeanLift(other Vector) float64 {
	var sum, total float64
	for id, count := range other.Sample(32) {
		sum, total = sum+count*f.Lift(id), total+count
	}
	return sum / max(1, total)
}

// TagOverlap compares two mixes of tags, from 0 to 1.
func TagOverlap(a, b *[text.TagCount]float32) float64 {
	var sum float32
	for t := range a {
		sum += a[t] * b[t]
	}
	return float64(sum)
}

// A Fitter measures how well single settings fit a window.
type Fitter struct {
	weights    [text.WordIDs]float32
	Own, Rival []float32
}

// Fits appends, for each setting, the weight that the vector gives its content words.
func (f *Fitter) Fits(into []float32, settings []text.WordID, v Vector) []float32 {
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
	vocabulary *text.Vocabulary
	counts     [text.WordIDs]uint32
	// marks has a bit for each word that is counted. Reading them off is quicker than sorting.
	marks [text.WordIDs / 64]uint64
	seen  []component
}

func (p *profiler) profile(settings []text.WordID) Profile {
	const size = len(setting{})
	out := Profile{Samples: len(settings) / size}
	if out.Samples == 0 {
		return out
	}
	out.Left = p.vector(settings, left, left+1)
	out.Right = p.vector(settings, right, right+1)
	out.Window = p.vector(settings, window, size)
	out.LeftVariety = float32(len(out.Left.words)) / float32(out.Samples)
	out.RightVariety = float32(len(out.Right.words)) / float32(out.Samples)
	for s := range slices.Chunk(settings, size) {
		out.LeftTags[p.vocabulary.Tags[s[left]]]++
		out.RightTags[p.vocabulary.Tags[s[right]]]++
	}
	for t := range text.TagCount {
		out.LeftTags[t] = float32(math.Sqrt(float64(out.LeftTags[t]) / float64(out.Samples)))
		out.RightTags[t] = float32(math.Sqrt(float64(out.RightTags[t]) / float64(out.Samples)))
	}
	return out
}

// vector counts the words in some slots of the settings.
func (p *profiler) vector(settings []text.WordID, from, to int) Vector {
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
			id := text.WordID(64*i + bits.TrailingZeros64(marks))
			p.seen, p.counts[id] = append(p.seen, component{id, uint16(min(p.counts[id], math.MaxUint16))}), 0
		}
	}
	clear(p.marks[:])
	return newVector(slices.Clone(p.seen), p.vocabulary)
}
