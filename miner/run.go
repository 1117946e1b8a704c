package miner

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/suoxie/suoxie/internal/rounds"
)

// A run is the evidence method at work on one corpus.
type run struct {
	*Corpus
	// terms and forms are freed once no stage needs them. texts then names all forms.
	terms *terms
	forms *formTable
	texts []string

	readings    []reading
	definitions []definition
	candidates  []met
	finalists   []evidence
	verdicts    []verdict
}

// A stage gathers measures, has one part of the model score them, and takes the scores in.
// Mining and training walk the same stages, so the model meets the evidence it was fitted to.
type stage struct {
	name   string
	gather func(*run, context.Context) (*sheet, error)
	accept func(*run, []float64)
}

const (
	stageEdge       = "edge"
	stageDefinition = "definition"
	stageScreen     = "screen"
	stageFirst      = "first"
	stageFinal      = "final"
	stageKind       = "kind"
)

var stages = []stage{
	{stageEdge, (*run).readSites, (*run).pickReadings},
	{stageDefinition, (*run).measureDefinitions, (*run).scoreDefinitions},
	{stageScreen, (*run).findCandidates, (*run).pickFinalists},
	{stageFirst, (*run).measureContexts, (*run).scoreFirst},
	{stageFinal, (*run).measurePeers, (*run).scoreFinal},
	{stageKind, (*run).measureKinds, (*run).assignKinds},
}

// newRun counts the corpus's terms and forms.
func newRun(ctx context.Context, c *Corpus) (*run, error) {
	terms, err := countTerms(ctx, c.shards, c.words, c.vocabulary.tokens)
	if err != nil {
		return nil, err
	}
	c.words = rounds.Table[wordCounts]{}
	forms, err := collectForms.Run(ctx, c.shards, terms)
	if err != nil {
		return nil, err
	}
	return &run{Corpus: c, terms: terms, forms: newFormTable(forms)}, nil
}

func (r *run) readSites(ctx context.Context) (*sheet, error) {
	sites, err := findDefinitions.Run(ctx, r.shards, new(noPlan))
	if err != nil {
		return nil, err
	}
	r.readings = readings(sites.Values, &definitionContext{
		terms: r.terms, forms: r.forms, sites: map[string]int{}, endings: map[[2]string]int{},
	})
	pair := func(i int) (string, string) { return r.readings[i].Short, r.readings[i].full }
	s := newSheet(edgeMeasures, len(r.readings), func(i int, _ *reading) *reading { return &r.readings[i] }, pair)
	s.alone = newSheet(edgeMeasures, len(r.readings), func(i int, alone *reading) *reading {
		*alone = r.readings[i]
		alone.definitionContext = unknown
		return alone
	}, pair)
	s.rivals = func(i int) (int, int) {
		from := i - r.readings[i].rank
		return from, from + r.readings[i].options
	}
	return s, nil
}

func (r *run) pickReadings(scores []float64) {
	r.definitions, r.readings = definitions(r.readings, scores), nil
}

func (r *run) measureDefinitions(context.Context) (*sheet, error) {
	pair := func(i int) (string, string) { return r.definitions[i].Short, r.definitions[i].full }
	s := newSheet(definitionMeasures, len(r.definitions), func(i int, _ *definition) *definition { return &r.definitions[i] }, pair)
	s.alone = newSheet(definitionMeasures, len(r.definitions), func(i int, alone *definition) *definition {
		*alone = r.definitions[i]
		*alone = definition{reading: alone.reading, edge: alone.edge, cut: alone.cut, docs: 1, read: 1, meanings: 1, labels: 1}
		alone.definitionContext = unknown
		return alone
	}, pair)
	return s, nil
}

func (r *run) scoreDefinitions(scores []float64) {
	for i, score := range scores {
		// Each takes what it still needs of the corpus's counts, so that those can be freed.
		d := &r.definitions[i]
		d.score, d.values = score, measureAll(definitionMeasures, d)
		d.shortForm, d.fullForm, d.definitionContext = *r.forms.find(d.Short), *r.forms.find(d.full), nil
	}
}

func (r *run) findCandidates(ctx context.Context) (*sheet, error) {
	candidates, err := r.forms.pair(ctx, r.workers)
	if err != nil {
		return nil, err
	}
	if r.candidates, err = meet(ctx, r.shards, r.forms, candidates); err != nil {
		return nil, err
	}
	view := func(i int, e *evidence) *evidence {
		e.met, e.proposal, e.corpus = r.candidates[i], r.forms.proposal(r.candidates[i].candidate), r
		return e
	}
	return newSheet(screenMeasures, len(r.candidates), view, func(i int) (string, string) {
		return r.forms.forms[r.candidates[i].short].Text, r.forms.forms[r.candidates[i].full].Text
	}), nil
}

