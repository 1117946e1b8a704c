package rounds

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"sync"
)

// tallyBytes is the size at which a worker hands its rows over. A larger tally would
// combine more rows early, but miss the processor's cache more often.
const tallyBytes = 8 << 20

// LocalOptions configure a [Local].
type LocalOptions[S any] struct {
	Workers int
	// ShardMemory and RowMemory are the bytes of shards and of unmerged rows kept in memory.
	ShardMemory, RowMemory int64
	// TallyBytes, if set, takes the place of tallyBytes.
	TallyBytes int64
	// Size returns the memory that a shard takes.
	Size func(*S) int64
	// Trim, if set, returns a copy of a rewritten shard without what a [Round.Light] does not read.
	Trim func(*S) S
	// Progress is called, never concurrently, as a round starts and as it finishes each shard.
	Progress func(round string, done, total int)
}

// Local holds shards on this machine.
type Local[S any] struct {
	opts   LocalOptions[S]
	spool  spool
	shards []held[S]
	light  []held[S] // the shards, trimmed if they are spilled
}

// NewLocal returns an empty corpus. Close it to remove what it spilled.
func NewLocal[S any](opts LocalOptions[S]) *Local[S] {
	opts.TallyBytes = cmp.Or(opts.TallyBytes, tallyBytes)
	l := &Local[S]{opts: opts}
	l.spool.free.Store(opts.ShardMemory)
	return l
}

// Add appends a shard. It is not safe for concurrent use.
func (l *Local[S]) Add(shard *S) error {
	h, err := hold(&l.spool, shard, l.opts.Size(shard))
	l.shards = append(l.shards, h)
	return err
}

// All yields the shards in the order they were added.
func (l *Local[S]) All() iter.Seq2[*S, error] {
	return func(yield func(*S, error) bool) {
		for i := range l.shards {
			if shard, err := l.shards[i].load(&l.spool, new(room)); !yield(shard, err) || err != nil {
				return
			}
		}
	}
}

// Close frees the shards.
func (l *Local[S]) Close() error {
	l.shards, l.light = nil, nil
	return l.spool.close()
}

// reporter announces a round and returns the function to call after each shard.
func (l *Local[S]) reporter(round string) func() {
	var mu sync.Mutex
	done := 0
	l.opts.Progress(round, 0, len(l.shards))
	return func() {
		mu.Lock()
		defer mu.Unlock()
		done++
		l.opts.Progress(round, done, len(l.shards))
	}
}

func (l *Local[S]) replace(i int, shard *S) (err error) {
	l.shards[i], err = hold(&l.spool, shard, l.opts.Size(shard))
	if l.light[i] = l.shards[i]; err == nil && l.light[i].value == nil && l.opts.Trim != nil {
		l.light[i], err = spill(&l.spool, l.opts.Trim(shard))
	}
	return err
}

func (t Transform[S, P]) runLocal(ctx context.Context, l *Local[S], plan *P) error {
	report := l.reporter(t.Name)
	rewrite, done, err := t.Open(plan)
	if err != nil {
		return err
	}
	defer done()
	l.light = make([]held[S], len(l.shards))
	return Parallel(ctx, l.opts.Workers, len(l.shards), func(share iter.Seq[int]) error {
		for i := range share {
			shard, err := l.shards[i].take(&l.spool, new(room))
			if err != nil {
				return err
			}
			rewrite(shard)
			if err := l.replace(i, shard); err != nil {
				return err
			}
			report()
		}
		return nil
	})
}

func (r Round[S, P, V]) runLocal(ctx context.Context, l *Local[S], plan *P) (_ Table[V], err error) {
	rows := unmerged[V]{slack: l.opts.TallyBytes / 16}
	rows.spool.free.Store(l.opts.RowMemory)
	defer func() { err = errors.Join(err, rows.spool.close()) }()
	if err := r.count(ctx, l, plan, &rows); err != nil {
		return Table[V]{}, err
	}
	merged := make([]Table[V], buckets)
	err = Parallel(ctx, l.opts.Workers, buckets, func(share iter.Seq[int]) error {
		var tally Tally[V]
		for b := range share {
			for _, parts := range [][]held[Table[V]]{rows.buckets[b].resident, rows.buckets[b].spilled} {
				if err := r.absorbAll(&tally, parts, &rows.spool); err != nil {
					return err
				}
			}
			merged[b] = r.finish(plan, &tally)
		}
		return nil
	})
	return join(merged), err
}

func (r Round[S, P, V]) count(ctx context.Context, l *Local[S], plan *P, rows *unmerged[V]) error {
	report, shards := l.reporter(r.Name), l.shards
	if r.Light && len(l.light) == len(shards) {
		shards = l.light
	}
	return Parallel(ctx, l.opts.Workers, len(l.shards), func(share iter.Seq[int]) error {
		var tally, scratch Tally[V]
		var in room
		count := r.Counter(plan)
		for i := range share {
			shard, err := shards[i].load(&l.spool, &in)
			if err != nil {
				return err
			}
			count(shard, &tally)
			if r.size(&tally.rows) >= l.opts.TallyBytes {
				if err := r.handOver(&tally, &scratch, rows); err != nil {
					return err
				}
			}
			report()
		}
		return r.handOver(&tally, &scratch, rows)
	})
}
