package corpus

import (
	"io"
	"slices"
)

// A tree builds the nodes of a JSON or XML file within the limits. A small
// file is judged whole. In a large one, the node that holds the records is
// released: each is handed on and forgotten as it ends.
type tree struct {
	s     *source
	open  *node
	depth int
	// whole keeps every node from being released.
	whole bool
	// nodes counts those made since mark, the end of the last record handed on.
	nodes int
	mark  int64
}

const releaseBytes = 2 << 20

func newTree(s *source) *tree { return &tree{s: s, open: &node{released: true}} }

// push opens a field that starts at an offset.
func (t *tree) push(name string, line int, offset int64) error {
	if t.depth++; t.depth > MaxNesting {
		return errNesting
	}
	t.open = t.open.add(t.s.names, name, "")
	t.open.line, t.open.start = line, offset
	return t.grow()
}

func (t *tree) grow() error {
	if t.nodes++; t.nodes > MaxRecordFields {
		return errFieldCount
	}
	return nil
}

// pop closes the open field at an offset.
func (t *tree) pop(offset int64) error {
	n := t.open
	parent := n.parent
	t.open = parent
	t.depth--
	if n.released {
		parent.fields = parent.fields[:len(parent.fields)-1]
		return nil
	}
	if n.name == "page" && t.s.input.Format == wikiName {
		parent.released = true
	}
	if !parent.released && !t.whole && offset-parent.start > releaseBytes && len(parent.fields) > 8 {
		previous := slices.ContainsFunc(parent.fields[len(parent.fields)-4:len(parent.fields)-1], func(f *node) bool {
			return f.has(partText) || f.has(partTitle)
		})
		parent.released = previous && n.has(partText) && !n.mixed()
		if parent.released { // What stood before the records describes the file.
			parent.fields = slices.DeleteFunc(parent.fields, func(f *node) bool { return len(f.fields) == 0 || f.mixed() })
		}
	}
	if !parent.released {
		return nil
	}
	records := parent.fields
	parent.fields, t.nodes, t.mark = nil, 0, offset
	for _, r := range records {
		if len(r.fields) > 0 || parent.parent == nil {
			if err := t.s.record(r); err != nil {
				return err
			}
		}
	}
	return nil
}

// limit returns r, which fails once a record passes MaxRecordBytes.
func (t *tree) limit(r io.Reader) io.Reader {
	var read int64
	return meter{r, func(n int) error {
		if read-t.mark > MaxRecordBytes {
			return errRecordSize
		}
		read += int64(n)
		return nil
	}}
}
