package miner

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/suoxie/suoxie/corpus"
	"github.com/suoxie/suoxie/internal/rounds"
	"github.com/suoxie/suoxie/internal/scorecard"
)

// A Judgement is a label on a pair.
type Judgement struct {
	Right bool
	// Kind is that of a right pair, or empty if it is not known.
	Kind Kind
}

// TrainOptions say what a model learns from.
type TrainOptions struct {
	// Corpora are mined apart from each other. Each is read once.
	Corpora []iter.Seq2[corpus.Document, error]
	// Labels holds judgements by the keys of the abbreviation and the full form.
	Labels map[[2]string]Judgement
	// Without names groups of measures to leave out, to see what they are worth.
	Without []string
	// Report, if set, is told how each stage's fit went.
	Report func(line string)
}

// A Training is the outcome of [Miner.Train].
type Training struct {
	Model *Model
	// Lists holds a cross-validated result for each corpus: every pair is scored by a model
	// that saw no label of its abbreviation.
	Lists []*Result
	// Labelled is the number of labelled pairs among the candidates that the last score was learned from.
	Labelled int
}

// folds is the number of parts into which cross-validation splits the abbreviations.
const folds = 5

func foldOf(short string) int { return int(mix(hashText(short)) % folds) }

// sampleSizes are the numbers of articles in the disjoint samples of a corpus that are mined
// beside it, so that the model's scores hold for small corpora too.
var sampleSizes = []int{300, 300, 300, 2500, 10000}

// Train fits a model to labelled pairs, by the evidence that the corpora give for them.
// It holds the corpora in memory.
func (m *Miner) Train(ctx context.Context, opts TrainOptions) (_ *Training, err error) {
	for _, name := range opts.Without {
		if !slices.Contains(MeasureGroups(), name) {
			return nil, fmt.Errorf("there is no group of measures called %q, only %q", name, MeasureGroups())
		}
	}
	var runs []*run
	defer func() {
		for _, r := range runs {
			err = errors.Join(err, r.Close())
		}
	}()
	if runs, err = m.trainingRuns(ctx, opts.Corpora); err != nil {
		return nil, err
	}
	t := &Training{Model: &Model{cards: map[string]*card{}}}
	for _, stage := range stages {
		if err := m.trainStage(ctx, t, stage, runs, opts); err != nil {
			return nil, fmt.Errorf("train the %s stage: %w", stage.name, err)
		}
	}
	for _, r := range runs[:len(opts.Corpora)] {
		result, err := r.result(ctx, m.opts.MinScore, t.Model)
		if err != nil {
			return nil, err
		}
		t.Lists = append(t.Lists, result)
	}
	return t, nil
}

// MeasureGroups returns the names of the groups of measures by which inferred pairs are scored.
func MeasureGroups() (names []string) {
	for _, g := range finalMeasures {
		names = append(names, g.name)
	}
	return names
}

// trainingRuns starts a run on each corpus, and then on each of their samples.
func (m *Miner) trainingRuns(ctx context.Context, corpora []iter.Seq2[corpus.Document, error]) (runs []*run, _ error) {
	var wholes, samples [][]corpus.Document
	for _, docs := range corpora {
		var all []corpus.Document
		for d, err := range docs {
			if err != nil {
				return nil, err
			}
			all = append(all, d)
		}
		wholes, samples = append(wholes, all), append(samples, sample(all)...)
	}
	for _, docs := range slices.Concat(wholes, samples) {
		c, err := m.Prepare(ctx, Documents(docs))
		if err != nil {
			return runs, err
		}
		r, err := newRun(ctx, c)
		if err != nil {
			return runs, errors.Join(err, c.Close())
		}
		runs = append(runs, r)
	}
	return runs, nil
}

// sample deals documents out by their fingerprints, into the sizes that are under a third of all.
func sample(docs []corpus.Document) [][]corpus.Document {
	sizes := slices.DeleteFunc(slices.Clone(sampleSizes), func(size int) bool { return 3*size > len(docs) })
	samples := make([][]corpus.Document, len(sizes))
	for _, d := range docs {
		lot := int(mix(Fingerprint(d)) % uint64(len(docs)))
		for i, size := range sizes {
			if lot < size {
				samples[i] = append(samples[i], d)
				break
			}
			lot -= size
		}
	}
	return samples
}

// trainStage fits the stage once for each fold and once to all labels. Later stages get
// the folds' scores, so that they learn from scores as unsure as those of unseen pairs.
func (m *Miner) trainStage(ctx context.Context, t *Training, stage stage, runs []*run, opts TrainOptions) error {
	sheets := make([]*sheet, len(runs))
	var lessons [folds][]scorecard.Example
	for i, r := range runs {
		var err error
		if sheets[i], err = stage.gather(r, ctx); err != nil {
			return err
		}
		curricula[stage.name].collect(sheets[i], opts.Labels, &lessons)
	}
	if stage.name == stageFinal {
		t.Labelled = countLabelled(sheets, opts.Labels)
	}
	settings := curricula[stage.name].Options
	settings.Without = opts.Without
	var cards [folds + 1]*card
	var reports [folds + 1]string
	err := rounds.Parallel(ctx, m.opts.Workers, len(cards), func(share iter.Seq[int]) (err error) {
		for held := range share {
			var examples []scorecard.Example
			for fold := range folds {
				if fold != held {
					examples = append(examples, lessons[fold]...)
				}
			}
			if cards[held], reports[held], err = scorecard.Fit(ctx, sheets[0].columns, examples, settings); err != nil {
				return err
			}
		}
		return nil
	})
	// A corpus may well lack definitions or names, but a model must learn something about pairs.
	if errors.Is(err, scorecard.ErrOneClass) && curricula[stage.name].optional {
		var embedded *Model
		if embedded, err = embeddedModel(); err == nil {
			copy(cards[:], slices.Repeat([]*card{embedded.cards[stage.name]}, len(cards)))
			reports[folds] = "too few labels, so the embedded weights are kept"
		}
	} else if errors.Is(err, scorecard.ErrOneClass) {
		return errors.New("the corpora hold too few of the labelled pairs: it takes right ones and wrong ones")
	}
	if err != nil {
		return err
	}
	if t.Model.cards[stage.name] = cards[folds]; opts.Report != nil {
		opts.Report(stage.name + ": " + reports[folds])
	}
	for i, s := range sheets {
		scores, err := s.score(ctx, m.opts.Workers, func(row int) *card {
			short, _ := s.pair(row)
			return cards[foldOf(short)]
		})
		if err != nil {
			return err
		}
		stage.accept(runs[i], scores)
	}
	return nil
}
