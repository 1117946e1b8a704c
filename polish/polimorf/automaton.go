package polimorf

import (
	_ "embed" // for the dictionary
	"encoding/binary"
)

// The dictionary is an automaton in Morfologik's CFSA2 format: a header of
// seven bytes, a counted table of common labels, and the arcs. A node is the
// offset of its first arc, and node 0 has no arcs.
//
//go:embed polish.dict
var dictionary []byte

var (
	labels = dictionary[8 : 8+dictionary[7]]
	arcs   = dictionary[8+len(labels):]
	root   = readArc(0).target()
)

// The bits of an arc's first byte.
const (
	leadsToNext = 1 << 7 // no address follows: the target is stored after this node
	lastOfNode  = 1 << 6
	endsEntry   = 1 << 5
	labelIndex  = endsEntry - 1 // 0 means that the label follows
)

type arc struct {
	flags, label byte
	address, end int
}

func readArc(at int) arc {
	a := arc{flags: arcs[at], label: labels[arcs[at]&labelIndex], end: at + 1}
	if a.flags&labelIndex == 0 {
		a.label = arcs[a.end]
		a.end++
	}
	if a.flags&leadsToNext == 0 {
		address, size := binary.Uvarint(arcs[a.end:])
		a.address, a.end = int(address), a.end+size
	}
	return a
}

func (a arc) target() int {
	if a.flags&leadsToNext == 0 {
		return a.address
	}
	for a.flags&lastOfNode == 0 {
		a = readArc(a.end)
	}
	return a.end
}

// follow returns the node that a path leads to from the root, or 0.
func follow(path string) int {
	node := root
	for i := 0; i < len(path) && node != 0; i++ {
		a := readArc(node)
		for a.label != path[i] {
			if a.flags&lastOfNode != 0 {
				return 0
			}
			a = readArc(a.end)
		}
		node = a.target()
	}
	return node
}

// walk visits every entry below a node, which prefix led to.
func walk(node int, prefix []byte, visit func(entry []byte)) {
	for more := node != 0; more; {
		a := readArc(node)
		entry := append(prefix, a.label) //nolint:gocritic // siblings share the buffer
		if a.flags&endsEntry != 0 {
			visit(entry)
		}
		walk(a.target(), entry, visit)
		node, more = a.end, a.flags&lastOfNode == 0
	}
}
