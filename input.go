package suoxie

import (
	"context"
	"errors"
	"iter"
	"slices"

	"github.com/suoxie/suoxie/corpus"
	"github.com/suoxie/suoxie/miner"
)

// An Input is what a run reads: see [Files], [Corpus], [Documents] and [Cluster].
type Input struct {
	paths   []string
	corpus  *corpus.Corpus
	docs    iter.Seq2[corpus.Document, error]
	cluster func(context.Context, *miner.Miner) (*miner.Result, []uint64, error)
}

// Files reads files and folders in any format that package corpus knows.
func Files(paths ...string) Input { return Input{paths: paths} }

// Corpus reads a corpus that was opened, perhaps with options of its own, from the given paths.
func Corpus(c *corpus.Corpus, paths ...string) Input { return Input{paths: paths, corpus: c} }

// Documents reads articles from anywhere, once.
func Documents(docs iter.Seq2[corpus.Document, error]) Input { return Input{docs: docs} }

// Cluster leaves reading and mining a [Corpus] to mine, which returns the fingerprints of the
// articles with the result. No article is kept, and it cannot update a list.
func Cluster(in Input, mine func(context.Context, *miner.Miner) (*miner.Result, []uint64, error)) Input {
	in.cluster = mine
	return in
}

func (in *Input) open(ctx context.Context) (err error) {
	if in.docs != nil {
		return nil
	}
	if in.corpus == nil {
		if len(in.paths) == 0 {
			return errors.New("there is no input to read")
		}
		if in.corpus, err = corpus.Open(in.paths, corpus.Options{}); err != nil {
			return err
		}
	}
	in.docs = in.corpus.Documents(ctx)
	return nil
}

// notes says what reading passed over or skipped.
func (in *Input) notes() []string {
	if in.corpus == nil {
		return nil
	}
	return in.corpus.Report().Notes()
}

// files returns the files that gave articles. An earlier export among them is none.
func (in *Input) files() []string {
	if in.corpus == nil {
		return nil
	}
	passedOver := map[string]bool{}
	for _, paths := range in.corpus.Report().PassedOver {
		for _, path := range paths {
			passedOver[path] = true
		}
	}
	return slices.DeleteFunc(in.corpus.Files(), func(path string) bool { return passedOver[path] })
}
