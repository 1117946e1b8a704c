package maxent

// Names gives features dense ids, in the order in which they are added.
// The zero value is empty and ready to use.
type Names struct {
	ids   map[string]int32
	names []string
}

// Add returns the id of name, giving it the next one if it is new.
func (n *Names) Add(name string) int32 {
	id, ok := n.ids[name]
	if !ok {
		if n.ids == nil {
			n.ids = map[string]int32{}
		}
		id = int32(len(n.names))
		n.ids[name] = id
		n.names = append(n.names, name)
	}
	return id
}

// ID returns the id of name, and whether it has one.
func (n *Names) ID(name string) (int32, bool) {
	id, ok := n.ids[name]
	return id, ok
}

// Name returns the name that has the given id.
func (n *Names) Name(id int32) string { return n.names[id] }

// Len returns the number of names.
func (n *Names) Len() int { return len(n.names) }
