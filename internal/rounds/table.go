package rounds

import (
	"cmp"
	"reflect"
	"slices"
)

// A Table is a list of rows: Values[i] belongs to Keys[i].
type Table[V any] struct {
	Keys   Flat[uint64]
	Values []V
}

// Len returns the number of rows.
func (t *Table[V]) Len() int { return len(t.Keys) }

// Arrays implements [Bulky].
func (t *Table[V]) Arrays() []Array {
	if isFlat(reflect.TypeFor[V]()) {
		return []Array{&t.Keys, (*Flat[V])(&t.Values)}
	}
	return []Array{&t.Keys}
}

func (t *Table[V]) add(key uint64, value V) {
	t.Keys = append(t.Keys, key)
	t.Values = append(t.Values, value)
}

func newTable[V any](capacity int) Table[V] {
	return Table[V]{Keys: make([]uint64, 0, capacity), Values: make([]V, 0, capacity)}
}

// buckets is the number of key ranges that are merged apart from each other.
const (
	bucketBits = 6
	buckets    = 1 << bucketBits
)

func bucketOf(key uint64) int { return int(key >> (64 - bucketBits)) }

// split copies the rows into one table a bucket.
func (t *Table[V]) split() []Table[V] {
	var sizes [buckets]int
	for _, key := range t.Keys {
		sizes[bucketOf(key)]++
	}
	parts := make([]Table[V], buckets)
	for b := range parts {
		parts[b] = newTable[V](sizes[b])
	}
	for i, key := range t.Keys {
		parts[bucketOf(key)].add(key, t.Values[i])
	}
	return parts
}

// sorted copies the rows that keep accepts, in key order.
func (t *Table[V]) sorted(keep func(*V) bool) Table[V] {
	type entry struct {
		key uint64
		row int
	}
	var kept []entry
	for row, key := range t.Keys {
		if keep(&t.Values[row]) {
			kept = append(kept, entry{key, row})
		}
	}
	slices.SortFunc(kept, func(a, b entry) int { return cmp.Compare(a.key, b.key) })
	out := newTable[V](len(kept))
	for _, e := range kept {
		out.add(e.key, t.Values[e.row])
	}
	return out
}

// join concatenates tables, and empties them as it goes to free their memory.
func join[V any](parts []Table[V]) Table[V] {
	rows := 0
	for i := range parts {
		rows += parts[i].Len()
	}
	out := newTable[V](rows)
	for i := range parts {
		out.Keys = append(out.Keys, parts[i].Keys...)
		out.Values = append(out.Values, parts[i].Values...)
		parts[i] = Table[V]{}
	}
	return out
}

// A Tally is a table that is being counted.
type Tally[V any] struct {
	rows  Table[V]
	index Index
	room  room // for the spilled rows that it absorbs
}

// At returns the key's row, adding a zero one if there is none. It is valid until the next call.
func (t *Tally[V]) At(key uint64) (value *V, added bool) {
	row := t.index.At(key)
	if added = *row == 0; added {
		var zero V
		t.rows.add(key, zero)
		*row = uint32(t.rows.Len())
	}
	return &t.rows.Values[*row-1], added
}

func (t *Tally[V]) clear() {
	clear(t.rows.Values)
	t.rows.Keys, t.rows.Values = t.rows.Keys[:0], t.rows.Values[:0]
	t.index.Clear()
}
