package miner

import (
	"context"
	"errors"
	"iter"

	"github.com/suoxie/suoxie/corpus"
	"github.com/suoxie/suoxie/internal/rounds"
	"github.com/suoxie/suoxie/miner/internal/text"
	"github.com/suoxie/suoxie/segment"
)

// ErrNoChinese is returned for a corpus without any Chinese text.
var ErrNoChinese = errors.New("the input holds no Chinese text")

// A Corpus is segmented text without its repeats, which can be read again and again.
type Corpus struct {
	text     *text.Corpus
	examples int
	accepted []KnownPair
}

// Prepare reads the documents, drops repeated articles and sentences, and segments the rest.
// The caller must close the corpus.
func (m *Miner) Prepare(ctx context.Context, docs iter.Seq2[corpus.Document, error]) (*Corpus, error) {
	shardMemory, rowMemory := m.opts.budgets()
	shards := rounds.NewLocal(rounds.LocalOptions[text.Shard]{
		Workers: m.opts.Workers, ShardMemory: shardMemory, RowMemory: rowMemory, Size: (*text.Shard).Size, Trim: (*text.Shard).WithoutText,
		Progress: func(round string, done, total int) { m.opts.Progress(Progress{round, done, total}) },
	})
	err := text.Pack(docs, 0, m.shardBytes, func(s *text.Shard) error { return errors.Join(ctx.Err(), shards.Add(s)) })
	var c *Corpus
	if err == nil {
		c, err = m.segment(ctx, shards)
	}
	if err != nil {
		return nil, errors.Join(err, shards.Close())
	}
	return c, nil
}

// Close frees the corpus and removes what it spilled to disk.
func (c *Corpus) Close() error { return c.text.Shards.Close() }

// An Article is a segmented document. Its Text is the title, a line break and the body,
// without the sentences that another article has too.
type Article struct {
	corpus.Document
	// Hash is the original document's [Fingerprint].
	Hash uint64
	// Tokens tile Text.
	Tokens []segment.Token
}

// Articles yields the articles in the order in which they were read.
func (c *Corpus) Articles(ctx context.Context) iter.Seq2[Article, error] {
	return func(yield func(Article, error) bool) {
		local, ok := c.text.Shards.(*rounds.Local[text.Shard])
		if !ok {
			yield(Article{}, errors.New("a cluster holds the articles"))
			return
		}
		for s, err := range local.All() {
			if err = errors.Join(err, ctx.Err()); err != nil {
				yield(Article{}, err)
				return
			}
			for i := range s.Articles {
				a := &s.Articles[i]
				d := corpus.Document{ID: a.ID, Title: a.Text[:a.TitleLength], Text: a.Text, Category: a.Category, Date: a.Date}
				if !yield(Article{Document: d, Hash: a.Fingerprint, Tokens: s.TaggedTokens(a)}, nil) {
					return
				}
			}
		}
	}
}

// Documents yields documents that are already in memory, for [Miner.Mine].
func Documents(docs []corpus.Document) iter.Seq2[corpus.Document, error] {
	return func(yield func(corpus.Document, error) bool) {
		for _, d := range docs {
			if !yield(d, nil) {
				return
			}
		}
	}
}

func (m *Miner) segment(ctx context.Context, shards rounds.Shards[text.Shard]) (*Corpus, error) {
	c, err := text.Segment(ctx, shards, m.opts.Workers, m.opts.UserDicts)
	if err != nil {
		return nil, err
	}
	if c.Vocabulary.HanTokens == 0 {
		return nil, ErrNoChinese
	}
	return &Corpus{text: c, examples: m.opts.Examples, accepted: m.opts.Accepted}, nil
}

// Fingerprint identifies an article by its title and text, whatever their script and spacing.
func Fingerprint(d corpus.Document) uint64 { return text.Fingerprint(d) }
