package rounds

import (
	"context"
	"fmt"
	"unsafe"
)

// A Round counts something over shards of type S into rows of type V, following a plan of type
// P that earlier rounds made. All three must be encodable by encoding/gob.
type Round[S, P, V any] struct {
	Name string
	// Light says that the round reads only what [LocalOptions.Trim] leaves of a shard.
	Light bool
	// Counter returns one worker's counting function, which may keep scratch space but not the shard's arrays.
	Counter func(plan *P) func(shard *S, into *Tally[V])
	// Merge adds one row to another with the same key. It must be commutative and associative.
	Merge func(into, from *V)
	// Keep, if set, says which fully merged rows are returned.
	Keep func(plan *P, row *V) bool
	// Referenced, if set, returns the bytes that a row points to.
	Referenced func(row *V) int
}

// A Transform rewrites every shard in place, following a plan.
type Transform[S, P any] struct {
	Name string
	// Open returns the rewriting function, which is safe for concurrent use, and its clean-up.
	Open func(plan *P) (rewrite func(*S), done func(), err error)
}

// Shards is a corpus that rounds can read again and again: a [Local] or a [Remote].
type Shards[S any] interface{ Close() error }

// Run counts over all shards and returns the merged rows in key order.
func (r Round[S, P, V]) Run(ctx context.Context, shards Shards[S], plan *P) (rows Table[V], err error) {
	if local, ok := shards.(*Local[S]); ok {
		rows, err = r.runLocal(ctx, local, plan)
	} else {
		rows, err = r.runRemote(ctx, shards.(*Remote[S]), plan)
	}
	if err != nil {
		return rows, fmt.Errorf("count %s: %w", r.Name, err)
	}
	return rows, nil
}

// Run rewrites all shards.
func (t Transform[S, P]) Run(ctx context.Context, shards Shards[S], plan *P) (err error) {
	if local, ok := shards.(*Local[S]); ok {
		err = t.runLocal(ctx, local, plan)
	} else {
		err = t.runRemote(ctx, shards.(*Remote[S]), plan)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", t.Name, err)
	}
	return nil
}

// absorb merges a part's rows into the tally.
func (r Round[S, P, V]) absorb(into *Tally[V], part *Table[V]) {
	for i, key := range part.Keys {
		if row, added := into.At(key); added {
			*row = part.Values[i]
		} else {
			r.Merge(row, &part.Values[i])
		}
	}
}

// finish returns the rows of a fully merged tally that the round keeps, and empties the tally.
func (r Round[S, P, V]) finish(plan *P, merged *Tally[V]) Table[V] {
	defer merged.clear()
	return merged.rows.sorted(func(row *V) bool { return r.Keep == nil || r.Keep(plan, row) })
}

// size estimates the memory that the rows take.
func (r Round[S, P, V]) size(rows *Table[V]) int64 {
	var zero V
	size := rows.Len() * int(8+unsafe.Sizeof(zero))
	if r.Referenced != nil {
		for i := range rows.Values {
			size += r.Referenced(&rows.Values[i])
		}
	}
	return int64(size)
}
