package experiment

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/suoxie/suoxie/internal/score"
	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/miner/paper"
	"github.com/suoxie/suoxie/miner/sense"
	"github.com/suoxie/suoxie/segment/script"
)

// Options say what to run the experiments on.
type Options struct {
	Labels score.Labels
	// Sample chooses the rows of each list that are scored.
	Sample score.Sample
	// Categories are those to compare, by default the four largest. The filters
	// are tried on the first.
	Categories []string
	// Workers is the number of models trained at once, or 0 for one a core.
	Workers int
}

// A Result is one line of the table.
type Result struct {
	// Experiment is the paper's number, or empty for a baseline.
	Experiment string
	Direction  paper.Direction
	Setting    string
	Articles   int
	// Rows counts the choices made, and Precision those in the sample.
	Rows      int
	Precision score.Share
	// Unjudged are the scored rows that have no label.
	Unjudged []score.Row
}

// The sizes of the paper's random samples.
const (
	categorySample = 1000
	mixedSample    = 5000
)

// numbers are the paper's numbers for one direction's experiments.
type numbers struct {
	direction             paper.Direction
	firstTemplate         int
	filters               [5]int // with none of them, then with one more each time
	sampled, whole, mixed int
}

var directions = []numbers{
	{paper.Expand, 1, [5]int{13, 13, 14, 15, 16}, 17, 18, 19},
	{paper.Abbreviate, 7, [5]int{21, 21, 21, 21, 21}, 22, 23, 24},
}

var templates = []struct {
	name string
	sense.Template
}{
	{"nouns, window 5", sense.Template{Nouns: true, Window: 5}},
	{"nouns, window 10", sense.Template{Nouns: true, Window: 10}},
	{"tags, window 5", sense.Template{Tags: true, Window: 5}},
	{"tags, window 10", sense.Template{Tags: true, Window: 10}},
	{"both, window 5", sense.Template{Nouns: true, Tags: true, Window: 5}},
	{"both, window 10", sense.Template{Nouns: true, Tags: true, Window: 10}},
}

// Run runs every experiment, each with a fifth of its articles held out.
func Run(ctx context.Context, a Archive, opts Options) ([]Result, error) {
	known := a.Categories()
	categories := known[:min(4, len(known))]
	if len(opts.Categories) > 0 {
		categories = nil
		for _, name := range opts.Categories {
			if !slices.Contains(known, script.Fold(name)) {
				return nil, fmt.Errorf("no article has the category %q; the largest are %q", name, known[:min(20, len(known))])
			}
			categories = append(categories, script.Fold(name))
		}
	}
	opts.Categories = categories

	var results []Result
	for _, experiments := range []func(context.Context, Archive, numbers, Options) ([]Result, error){bestCandidate, wholeLists} {
		for _, n := range directions {
			more, err := experiments(ctx, a, n, opts)
			if err != nil {
				return nil, err
			}
			results = append(results, more...)
		}
	}
	return results, nil
}

func (o Options) method(d paper.Direction) paper.Options {
	method := paper.DefaultOptions()
	method.Direction, method.Workers = d, o.Workers
	method.HeldOut = func(a miner.Article) bool { return a.Hash%5 == 0 }
	return method
}

// bestCandidate compares the templates on the words that have several
// candidates, of which the labels know one to be right.
func bestCandidate(ctx context.Context, a Archive, n numbers, opts Options) ([]Result, error) {
	method := opts.method(n.direction)
	cases, _, err := paper.Cases(ctx, a.all, method)
	if err != nil {
		return nil, err
	}
	cases = slices.DeleteFunc(cases, func(c paper.Case) bool {
		return len(c) < 2 || !slices.ContainsFunc(c, func(c paper.Candidate) bool { return opts.Labels[pairOf(c)].Right() })
	})
	for _, c := range cases {
		slices.SortStableFunc(c, func(x, y paper.Candidate) int {
			_, wordX := x.Sides(n.direction)
			_, wordY := y.Sides(n.direction)
			return cmp.Compare(wordY.Train, wordX.Train)
		})
	}
	opts.Sample.Size = 0
	results := []Result{opts.result("", n.direction, "most frequent candidate", a, cases)}
	for i, template := range templates {
		method.Template = template.Template
		if err := paper.Rank(ctx, a.all, cases, method); err != nil {
			return nil, err
		}
		results = append(results, opts.result(strconv.Itoa(n.firstTemplate+i), n.direction, template.name, a, cases))
	}
	return results, nil
}

// A listing is one run of the whole method.
type listing struct {
	experiment int
	setting    string
	archive    Archive
	filters    []paper.Filter
}

// wholeLists measures precision after each filter, by category and mixed.
func wholeLists(ctx context.Context, a Archive, n numbers, opts Options) ([]Result, error) {
	filters := paper.AllFilters()
	first := a.in(opts.Categories[:min(1, len(opts.Categories))]...).first(categorySample)
	listings := []listing{{n.filters[0], "no filter", first, nil}}
	for i, f := range filters {
		listings = append(listings, listing{n.filters[i+1], "+ " + f.Name, first, filters[:i+1]})
	}
	for _, category := range opts.Categories {
		listings = append(listings, listing{n.sampled, category, a.in(category).first(categorySample), filters})
	}
	for _, category := range opts.Categories {
		listings = append(listings, listing{n.whole, category, a.in(category), filters})
	}
	listings = append(listings, listing{n.mixed, "mixed", a.in(opts.Categories...).first(mixedSample), filters})

	var results []Result
	for _, l := range listings {
		method := opts.method(n.direction)
		method.Filters = l.filters
		cases, _, err := paper.Cases(ctx, l.archive.all, method)
		if err != nil {
			return nil, err
		}
		if err := paper.Rank(ctx, l.archive.all, cases, method); err != nil {
			return nil, err
		}
		results = append(results, opts.result(strconv.Itoa(l.experiment), n.direction, l.setting, l.archive, cases))
	}
	return results, nil
}

// result scores the first candidate of each case.
func (o Options) result(experiment string, d paper.Direction, setting string, a Archive, cases []paper.Case) Result {
	rows := make([]score.Row, len(cases))
	for i, c := range cases {
		rows[i].Pair = pairOf(c[0])
	}
	report := score.List(rows, o.Labels, o.Sample)
	return Result{
		Experiment: experiment, Direction: d, Setting: setting, Articles: len(a.articles),
		Rows: len(rows), Precision: report.All.Precision, Unjudged: report.Unjudged,
	}
}

func pairOf(c paper.Candidate) score.Pair { return score.Pair{Short: c.Short.Text, Full: c.Full.Text} }
