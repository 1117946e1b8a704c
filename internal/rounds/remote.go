package rounds

import (
	"bytes"
	"context"
	"fmt"
	"io"
)

// A Scheduler holds shards, as lines, on many machines, and runs a [Step] over them.
type Scheduler interface {
	// Rewrite replaces the lines by what the step's map makes of them.
	Rewrite(ctx context.Context, step string, plan io.Reader) error
	// Count runs the step's map over the lines, brings the output lines that start with the same
	// number together, runs its merge over those, and returns all that output in any order.
	Count(ctx context.Context, step string, plan io.Reader) (io.ReadCloser, error)
}

// Remote is a corpus whose shards a scheduler holds.
type Remote[S any] struct{ Scheduler Scheduler }

// Close does nothing: the shards are the scheduler's.
func (*Remote[S]) Close() error { return nil }

func (t Transform[S, P]) runRemote(ctx context.Context, remote *Remote[S], plan *P) error {
	data, err := encode(plan)
	if err != nil {
		return err
	}
	return remote.Scheduler.Rewrite(ctx, t.Name, bytes.NewReader(data))
}

func (r Round[S, P, V]) runRemote(ctx context.Context, remote *Remote[S], plan *P) (Table[V], error) {
	data, err := encode(plan)
	if err != nil {
		return Table[V]{}, err
	}
	lines, err := remote.Scheduler.Count(ctx, r.Name, bytes.NewReader(data))
	if err != nil {
		return Table[V]{}, err
	}
	defer lines.Close()
	// Every worker writes every bucket, even an empty one, so a missing bucket is lost data.
	merged := make([]Table[V], buckets)
	seen := make(map[int]bool)
	err = readLines(lines, func(bucket int, part *Table[V]) error {
		if bucket >= buckets || seen[bucket] {
			return fmt.Errorf("bucket %d was not merged in one piece", bucket)
		}
		merged[bucket], seen[bucket] = *part, true
		return nil
	})
	if err == nil && len(seen) != buckets {
		err = fmt.Errorf("only %d of %d buckets came back", len(seen), buckets)
	}
	return join(merged), err
}
