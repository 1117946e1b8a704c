package sense

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
)

// A Topic is the words around one occurrence of a form, as TopicFeature gives them, in any order.
// It is far cheaper to gather than a Context, whose features include its own.
type Topic []uint32

// TopicWords is how many words of two characters or more a Topic should hold on each side.
const TopicWords = 20

// TopicFeature returns what stands for a folded word in a Topic.
func TopicFeature(word string) uint32 { return passageWord.feature(word) }

func (t Topic) context() Context {
	return Context{Features: slices.Compact(slices.Sorted(slices.Values(t)))}
}

// A Background is what a corpus is about at large. It is safe for concurrent use.
type Background struct {
	words  map[uint32]backgroundWord
	unseen float64 // the weight of any other word
	self   float64 // the mean likeness of two of its topics
}

type backgroundWord struct {
	weight float64 // its inverse frequency
	mean   float64 // its component in the mean of the topics' vectors
}

// NewBackground describes a corpus by the topics of random places in it.
func NewBackground(sample []Topic) *Background {
	counts := map[uint32]int{}
	for _, t := range sample {
		for _, feature := range t.context().Features {
			counts[feature]++
		}
	}
	weight := func(count int) float64 { return math.Log(float64(len(sample)+2) / float64(count+1)) }
	b := &Background{words: make(map[uint32]backgroundWord, len(counts)), unseen: weight(0)}
	for feature, count := range counts {
		b.words[feature] = backgroundWord{weight: weight(count)}
	}
	all := b.groupOf(sample)
	for _, c := range all.sum {
		b.words[c.feature] = backgroundWord{b.words[c.feature].weight, c.value / all.size}
	}
	b.self = all.cohesion()
	return b
}

type component struct {
	feature uint32
	value   float64
}

// A group is some topics, each a vector of length 1.
type group struct {
	sum  []component // sorted
	size float64
	// toBackground is the mean likeness of a member to a topic of the background.
	toBackground float64
}

func (b *Background) groupOf(topics []Topic) group {
	var g group
	var all []component
	for _, t := range topics {
		from, square, shared := len(all), 0.0, 0.0
		for _, feature := range t.context().Features {
			w, ok := b.words[feature]
			if !ok {
				w.weight = b.unseen
			}
			all, square, shared = append(all, component{feature, w.weight}), square+w.weight*w.weight, shared+w.weight*w.mean
		}
		if square == 0 {
			continue
		}
		for i := from; i < len(all); i++ {
			all[i].value /= math.Sqrt(square)
		}
		g.size, g.toBackground = g.size+1, g.toBackground+shared/math.Sqrt(square)
	}
	slices.SortFunc(all, func(a, b component) int { return cmp.Compare(a.feature, b.feature) })
	g.sum = all[:0]
	for _, c := range all {
		if n := len(g.sum); n > 0 && g.sum[n-1].feature == c.feature {
			g.sum[n-1].value += c.value
		} else {
			g.sum = append(g.sum, c)
		}
	}
	g.toBackground /= max(1, g.size)
	return g
}

func dot(a, b []component) (sum float64) {
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0].feature < b[0].feature:
			a = a[1:]
		case a[0].feature > b[0].feature:
			b = b[1:]
		default:
			sum, a, b = sum+a[0].value*b[0].value, a[1:], b[1:]
		}
	}
	return sum
}

// cohesion is the mean likeness of two different members.
func (g group) cohesion() float64 { return (dot(g.sum, g.sum) - g.size) / max(1, g.size*(g.size-1)) }

// beyond returns how much of a mean likeness between members of x and y the background does not explain.
func (b *Background) beyond(likeness float64, x, y group) float64 {
	return max(0, likeness-x.toBackground-y.toBackground+b.self)
}

func (b *Background) likeness(x, y group) float64 {
	return b.beyond(dot(x.sum, y.sum)/max(1, x.size*y.size), x, y)
}

// A Witness is what the corpus shows of one sense of an abbreviation.
type Witness struct {
	// Topics are those of its full forms.
	Topics []Topic
	// Prior is the share to assume where the topics tell nothing.
	Prior float64
}

// Shares estimates the part of an abbreviation's uses that each sense explains. They sum to at most 1.
//
// If a part w of the uses have a sense, they are on average w times as like its full form's
// topics as those are like each other, or as the uses are like each other if that is less.
// Where either is a word for any topic, both figures are near 0 and the prior decides.
func (b *Background) Shares(uses []Topic, senses []Witness) []float64 {
	short := b.groupOf(uses)
	alike := b.beyond(short.cohesion(), short, short)
	shares, total := make([]float64, len(senses)), 0.0
	for i, s := range senses {
		full := b.groupOf(s.Topics)
		if shares[i] = s.Prior; short.size > 1 && full.size > 0 {
			expected := alike
			if full.size > 1 {
				expected = min(alike, b.beyond(full.cohesion(), full, full))
			}
			// The prior weighs as much as the error of a likeness measured on so few topics.
			doubt := leastDoubt + sampleDoubt/min(short.size, full.size)
			// Full forms have a register of their own, so for a likely sense half the likeness is enough.
			shares[i] = min(1, (1+s.Prior)*(b.likeness(short, full)+doubt*s.Prior)/(expected+(1+s.Prior)*doubt))
		}
		total += shares[i]
	}
	for i := range shares {
		shares[i] /= max(1, total)
	}
	return shares
}

const leastDoubt, sampleDoubt = 0.005, 0.02

// TrainGate teaches the model to tell the uses that have one of its senses from those that have none.
// It learns from the topics of the full forms, and from the given part of the uses that is least like them.
func (m *Model) TrainGate(b *Background, fullForms, uses []Topic, unexplained float64) error {
	full, likeness := b.groupOf(fullForms), map[int]float64{}
	for i := range uses {
		likeness[i] = dot(b.groupOf(uses[i:i+1]).sum, full.sum)
	}
	order := slices.SortedFunc(maps.Keys(likeness), func(i, j int) int { return cmp.Or(cmp.Compare(likeness[i], likeness[j]), i-j) })
	samples := make([][]Context, 2)
	for _, i := range order[:int(math.Round(min(1, unexplained)*float64(len(uses))))] {
		samples[0] = append(samples[0], uses[i].context())
	}
	for _, t := range fullForms {
		samples[1] = append(samples[1], t.context())
	}
	if len(samples[0]) < minContexts || len(samples[1]) == 0 {
		return nil
	}
	weights, err := fit(samples)
	if err != nil {
		return fmt.Errorf("train a sense model: %w", err)
	}
	m.gate = newModel([]string{"none", "listed"}, weights)
	return nil
}

// Only returns the model of an abbreviation whose senses need no telling apart, to hold a gate.
func Only(name string) *Model { return &Model{senses: []string{name}} }

// Decides reports whether the model has anything to say about a context.
func (m *Model) Decides() bool { return len(m.senses) > 1 || m.gate != nil }
