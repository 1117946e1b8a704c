package polish

import (
	"context"
	"slices"
	"strings"

	"github.com/suoxie/suoxie/maxent"
	"github.com/suoxie/suoxie/polish/paper"
)

// senseExamples holds the features of options, and whether each was right.
type senseExamples struct {
	features [][]string
	right    []bool
}

// add records the options of the abbreviation at a byte offset, if it has a
// choice. An empty lemma means that it is no abbreviation, and "a; b" that either is right.
func (e *senseExamples) add(p passage, offset int, lemma string) {
	i := p.tokenAt(offset)
	options := p.options(i)
	if !p.isDoubtful(i, options) {
		return
	}
	e.features = append(e.features, p.senseFeatures(i, options)...)
	for _, o := range options {
		e.right = append(e.right, slices.Contains(strings.Split(strings.ToLower(lemma), "; "), strings.ToLower(o.lemma())))
	}
}

// trainSenses learns from PolEval's answers, from the corpus's abbreviations
// and their look-alikes, and from the paper's words, abbreviated.
func trainSenses(ctx context.Context, d Data) (*maxent.Model, error) {
	var examples senseExamples
	for _, q := range d.Questions {
		if strings.EqualFold(q.Base, q.Abbreviation) {
			q.Base = ""
		}
		if !strings.Contains(q.Abbreviation, " ") {
			examples.add(scan(q.text()), len(q.Before), q.Base)
		}
	}
	for _, g := range paper.Cases(d.Manual) {
		q := abbreviated(g)
		examples.add(scan(q.text()), len(q.Before), q.Base)
	}
	for n, s := range d.Manual {
		text, starts := s.Text()
		next, _ := d.Manual[(n+1)%len(d.Manual)].Text()
		p := scan(text + " " + next)
		for i, t := range s {
			if t.Tag.POS() != "brev" {
				t.Lemma = ""
			}
			examples.add(p, starts[i], strings.NewReplacer("lata", "rok", "imienia", "imię").Replace(t.Lemma))
		}
	}
	return examples.fit(ctx)
}

func (e *senseExamples) fit(ctx context.Context) (*maxent.Model, error) {
	const minCount = 3
	counts := map[string]int{}
	for _, f := range slices.Concat(e.features...) {
		counts[f]++
	}
	names, events := &maxent.Names{}, make([]maxent.Event, len(e.features))
	for i, features := range e.features {
		for _, f := range features {
			if counts[f] >= minCount {
				events[i].Features = append(events[i].Features, names.Add(f))
			}
		}
		if e.right[i] {
			events[i].Class = 1
		}
	}
	m, _, err := maxent.Train(ctx, events, 2, maxent.Options{Variance: 0.7, Tolerance: 1e-3})
	if err != nil {
		return nil, err
	}
	m.Names = names
	return m, nil
}
