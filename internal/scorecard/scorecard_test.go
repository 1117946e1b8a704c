package scorecard_test

import (
	"encoding/json"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/suoxie/suoxie/internal/scorecard"
)

var columns = []scorecard.Column{{Name: "x", Group: "signal"}, {Name: "code", Group: "signal", Unordered: true}, {Name: "noise", Group: "noise"}}

// truth depends on x and the code only together: no sum of single bins can express it.
func truth(x, code float32) float64 {
	if (x > 0.3) == (code == 7) {
		return 0.9
	}
	return 0.1
}

func fit(t *testing.T, opts scorecard.Options) *scorecard.Card {
	random := rand.New(rand.NewPCG(3, 4))
	examples := make([]scorecard.Example, 6000)
	for i := range examples {
		x, code := random.Float32(), []float32{2, 7, 11}[random.IntN(3)]
		examples[i] = scorecard.Example{Values: []float32{x, code, random.Float32()}, Positive: random.Float64() < truth(x, code), Weight: 1}
	}
	opts.Variance = 0.02
	card, _, err := scorecard.Fit(t.Context(), columns, examples, opts)
	if err = errors.Join(err, card.Arrange(columns)); err != nil {
		t.Fatal(err)
	}
	return card
}

func worstError(card *scorecard.Card) (worst float64) {
	for _, x := range []float32{0.1, 0.6, 0.9} {
		for _, code := range []float32{2, 7, 11} {
			worst = max(worst, math.Abs(card.Probability([]float32{x, code, 0.5})-truth(x, code)))
		}
	}
	return worst
}

func TestConjunctionsLearnWhatBinsAloneCannot(t *testing.T) {
	if worst := worstError(fit(t, scorecard.Options{})); worst < 0.3 {
		t.Errorf("bins alone are within %.2f: the test's truth is too easy", worst)
	}
	if worst := worstError(fit(t, scorecard.Options{Trees: 40, Depth: 2})); worst > 0.1 {
		t.Errorf("with conjunctions a probability is off by %.2f", worst)
	}
}

func TestExplanationsAddUpToTheLogOdds(t *testing.T) {
	card := fit(t, scorecard.Options{Trees: 10, Depth: 3})
	for _, row := range [][]float32{{0.1, 2, 0.3}, {0.9, 7, 0.8}, {0.5, 99, -5}} {
		sum := card.Bias
		for _, part := range card.Explain(row) {
			sum += part
		}
		if p := card.Probability(row); math.Abs(sum-math.Log(p/(1-p))) > 0.01 {
			t.Errorf("%v: the parts add up to %.3f for a probability of %.3f", row, sum, p)
		}
	}
}

func TestAGroupThatIsLeftOutHasNoSay(t *testing.T) {
	card := fit(t, scorecard.Options{Trees: 10, Depth: 2, Without: []string{"signal"}})
	if a, b := card.Probability([]float32{0.1, 2, 0.5}), card.Probability([]float32{0.9, 7, 0.5}); a != b {
		t.Errorf("got %v and %v", a, b)
	}
}

func TestACardStillAppliesAfterMeasuresAreAddedAndMoved(t *testing.T) {
	card := fit(t, scorecard.Options{Trees: 10, Depth: 2})
	want := card.Probability([]float32{0.9, 7, 0.5})
	if err := card.Arrange([]scorecard.Column{columns[2], {Name: "new"}, columns[1], columns[0]}); err != nil {
		t.Fatal(err)
	}
	if got := card.Probability([]float32{0.5, 123, 7, 0.9}); math.Abs(got-want) > 1e-6 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestADamagedCardIsRefused(t *testing.T) {
	for name, damage := range map[string]func(*scorecard.Card){
		"renamed":        func(c *scorecard.Card) { c.Columns[0].Name = "y" },
		"weight lost":    func(c *scorecard.Card) { c.Columns[0].Weights = c.Columns[0].Weights[1:] },
		"unknown column": func(c *scorecard.Card) { c.Trees[0].Columns[0] = 3 },
		"leaf lost":      func(c *scorecard.Card) { c.Trees[0].Weights = c.Trees[0].Weights[1:] },
	} {
		card := fit(t, scorecard.Options{Trees: 1, Depth: 1})
		if damage(card); card.Arrange(columns) == nil {
			t.Errorf("%s: accepted", name)
		}
	}
}

func TestAMarkNeedsThreeDifferentWitnesses(t *testing.T) {
	shared, private := scorecard.Mark{Template: 'w', Text: "大 学", Detail: 5}, scorecard.Mark{Template: 'w', Text: "北京"}
	var examples []scorecard.Example
	for _, witness := range []string{"甲", "乙", "甲", "乙", ""} {
		examples = append(examples,
			scorecard.Example{Marks: []scorecard.Mark{shared, private}, Witness: witness, Positive: true},
			scorecard.Example{Witness: "丁"})
	}
	examples = append(examples, scorecard.Example{Marks: []scorecard.Mark{shared, shared}, Witness: "丙", Positive: true})
	card, _, err := scorecard.FitLexicon(t.Context(), examples, scorecard.Options{Variance: 1})
	if err != nil {
		t.Fatal(err)
	}
	var loaded scorecard.Card
	if data, err := json.Marshal(card); err != nil || json.Unmarshal(data, &loaded) != nil {
		t.Fatalf("%s: %v", data, err)
	}
	if len(loaded.Lexicon) != 1 || loaded.ProbabilityOfMarks([]scorecard.Mark{shared}) < 0.7 || loaded.ProbabilityOfMarks([]scorecard.Mark{private}) > 0.3 {
		t.Errorf("got %+v, want a weight for the shared mark alone", loaded.Lexicon)
	}
}

func TestTheOrderOfColumnsChangesNoConjunction(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	var wide []scorecard.Column
	for _, name := range strings.Split("abcdefghijklmnopqrst", "") {
		wide = append(wide, scorecard.Column{Name: name})
	}
	examples := make([]scorecard.Example, 500)
	for i := range examples {
		examples[i] = scorecard.Example{Positive: random.IntN(2) == 0, Weight: 1}
		for range wide {
			examples[i].Values = append(examples[i].Values, random.Float32())
		}
	}
	asked := func() (names []string) {
		card, _, err := scorecard.Fit(t.Context(), wide, examples, scorecard.Options{Trees: 10, Depth: 1, Variance: 0.02})
		if err != nil {
			t.Fatal(err)
		}
		for _, tree := range card.Trees {
			if tree.Bins[0] != 0 {
				names = append(names, wide[tree.Columns[0]].Name)
			}
		}
		return names
	}
	before := asked()
	slices.Reverse(wide)
	for _, e := range examples {
		slices.Reverse(e.Values)
	}
	if after := asked(); len(before) == 0 || !slices.Equal(before, after) {
		t.Errorf("asked %v, and then %v", before, after)
	}
}
