package rounds

import (
	"cmp"
	"math/bits"
	"slices"
)

// A Table is a list of rows: Values[i] belongs to Keys[i].
type Table[V any] struct {
	Keys   []uint64
	Values []V
}

// Len returns the number of rows.
func (t *Table[V]) Len() int { return len(t.Keys) }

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

// An Index maps keys to positive numbers by open addressing. The zero value is empty.
// It takes a fraction of a Go map's time, and its fields are exported so that a plan can hold one.
type Index struct {
	Slots []Slot
	Used  int
}

// A Slot is one entry of an Index. Splitting the key keeps it at 12 bytes.
type Slot struct{ High, Low, Value uint32 }

// NewIndex returns an index with room for n keys.
func NewIndex(n int) Index { return Index{Slots: newSlots(n + n/2 + 8)} }

func newSlots(n int) []Slot {
	slots := make([]Slot, n)
	useHugePages(slots)
	return slots
}

// find returns the key's slot, or the empty slot where it belongs.
func (x *Index) find(key uint64) *Slot {
	// Keys of one bucket share their top bits, so they are mixed again.
	i, _ := bits.Mul64((key^key>>32)*0x9e3779b97f4a7c15, uint64(len(x.Slots)))
	high, low := uint32(key>>32), uint32(key)
	for {
		slot := &x.Slots[i]
		if slot.Value == 0 || slot.Low == low && slot.High == high {
			return slot
		}
		if i++; i == uint64(len(x.Slots)) {
			i = 0
		}
	}
}

// Get returns the key's number, or 0 if it has none.
func (x *Index) Get(key uint64) uint32 {
	if x.Used == 0 {
		return 0
	}
	return x.find(key).Value
}

// At returns the key's number for updating. The caller must leave it positive.
func (x *Index) At(key uint64) *uint32 {
	if x.Used*3 >= len(x.Slots)*2 {
		x.resize(2*len(x.Slots) + 16)
	}
	slot := x.find(key)
	if slot.Value == 0 {
		slot.High, slot.Low = uint32(key>>32), uint32(key)
		x.Used++
	}
	return &slot.Value
}

// Reserve makes room for n more keys.
func (x *Index) Reserve(n int) {
	if n += x.Used; n*3 >= len(x.Slots)*2 {
		x.resize(n + n/2 + 8)
	}
}

func (x *Index) resize(slots int) {
	old := x.Slots
	x.Slots = newSlots(slots)
	for _, slot := range old {
		if slot.Value != 0 {
			*x.find(uint64(slot.High)<<32 | uint64(slot.Low)) = slot
		}
	}
}

// Clear empties the index. It keeps its memory unless most of that went unused,
// so that clearing costs no more than filling did.
func (x *Index) Clear() {
	if len(x.Slots) > 4096+16*x.Used {
		x.Slots = nil
	}
	clear(x.Slots)
	x.Used = 0
}

// A Tally is a table that is being counted.
type Tally[V any] struct {
	rows  Table[V]
	index Index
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
