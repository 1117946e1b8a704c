package miner

import (
	"context"
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/suoxie/suoxie/corpus"
	"github.com/suoxie/suoxie/internal/rounds"
	"github.com/suoxie/suoxie/miner/internal/candidate"
	"github.com/suoxie/suoxie/miner/internal/contexts"
	"github.com/suoxie/suoxie/miner/internal/define"
	"github.com/suoxie/suoxie/miner/internal/term"
	"github.com/suoxie/suoxie/miner/internal/text"
	"github.com/suoxie/suoxie/miner/internal/usage"
)

// A Scheduler holds the lines that [Pack] wrote on many machines, as Spark does, and runs the
// steps of a round over them there. The plan that it is given must reach every step.
// It has two methods:
//
//	// Rewrite replaces the lines by what MapStep makes of them.
//	Rewrite(ctx context.Context, step string, plan io.Reader) error
//	// Count runs MapStep over the lines, brings the output lines that start with the same number
//	// together, runs MergeStep over those, and returns all its output in any order.
//	Count(ctx context.Context, step string, plan io.Reader) (io.ReadCloser, error)
type Scheduler = rounds.Scheduler

// MineOn is [Miner.Mine] for a corpus that a scheduler holds, and gives the same result.
// This machine needs room only for the merged counts. The workers read Options.UserDicts themselves.
func (m *Miner) MineOn(ctx context.Context, scheduler Scheduler) (*Result, error) {
	c, err := m.segment(ctx, &rounds.Remote[text.Shard]{Scheduler: scheduler})
	if err != nil {
		return nil, err
	}
	return m.mineByModel(ctx, c)
}

// MaxParts is the most parts into which a corpus can be split for [Pack].
const MaxParts = 1 << 20

// Pack writes one part of a corpus as shards, one a line. Each part needs a number of its own.
func Pack(docs iter.Seq2[corpus.Document, error], part int, out io.Writer) error {
	if part < 0 || part >= MaxParts {
		return fmt.Errorf("part %d is not between 0 and %d", part, MaxParts-1)
	}
	return text.Pack(docs, uint64(part)<<20, text.ShardBytes, func(s *text.Shard) error { return rounds.WriteLine(out, int(s.Number), s) })
}

// MapStep reads shards and writes mergeable counts, or the rewritten shards.
// A line that is cut off or damaged is an error.
func MapStep(step string, plan, shards io.Reader, out io.Writer) error {
	s, err := findStep(step)
	if err != nil {
		return err
	}
	return s.MapLines(plan, shards, out)
}

// MergeStep merges counts. Lines that start with the same number must follow each other.
func MergeStep(step string, plan, counts io.Reader, out io.Writer) error {
	s, err := findStep(step)
	if err != nil {
		return err
	}
	return s.MergeLines(plan, counts, out)
}

func findStep(name string) (rounds.Step, error) {
	for _, step := range slices.Concat(text.Steps, term.Steps, define.Steps, candidate.Steps, contexts.Steps, usage.Steps) {
		if step.StepName() == name {
			return step, nil
		}
	}
	return nil, fmt.Errorf("there is no round called %q", name)
}
