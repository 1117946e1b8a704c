package rounds

import (
	"slices"
	"sync"
)

// unmerged holds the workers' rows by bucket.
type unmerged[V any] struct {
	spool spool
	// slack is how many bytes of rows a bucket gathers before they are first combined.
	slack   int64
	mu      sync.Mutex
	buckets [buckets]bucket[V]
}

type bucket[V any] struct {
	resident, spilled []held[Table[V]]
	// bytes is the size of the resident parts, and combined that of the last combination of them.
	bytes, combined int64
}

// add keeps a part. If the bucket's resident parts have doubled, it hands them back to be combined.
func (u *unmerged[V]) add(b int, part *Table[V], size int64, combined bool) ([]held[Table[V]], error) {
	h, err := hold(&u.spool, part, size)
	if err != nil {
		return nil, err
	}
	u.mu.Lock()
	defer u.mu.Unlock()
	into := &u.buckets[b]
	if h.value == nil {
		into.spilled = append(into.spilled, h)
		return nil, nil
	}
	into.resident, into.bytes = append(into.resident, h), into.bytes+size
	if combined {
		into.combined = size
	}
	if combined || into.bytes < max(u.slack, 2*into.combined) {
		return nil, nil
	}
	due := into.resident
	into.resident, into.bytes = nil, 0
	return due, nil
}

// handOver moves a worker's rows to the buckets. Where shards repeat each other's keys,
// combining a bucket's parts now and then keeps memory near the size of the distinct rows.
func (r Round[S, P, V]) handOver(tally, scratch *Tally[V], rows *unmerged[V]) error {
	defer tally.clear()
	for b, part := range tally.rows.split() {
		if part.Len() == 0 {
			continue
		}
		due, err := rows.add(b, &part, r.size(&part), false)
		if err == nil && due != nil {
			err = r.combine(b, due, scratch, rows)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r Round[S, P, V]) combine(b int, parts []held[Table[V]], scratch *Tally[V], rows *unmerged[V]) error {
	defer scratch.clear()
	if err := r.absorbAll(scratch, parts, &rows.spool); err != nil {
		return err
	}
	part := Table[V]{slices.Clone(scratch.rows.Keys), slices.Clone(scratch.rows.Values)}
	_, err := rows.add(b, &part, r.size(&part), true)
	return err
}

func (r Round[S, P, V]) absorbAll(into *Tally[V], parts []held[Table[V]], s *spool) error {
	for i := range parts {
		part, err := parts[i].take(s, &into.room)
		if err != nil {
			return err
		}
		r.absorb(into, part)
	}
	return nil
}
