package scorecard

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/suoxie/suoxie/internal/rounds"
	"github.com/suoxie/suoxie/maxent"
)

// A Mark is a binary feature that may name a word or a character.
type Mark struct {
	Text string
	// Template says what part the text plays, and Detail how.
	Template rune
	Detail   uint32
}

// id is a hash of the mark, by which a weight is found in a fraction of a map's time.
func (m Mark) id() uint64 {
	const multiplier = 0x9e3779b97f4a7c15
	id := (uint64(m.Template)<<32 | uint64(m.Detail)) * multiplier
	id ^= id >> 32
	for i := range len(m.Text) {
		id = (id + uint64(m.Text[i])) * multiplier
	}
	return id
}

// MarshalText writes the template, the detail and the text: w17 大学.
func (m Mark) MarshalText() ([]byte, error) {
	return fmt.Appendf(nil, "%c%d %s", m.Template, m.Detail, m.Text), nil
}

// UnmarshalText reads what [Mark.MarshalText] wrote.
func (m *Mark) UnmarshalText(data []byte) error {
	head, text, _ := strings.Cut(string(data), " ")
	detail, err := strconv.ParseUint(head[min(1, len(head)):], 10, 32)
	if err != nil {
		return fmt.Errorf("%q is no mark", data)
	}
	*m = Mark{Text: text, Template: rune(head[0]), Detail: uint32(detail)}
	return nil
}

// ProbabilityOfMarks is [Card.Probability] for a card that [FitLexicon] made.
func (c *Card) ProbabilityOfMarks(marks []Mark) float64 {
	c.indexed.Do(func() {
		c.weights = rounds.NewIndex(len(c.Lexicon))
		for m, weight := range c.Lexicon {
			if weight != 0 {
				*c.weights.At(m.id()) = math.Float32bits(weight)
			}
		}
	})
	var odds float32
	for _, m := range marks {
		odds += math.Float32frombits(c.weights.Get(m.id()))
	}
	return sigmoid(c.Bias + float64(odds))
}

// MinWitnesses is how many different witnesses a mark needs, so that none stands for a single one.
const MinWitnesses = 3

// minMarkWeight leaves out the marks that hardly matter.
const minMarkWeight = 0.04

// FitLexicon is [Fit] for examples that have marks in place of values.
func FitLexicon(ctx context.Context, examples []Example, opts Options) (*Card, string, error) {
	if err := checkClasses(examples); err != nil {
		return nil, "", err
	}
	ids := witnessedMarks(examples)
	events := make([]maxent.Event, len(examples))
	last := make([]int, len(ids)+1) // by id, the last example that had it
	for i, e := range examples {
		features := []int32{0} // the bias
		for _, m := range e.Marks {
			if id := ids[m]; id != 0 && last[id] != i+1 {
				features, last[id] = append(features, id), i+1
			}
		}
		events[i] = e.event(features)
	}
	model, report, err := maxent.Train(ctx, events, 2, maxent.Options{Variance: opts.Variance, Variances: []float64{10}, Tolerance: 1e-2, MaxIterations: opts.Iterations})
	if err != nil {
		return nil, "", err
	}
	c := &Card{Bias: model.Weight(0, 1) - model.Weight(0, 0), Lexicon: map[Mark]float32{}}
	for m, id := range ids {
		if weight := model.Weight(id, 1) - model.Weight(id, 0); math.Abs(weight) >= minMarkWeight {
			c.Lexicon[m] = float32(math.Round(weight*100) / 100)
		}
	}
	return c, fmt.Sprintf("%d marks; %s", len(c.Lexicon), summary(len(examples), report)), nil
}

// witnessedMarks numbers, from 1, the marks that have enough witnesses.
func witnessedMarks(examples []Example) map[Mark]int32 {
	ids, witnesses := map[Mark]int32{}, map[Mark][]string{}
	for _, e := range examples {
		if e.Witness == "" {
			continue
		}
		for _, m := range e.Marks {
			if seen := witnesses[m]; len(seen) < MinWitnesses && !slices.Contains(seen, e.Witness) {
				if witnesses[m] = append(seen, e.Witness); len(seen)+1 == MinWitnesses {
					ids[m] = int32(len(ids) + 1)
				}
			}
		}
	}
	return ids
}
