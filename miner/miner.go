package miner

import (
	"context"
	"errors"
	"iter"
	"slices"

	"github.com/suoxie/suoxie/corpus"
	"github.com/suoxie/suoxie/miner/internal/candidate"
	"github.com/suoxie/suoxie/miner/internal/define"
	"github.com/suoxie/suoxie/miner/internal/evidence"
	"github.com/suoxie/suoxie/miner/internal/measure"
	"github.com/suoxie/suoxie/miner/internal/term"
	"github.com/suoxie/suoxie/miner/internal/text"
)

// A Miner finds abbreviations by the evidence method. It is safe for concurrent use.
type Miner struct {
	opts       Options
	shardBytes int
}

// New returns a miner with the given settings.
func New(opts Options) (*Miner, error) {
	if err := opts.complete(); err != nil {
		return nil, err
	}
	return &Miner{opts: opts, shardBytes: text.ShardBytes}, nil
}

// HeapLimit returns the part of the memory bound that is left for Go's heap.
func (m *Miner) HeapLimit() int64 {
	const outsideHeap = 100 << 20 // SQLite and the program itself; the segmenter is freed before the heap is large
	return m.opts.Memory - outsideHeap
}

// Mine returns the abbreviation pairs that the documents support, best first.
// The result does not depend on their order, nor on the number of workers or the memory bound.
func (m *Miner) Mine(ctx context.Context, docs iter.Seq2[corpus.Document, error]) (_ *Result, err error) {
	c, err := m.Prepare(ctx, docs)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, c.Close()) }()
	return m.mineByModel(ctx, c)
}

// mineByModel reads the embedded model only now, since preparing and describing a corpus need none.
func (m *Miner) mineByModel(ctx context.Context, c *Corpus) (_ *Result, err error) {
	model := m.opts.Model
	if model == nil {
		if model, err = embeddedModel(); err != nil {
			return nil, err
		}
	}
	return m.mine(ctx, c, model, model.scorer(m.opts.Workers))
}

// mine is the method. Every decision goes through score, and model explains the outcome.
func (m *Miner) mine(ctx context.Context, c *Corpus, model *Model, score measure.Scorer) (*Result, error) {
	m.opts.warnOfMemory(c.text.Vocabulary.Tokens)
	forms, err := term.Collect(ctx, c.text)
	if err != nil {
		return nil, err
	}
	defined, err := define.Find(ctx, c.text, forms, score)
	if err != nil {
		return nil, err
	}
	if err := forms.AddNames(ctx, c.text, knownNames(m.opts.Known)); err != nil {
		return nil, err
	}
	candidates, err := candidate.Propose(ctx, c.text, forms)
	if err != nil {
		return nil, err
	}
	terms := forms.Keys()
	inferred, err := evidence.Weigh(ctx, c.text, forms, candidates, defined, score)
	if err != nil {
		return nil, err
	}
	verdicts := join(inferred, leaningScores(inferred, c.text.Vocabulary, model.lean), defined)
	if err := tellKinds(ctx, verdicts, score); err != nil {
		return nil, err
	}
	if verdicts, err = c.addKnown(ctx, verdicts, m.opts.Known, m.opts.MinScore); err != nil {
		return nil, err
	}
	listed, nearMisses := choose(verdicts, m.opts.MinScore, m.opts.Accepted)
	pairs, err := explain(ctx, m.opts.Workers, slices.Concat(listed, nearMisses), model)
	if err != nil {
		return nil, err
	}
	result, err := c.Describe(ctx, pairs[:len(listed)], pairs[len(listed):])
	if err != nil {
		return nil, err
	}
	result.Terms = terms()
	return result, nil
}
