package rounds

import "math/bits"

// An Index maps keys to positive numbers by open addressing. The zero value is empty.
// It takes a fraction of a Go map's time, and its fields are exported so that a plan can hold one.
type Index struct {
	Slots Flat[Slot]
	Used  int
}

// A Slot is one entry of an Index. Splitting the key keeps it at 12 bytes.
type Slot struct{ High, Low, Value uint32 }

// NewIndex returns an index with room for n keys.
func NewIndex(n int) Index { return Index{Slots: make([]Slot, slotsFor(n))} }

// slotsFor leaves half of the slots empty, and more in an index that fits the processor's cache.
// A search that must try a second slot costs a mispredicted branch, and often a cache miss.
func slotsFor(keys int) int { return 2*keys + 2*min(keys, 1<<13) + 8 }

// home returns where the search for a key starts.
func (x *Index) home(key uint64) uint64 {
	// Keys of one bucket share their top bits, so they are mixed again.
	i, _ := bits.Mul64((key^key>>32)*0x9e3779b97f4a7c15, uint64(len(x.Slots)))
	return i
}

// find returns the key's slot, or the empty slot where it belongs.
func (x *Index) find(key uint64) *Slot {
	i, high, low := x.home(key), uint32(key>>32), uint32(key)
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
	if slotsFor(x.Used) > len(x.Slots) {
		x.resize(slotsFor(2*x.Used + 4))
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
	if n += x.Used; slotsFor(n) > len(x.Slots) {
		x.resize(slotsFor(n))
	}
}

func (x *Index) resize(slots int) {
	old := x.Slots
	x.Slots = make([]Slot, slots)
	for _, slot := range old {
		if slot.Value != 0 {
			*x.find(uint64(slot.High)<<32 | uint64(slot.Low)) = slot
		}
	}
}

// Clear empties the index. It keeps its memory unless most of that went unused,
// so that clearing costs no more than filling did.
func (x *Index) Clear() {
	if len(x.Slots) > 8192+32*x.Used {
		x.Slots = nil
	}
	clear(x.Slots)
	x.Used = 0
}
