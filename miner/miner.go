package miner

import (
	"context"
	"errors"
	"iter"

	"github.com/suoxie/suoxie/corpus"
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
	return &Miner{opts: opts, shardBytes: shardBytes}, nil
}

// HeapLimit returns the part of the memory bound that is left for Go's heap.
func (m *Miner) HeapLimit() int64 {
	const outsideHeap = 200 << 20 // the segmenter's dictionary, SQLite and the program itself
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
	return m.mine(ctx, c)
}

func (m *Miner) mine(ctx context.Context, c *Corpus) (*Result, error) {
	model := m.opts.Model
	if model == nil {
		var err error
		if model, err = embeddedModel(); err != nil {
			return nil, err
		}
	}
	r, err := newRun(ctx, c)
	if err != nil {
		return nil, err
	}
	for _, stage := range stages {
		sheet, err := stage.gather(r, ctx)
		if err != nil {
			return nil, err
		}
		scores, err := sheet.score(ctx, c.workers, func(int) *card { return model.cards[stage.name] })
		if err != nil {
			return nil, err
		}
		stage.accept(r, scores)
	}
	return r.result(ctx, m.opts.MinScore, model)
}

func (r *run) result(ctx context.Context, minScore float64, model *Model) (*Result, error) {
	listed, nearMisses := r.choose(minScore, model)
	result, err := r.Describe(ctx, listed, nearMisses)
	if err != nil {
		return nil, err
	}
	result.Terms = r.texts
	return result, nil
}
