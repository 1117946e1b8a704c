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
	"github.com/suoxie/suoxie/miner/internal/evidence"
	"github.com/suoxie/suoxie/miner/internal/measure"
	"github.com/suoxie/suoxie/miner/internal/text"
)

// A Judgement is a label on a pair.
type Judgement struct {
	Right bool
	// Kind is that of a right pair, or empty if it is not known.
	Kind Kind
	// Salient says that readers take a right pair's short form for an abbreviation, and Graded that this was judged.
	Salient, Graded bool
}

// TrainOptions say what a model learns from.
type TrainOptions struct {
	// Corpora are mined apart from each other. Each is read once.
	Corpora []iter.Seq2[corpus.Document, error]
	// Labels holds judgements by the keys of the abbreviation and the full form.
	// One with an empty full form holds for the abbreviation's pairs that have none of their own.
	Labels map[[2]string]Judgement
	// Without names groups of measures to leave out, to see what they are worth.
	Without []string
	// Seed chooses the random draws. Comparing several tells a real gain from noise.
	Seed uint64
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

func foldOf(short string) int { return int(text.Mix(text.Hash(short)) % folds) }

// sampleSizes are the numbers of articles in the disjoint samples of a corpus that are mined
// beside it, so that the model's scores hold for small corpora too.
var sampleSizes = []int{300, 300, 2000}

// mixtureShare is the most articles that a corpus gives to the mixture, in which the model meets
// evidence that other kinds of text dilute.
const mixtureShare = 6000

// Train fits a model to labelled pairs, by the evidence that the corpora give for them.
// It holds the corpora in memory.
func (m *Miner) Train(ctx context.Context, opts TrainOptions) (*Training, error) {
	for _, name := range opts.Without {
		if !slices.Contains(MeasureGroups(), name) {
			return nil, fmt.Errorf("there is no group of measures called %q, only %q", name, MeasureGroups())
		}
	}
	texts, err := trainingTexts(opts.Corpora)
	if err != nil {
		return nil, err
	}
	t := &Training{Model: &Model{cards: map[string]*card{}, lean: defaultLean}}
	pupils := make([]*pupil, len(texts))
	for i, docs := range texts {
		pupils[i] = m.newPupil(ctx, docs, t.Model)
		defer pupils[i].stop()
	}
	for {
		sheets, err := nextSheets(pupils)
		if err != nil {
			return nil, err
		}
		if len(sheets) == 0 {
			break
		}
		if err := m.trainStage(ctx, t, sheets, pupils, opts); err != nil {
			return nil, fmt.Errorf("train the %s stage: %w", sheets[0].Stage, err)
		}
	}
	for _, p := range pupils[:len(opts.Corpora)] {
		t.Lists = append(t.Lists, p.result)
	}
	return t, nil
}

// A pupil mines one corpus, and waits at every sheet until the stage is fitted to all pupils' sheets.
type pupil struct {
	next   func() (*measure.Sheet, bool)
	stop   func()
	scores []float64 // of the last sheet
	result *Result
	err    error
}

func (m *Miner) newPupil(ctx context.Context, docs []corpus.Document, model *Model) *pupil {
	p := new(pupil)
	p.next, p.stop = iter.Pull(func(yield func(*measure.Sheet) bool) {
		var c *Corpus
		if c, p.err = m.Prepare(ctx, Documents(docs)); p.err != nil {
			return
		}
		p.result, p.err = m.mine(ctx, c, model, func(_ context.Context, s *measure.Sheet) ([]float64, error) {
			if !yield(s) {
				return nil, context.Canceled
			}
			return p.scores, nil
		})
		p.err = errors.Join(p.err, c.Close())
	})
	return p
}

// nextSheets lets each pupil go on to its next sheet. There are none once they have finished.
func nextSheets(pupils []*pupil) (sheets []*measure.Sheet, _ error) {
	for _, p := range pupils {
		if s, waiting := p.next(); waiting {
			sheets = append(sheets, s)
		} else if p.err != nil {
			return nil, p.err
		}
	}
	return sheets, nil
}

// MeasureGroups returns the names of the groups of measures by which inferred pairs are scored.
func MeasureGroups() (names []string) {
	for _, g := range evidence.FinalGroups {
		if !slices.Contains(names, g.Name) {
			names = append(names, g.Name)
		}
	}
	return names
}

// trainingTexts returns each corpus, then each of their samples, and then a mixture of all.
func trainingTexts(corpora []iter.Seq2[corpus.Document, error]) ([][]corpus.Document, error) {
	var wholes, samples [][]corpus.Document
	for _, docs := range corpora {
		var all []corpus.Document
		for d, err := range docs {
			if err != nil {
				return nil, err
			}
			all = append(all, d)
		}
		sizes := slices.DeleteFunc(slices.Clone(sampleSizes), func(size int) bool { return 3*size > len(all) })
		wholes, samples = append(wholes, all), append(samples, sample(all, sizes...)...)
	}
	if len(wholes) > 1 {
		var mixture []corpus.Document
		for _, docs := range wholes {
			mixture = append(mixture, sample(docs, min(len(docs)/2, mixtureShare))[0]...)
		}
		samples = append(samples, mixture)
	}
	return slices.Concat(wholes, samples), nil
}

// sample deals documents out by their fingerprints, into samples of about the given sizes.
func sample(docs []corpus.Document, sizes ...int) [][]corpus.Document {
	samples := make([][]corpus.Document, len(sizes))
	for _, d := range docs {
		lot := int(text.Mix(Fingerprint(d)) % uint64(len(docs)))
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
func (m *Miner) trainStage(ctx context.Context, t *Training, sheets []*measure.Sheet, pupils []*pupil, opts TrainOptions) error {
	stage := sheets[0].Stage
	lessons := curricula[stage].collect(sheets, len(opts.Corpora), opts.Labels)
	if stage == evidence.FinalStage.Name {
		t.Labelled = countLabelled(sheets, opts.Labels)
	}
	settings := curricula[stage].Options
	settings.Without, settings.Seed = opts.Without, opts.Seed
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
			if sheets[0].Marker != nil {
				cards[held], reports[held], err = scorecard.FitLexicon(ctx, examples, settings)
			} else {
				cards[held], reports[held], err = scorecard.Fit(ctx, sheets[0].Columns, examples, settings)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
	// A corpus may well lack definitions or names, but a model must learn something about pairs.
	if errors.Is(err, scorecard.ErrOneClass) && curricula[stage].optional {
		var embedded *Model
		if embedded, err = embeddedModel(); err == nil {
			copy(cards[:], slices.Repeat([]*card{embedded.cards[stage]}, len(cards)))
			reports[folds] = "too few labels, so the embedded weights are kept"
		}
	} else if errors.Is(err, scorecard.ErrOneClass) {
		return errors.New("the corpora hold too few of the labelled pairs: it takes right ones and wrong ones")
	}
	if err != nil {
		return err
	}
	if t.Model.cards[stage] = cards[folds]; opts.Report != nil {
		opts.Report(stage + ": " + reports[folds])
	}
	for i, s := range sheets {
		scores, err := s.Score(ctx, m.opts.Workers, func(row int) *card {
			short, _ := s.Pair(row)
			return cards[foldOf(short)]
		})
		if err != nil {
			return err
		}
		pupils[i].scores = scores
	}
	return nil
}
