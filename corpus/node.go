package corpus

import (
	"slices"
	"strings"

	"github.com/suoxie/suoxie/internal/han"
)

// A node is a record or one of its fields. Every format with fields is read
// into nodes, so that one set of rules finds the articles in all of them.
// The items of a JSON array are fields of the same name, as they are in XML.
type node struct {
	name   string // empty for the text between XML elements
	role   role
	line   int
	value  string
	fields []*node
	parent *node
	// attribute is set for an XML attribute, which is no part of the text.
	attribute bool
	// start is the offset after the node's first token, and released is set once its
	// fields are handed on as they end.
	start    int64
	released bool
}

// add gives n a new field.
func (n *node) add(names *naming, name, value string) *node {
	f := &node{name: name, role: names.role(n, name), line: n.line, value: value, parent: n}
	n.fields = append(n.fields, f)
	return f
}

func (n *node) has(p part) bool {
	return slices.ContainsFunc(n.fields, func(f *node) bool { return f.role.part == p })
}

// mixed reports whether n has text of its own between its elements.
func (n *node) mixed() bool {
	return slices.ContainsFunc(n.fields, func(f *node) bool { return f.name == "" && strings.TrimSpace(f.value) != "" })
}

// best returns the best field that gives a part, or nil.
func (n *node) best(p part) (best *node) {
	for _, f := range n.fields {
		if f.role.part != p && len(f.fields) > 0 {
			// Of the fields further down, only these are about the article.
			inner := f.best(p)
			if inner == nil || f.role.part != partMeta && inner.role.rank != rankNamed {
				continue
			}
			f = inner
		}
		if f.role.part == p && (f.value != "" || len(f.fields) > 0 || f.role.rank == rankNamed) &&
			(best == nil || f.role.rank < best.role.rank) {
			best = f
		}
	}
	return best
}

// text returns all the text in n, which may be nil.
func (n *node) text() string {
	if n == nil {
		return ""
	}
	if len(n.fields) == 0 {
		return n.value
	}
	var b strings.Builder
	n.write(&b)
	return strings.TrimSpace(b.String())
}

func (n *node) write(b *strings.Builder) {
	b.WriteString(n.value)
	mixed := n.mixed()
	for _, f := range n.fields {
		switch {
		case !n.shows(f, mixed):
		case mixed && !blockTags[strings.ToLower(f.name)] && f.role.part != partText:
			f.write(b)
		default:
			if b.Len() > 0 && !strings.HasSuffix(b.String(), "\n") {
				b.WriteByte('\n')
			}
			f.write(b)
			b.WriteByte('\n')
		}
	}
}

// shows reports whether a field is part of n's text, as "type": "paragraph" is not.
func (n *node) shows(f *node, mixed bool) bool {
	return !f.attribute && !unseenTags[f.name] && (mixed || len(n.fields) == 1 || len(f.fields) > 0 || han.In(f.value))
}

func (n *node) hasHan() bool {
	return han.In(n.value) || slices.ContainsFunc(n.fields, (*node).hasHan)
}

// longestUnknown counts the Chinese bytes in the longest field with no role.
func (n *node) longestUnknown() (longest int) {
	if n.role.part != noPart && len(n.fields) == 0 {
		return 0
	}
	for _, f := range n.fields {
		if f.role.part == noPart {
			longest = max(longest, f.longestUnknown())
		}
	}
	return max(longest, len(onlyHan(n.value)))
}

// names lists the fields of n, with dots for those that are nested.
func (n *node) names() []string {
	const most = 100
	var names []string
	var walk func(n *node, prefix string)
	walk = func(n *node, prefix string) {
		for _, f := range n.fields {
			name := prefix + shorten(printable(f.name), 30)
			switch {
			case f.name == "" || len(names) == most:
			case f.role.part == noPart && len(f.fields) > 0 && !f.mixed():
				walk(f, name+".")
			case !slices.Contains(names, name):
				names = append(names, name)
			}
		}
	}
	walk(n, "")
	return names
}
