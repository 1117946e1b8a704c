package maxent

import (
	"cmp"
	"context"
	"slices"
)

// A trainer holds the events by column, so that an iteration is two runs over
// flat slices: one to sum expectations, one to spread the step over the scores.
type trainer struct {
	opts    Options
	events  []Event
	classes int
	sizes   []int     // by feature: the number of events that have it
	mass    []float64 // by event: its weight

	params []parameter
	// complete says that params holds all classes of each feature, side by side.
	complete bool

	// The tables are indexed by class, then event.
	scores   [][]float64 // the sum of the event's weights
	expected [][]float64 // mass × p(class | event)
	byStep   [][]float64 // what the IIS step adds to scores
	byLast   [][]float64 // what the last move added to scores

	objective float64
}

// A parameter is the weight of one feature for one class.
type parameter struct {
	feature int32
	class   int
	column  []int32 // the events that have the feature
	groups  []group // the same events, by feature count

	mass, observed float64 // the weight of those events, and of those in the class
	precision      float64 // 1 / variance
	weight         float64
	gradient       float64
	step, last     float64 // the IIS step, and the last move made
}

// A group is the events that have the same number of features for a class: f# in the literature.
type group struct {
	count  float64
	events []int32
}

func newTrainer(events []Event, classes int, opts Options) (*trainer, error) {
	opts, err := opts.withDefaults()
	if err != nil {
		return nil, err
	}
	sizes, err := countFeatures(events, classes)
	if err != nil {
		return nil, err
	}
	t := &trainer{opts: opts, events: events, classes: classes, sizes: sizes}
	t.mass = make([]float64, len(events))
	for e, event := range events {
		t.mass[e] = cmp.Or(event.Weight, 1)
	}
	for _, table := range []*[][]float64{&t.scores, &t.expected, &t.byStep, &t.byLast} {
		for range classes {
			*table = append(*table, make([]float64, len(events)))
		}
	}
	t.objective = t.try(0, 0)
	return t, nil
}

// columns lists, for each feature, the events that have it, those with the fewest features first.
func (t *trainer) columns() [][]int32 {
	columns := make([][]int32, len(t.sizes))
	for f, size := range t.sizes {
		columns[f] = make([]int32, 0, size)
	}
	order := make([]int32, len(t.events))
	for e := range order {
		order[e] = int32(e)
	}
	slices.SortStableFunc(order, func(a, b int32) int { return len(t.events[a].Features) - len(t.events[b].Features) })
	for _, e := range order {
		for _, f := range t.events[e].Features {
			columns[f] = append(columns[f], e)
		}
	}
	return columns
}

// groupByCount sorts a column by its events' counts and cuts it into groups.
func groupByCount(column, counts []int32) []group {
	if byCount := func(a, b int32) int { return cmp.Compare(counts[a], counts[b]) }; !slices.IsSortedFunc(column, byCount) {
		slices.SortStableFunc(column, byCount)
	}
	var groups []group
	start := 0
	for i, e := range column {
		if i+1 == len(column) || counts[column[i+1]] != counts[e] {
			groups = append(groups, group{count: float64(counts[e]), events: column[start : i+1]})
			start = i + 1
		}
	}
	return groups
}

func (t *trainer) addParameter(feature int32, class int, column []int32) *parameter {
	p := parameter{feature: feature, class: class, column: column, precision: 1 / t.opts.variance(feature)}
	for _, e := range column {
		p.mass += t.mass[e]
		if t.events[e].Class == class {
			p.observed += t.mass[e]
		}
	}
	t.params = append(t.params, p)
	return &t.params[len(t.params)-1]
}

// fit iterates from the present weights.
func (t *trainer) fit(ctx context.Context, iterations int) (Report, error) {
	report := Report{Objective: []float64{t.objective}}
	for {
		if err := ctx.Err(); err != nil {
			return report, err
		}
		report.Gap = t.findSteps()
		report.Converged = report.Gap <= t.opts.Tolerance
		if report.Converged || report.Iterations == iterations || !t.advance() {
			return report, nil
		}
		report.Iterations++
		report.Objective = append(report.Objective, t.objective)
	}
}

func (t *trainer) model() *Model {
	m := &Model{classes: t.classes, weights: make([]float64, len(t.sizes)*t.classes)}
	for _, p := range t.params {
		m.row(p.feature)[p.class] = p.weight
	}
	return m
}