// minScreenScore lets through the candidates whose contexts are worth comparing.
const minScreenScore = 0.02

// pickFinalists keeps the likely candidates, and of all other forms only the text.
func (r *run) pickFinalists(scores []float64) {
	kept := map[uint32]*form{}
	keep := func(row uint32) *form {
		if kept[row] == nil {
			kept[row] = new(r.forms.forms[row])
		}
		return kept[row]
	}
	finalists := 0
	for _, score := range scores {
		finalists += int(count(score >= minScreenScore))
	}
	r.finalists = make([]evidence, 0, finalists)
	for i, c := range r.candidates {
		if scores[i] >= minScreenScore {
			e := evidence{met: met{c.candidate, new(*c.meeting)}, proposal: r.forms.proposal(c.candidate), corpus: r, screen: scores[i]}
			e.shortForm, e.fullForm = keep(c.short), keep(c.full)
			r.finalists = append(r.finalists, e)
		}
	}
	r.texts = make([]string, len(r.forms.forms))
	for i := range r.texts {
		r.texts[i] = r.forms.forms[i].Text
	}
	r.candidates, r.forms = nil, nil
}

func (r *run) finalistSheet(groups []group[evidence]) *sheet {
	s := newSheet(groups, len(r.finalists),
		func(i int, _ *evidence) *evidence { return &r.finalists[i] },
		func(i int) (string, string) { return r.finalists[i].shortForm.Text, r.finalists[i].fullForm.Text })
	// Common pairs and names are few, but an error in one does the most harm.
	s.importance = func(i int) float64 {
		e := &r.finalists[i]
		common := 0.4 + math.Log2(1+float64(min(e.shortForm.Docs, e.fullForm.Docs, 255)))/5
		return common * (1 + is(e.fullForm.FirstTag == tagPlace || e.fullForm.FirstTag == tagOrganisation))
	}
	return s
}

func (r *run) measureContexts(ctx context.Context) (*sheet, error) {
	if err := r.compareContexts(ctx); err != nil {
		return nil, err
	}
	rank := rivalRanker(r.finalists)
	return r.finalistSheet(firstMeasures), r.eachFinalist(ctx, func() func(*evidence) { return rank })
}

func (r *run) scoreFirst(scores []float64) {
	for i, score := range scores {
		r.finalists[i].first = score
	}
}

func (r *run) measurePeers(ctx context.Context) (*sheet, error) {
	consult := peerConsultant(r.finalists)
	return r.finalistSheet(finalMeasures), r.eachFinalist(ctx, func() func(*evidence) { return consult })
}

func (r *run) scoreFinal(scores []float64) {
	for i, score := range scores {
		r.finalists[i].score = score
	}
}

// measureKinds joins the inferred and the defined pairs. One that is both takes the higher score.
func (r *run) measureKinds(context.Context) (*sheet, error) {
	rows := map[[2]string]int{}
	for i := range r.finalists {
		e := &r.finalists[i]
		p := Pair{Short: e.shortForm.Text, Full: e.fullForm.Text, Score: e.score, Source: Inferred, BothDocs: int(e.Both)}
		rows[[2]string{p.Short, p.Full}] = len(r.verdicts)
		r.verdicts = append(r.verdicts, verdict{Pair: p, shortForm: e.shortForm, fullForm: e.fullForm, inferred: e})
	}
	for i := range r.definitions {
		d := &r.definitions[i]
		row, inferred := rows[[2]string{d.Short, d.full}]
		if !inferred {
			row = len(r.verdicts)
			p := Pair{Short: d.Short, Full: d.full, BothDocs: d.docs}
			r.verdicts = append(r.verdicts, verdict{Pair: p, shortForm: &d.shortForm, fullForm: &d.fullForm})
		}
		v := &r.verdicts[row]
		v.defined, v.Source, v.Score = d, Defined, max(v.Score, d.score)
	}
	slices.SortFunc(r.verdicts, func(a, b verdict) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.Short, b.Short), cmp.Compare(a.Full, b.Full))
	})
	return newSheet(kindMeasures, len(r.verdicts),
		func(i int, _ *verdict) *verdict { return &r.verdicts[i] },
		func(i int) (string, string) { return r.verdicts[i].Short, r.verdicts[i].Full }), nil
}

func (r *run) assignKinds(scores []float64) {
	for i, score := range scores {
		r.verdicts[i].Kind = Term
		if score >= 0.5 {
			r.verdicts[i].Kind = Name
		}
	}
}
