package corpus

import (
	"fmt"
	"slices"
	"strings"

	"github.com/suoxie/suoxie/internal/han"
)

// proseBytes of Chinese, 40 characters, are more than a name or a label.
const proseBytes = 120

// A find is an article among the nodes of a record.
type find struct {
	at *node
	// body holds the text; it is empty if there is no field for that.
	body []*node
	// outer is the record around at, if it holds no other article.
	outer *node
}

func (f find) field(p part) *node {
	if n := f.at.best(p); n != nil || f.outer == nil {
		return n
	}
	return f.outer.best(p)
}

// text has a line for each paragraph. Crawlers also save lists of a page's text nodes,
// which show by starting or ending in mid-sentence, and those are joined.
func (f find) text() string {
	parts, separator := make([]string, len(f.body)), "\n"
	for i, n := range f.body {
		parts[i] = n.text()
		if i > 0 && n.name == f.body[i-1].name && continues(parts[i-1], parts[i]) {
			separator = ""
		}
	}
	for i, part := range parts[:max(0, len(parts)-1)] {
		if separator == "" && han.EndsSentence(han.Last(part)) && !continues(part, parts[i+1]) {
			parts[i] += "\n"
		}
	}
	return strings.Join(parts, separator)
}

func continues(text, next string) bool {
	return strings.ContainsRune("，、（(“「《", han.Last(text)) || strings.ContainsRune("，。、；）)”」》", han.First(next)) ||
		endsInWord(text) && strings.ContainsRune("（(", han.First(next)) && !strings.ContainsRune("一二三四五六七八九十123456789", han.First(strings.TrimLeft(next, "（("))) ||
		text != "" && strings.TrimSpace(text) == ""
}

// record hands on the articles in n: itself, or those that it wraps.
func (s *source) record(n *node) error {
	if s.input.Format == wikiName {
		return s.wikiRecord(n)
	}
	finds := s.search(n)
	switch {
	case len(finds) > 0:
	case len(n.fields) == 0 || n.mixed():
		finds = []find{{at: n, body: []*node{n}}}
	default:
		finds = []find{{at: n}}
	}
	for _, f := range finds {
		if err := s.found(f); err != nil {
			return err
		}
	}
	return nil
}

// search finds the articles at or below n.
func (s *source) search(n *node) []find {
	body := s.body(n)
	titled := n.has(partTitle)
	if len(body) > 0 && titled && body[0].role.rank < rankSummary {
		return []find{{at: n, body: body}}
	}
	var inner []find
	for _, f := range n.fields {
		// A feed's logo has a title and a description too.
		if len(f.fields) > 0 && f.role.part != partMeta && f.name != "image" && (f.role.part != partText || wraps(f, titled)) {
			inner = append(inner, s.search(f)...)
		}
	}
	own := find{at: n, body: body}
	switch {
	case outweigh(inner, own):
		if len(inner) == 1 {
			inner[0].outer = n
		}
		return inner
	case len(body) > 1 && !titled && body[0].role.rank == rankRare && body[0].name == body[1].name:
		// <article>…</article><article>…</article>
		finds := make([]find, len(body))
		for i, b := range body {
			finds[i] = find{at: b, body: []*node{b}}
		}
		return finds
	case len(body) > 0 || titled:
		return []find{own}
	}
	return nil
}

// outweigh reports whether the articles inside a node count for more than its
// own text, as a feed's items do and an article's comments do not.
func outweigh(inner []find, own find) bool {
	if len(inner) == 0 {
		return false
	}
	if len(own.body) == 0 {
		return !own.at.has(partTitle) || slices.ContainsFunc(inner, func(f find) bool { return len(f.body) > 0 || len(inner) > 1 })
	}
	if own.body[0].role.rank == rankNamed {
		return false
	}
	size := 0
	for _, f := range inner {
		if len(f.body) > 0 && f.body[0].role.rank == rankNamed || f.at.name == "item" || f.at.name == "entry" {
			return true
		}
		if f.at.has(partTitle) {
			size += len(f.text())
		}
	}
	return size > len(own.text())
}

// wraps reports whether a field named like text is a record in its own right.
func wraps(f *node, parentTitled bool) bool {
	return f.has(partText) && !f.mixed() && (f.has(partTitle) || !parentTitled)
}

// body returns the best text fields of n: those of one rank that hold Chinese,
// or else one that is empty.
func (s *source) body(n *node) (best []*node) {
	titled := n.has(partTitle)
	var empty *node
	for _, f := range n.fields {
		switch {
		case f.role.part != partText, wraps(f, titled), s.namedText && f.role.rank != rankNamed:
		case f.role.rank != rankNamed && !f.hasHan() && !mayHoldChinese(f.value):
			if empty == nil || f.role.rank < empty.role.rank {
				empty = f
			}
		case len(best) == 0 || f.role.rank < best[0].role.rank:
			best = append(best[:0], f)
		case f.role.rank == best[0].role.rank:
			best = append(best, f)
		}
	}
	switch {
	case empty != nil && (len(best) == 0 || best[0].role.rank == rankSummary && s.input.Format != "XML" && empty.role.rank < rankSummary):
		// Only in a feed does the summary stand in for an empty text.
		return []*node{empty}
	case len(best) > 0 && best[0].role.rank == rankParagraph && s.input.Format == "XML":
		// Subheadings, lists and quotations stand between the paragraphs.
		all := &node{name: best[0].name, role: best[0].role}
		all.fields = slices.DeleteFunc(slices.Clone(n.fields), func(f *node) bool {
			return f.role.part != noPart && f.role != all.role
		})
		return []*node{all}
	}
	return best
}

// found hands on one article, unless its text might be in another field.
func (s *source) found(f find) error {
	var err error
	if len(f.body) == 0 {
		if err := s.withoutText(f.at); err != nil || f.at.longestUnknown() >= proseBytes {
			return err
		}
	} else if f.body, err = s.settle(f); err != nil {
		return err
	}
	title := f.field(partTitle)
	if len(f.body) > 0 {
		s.namedText = s.namedText || f.body[0].role == role{partText, rankNamed}
		if !s.hasText {
			s.hasText, s.input.Fields = true, f.at.names()
			s.input.TextField = printable(f.body[0].name)
		}
	}
	if title != nil && s.input.TitleField == "" {
		s.input.TitleField = printable(title.name)
	}
	return s.take(f)
}

func (s *source) recordArticle(f find) error {
	text := f.text()
	s.noteLonger(f, text)
	id := strings.TrimSpace(f.field(partID).text())
	if id == "" {
		id = s.place(f.at.line)
	}
	return s.article(Document{
		ID: id, Title: f.field(partTitle).text(), Text: text,
		Category: f.field(partCategory).text(), Date: f.field(partDate).text(),
	})
}

// noteLonger reports the field that holds more Chinese than a text which the user did not name.
func (s *source) noteLonger(f find, text string) {
	if s.namedText {
		return
	}
	var longest *node
	most := proseBytes / 2
	for _, n := range f.at.fields {
		if len(n.value) <= most || n.role.part != noPart && (n.role.part != partText || len(f.body) > 0 && n.name == f.body[0].name) {
			continue
		}
		if size := len(onlyHan(n.value)); size > most {
			longest, most = n, size
		}
	}
	if longest != nil && most > len(onlyHan(text)) {
		s.report.overlook(shorten(printable(longest.name), 30), 1)
	}
}

// withoutText judges a record that has no text field. Crawlers leave out what
// they did not find, so it is an error only if text would be lost.
func (s *source) withoutText(n *node) error {
	if !n.hasHan() {
		return nil
	}
	err := fmt.Errorf("no text field among %s", list(n.names(), 30))
	if s.noText == nil {
		s.noText = s.askForField(n.line, err)
	}
	switch {
	case n.longestUnknown() < proseBytes:
		return nil
	case s.hasText, s.opts.SkipBad: // If all are like it, finish fails.
		return s.broken(n.line, err)
	}
	return s.askForField(n.line, err)
}

// settle picks among text fields of different names, which must agree.
func (s *source) settle(f find) ([]*node, error) {
	first := f.body[0]
	if first.role.rank == rankNamed {
		return f.body, nil
	}
	chosen := find{body: slices.DeleteFunc(slices.Clone(f.body), func(n *node) bool { return n.name != first.name })}
	others := find{body: slices.DeleteFunc(f.body, func(n *node) bool { return n.name == first.name })}
	unclear := false
	if first.role.rank == rankSummary {
		unclear = !s.hasText && f.at.longestUnknown() > max(proseBytes, 2*len(first.text()))
	} else if len(others.body) > 0 {
		unclear = onlyHan(stripMarkup(chosen.text())) != onlyHan(stripMarkup(others.body[0].text()))
	}
	if first.parent == f.at && len(first.fields) == 0 { // A number in bold is an item of the list too.
		chosen.body = slices.DeleteFunc(slices.Clone(f.at.fields), func(n *node) bool { return n.name != first.name })
	}
	if unclear {
		return nil, s.askForField(f.at.line, fmt.Errorf("more than one field could be the text among %s", list(f.at.names(), 30)))
	}
	return chosen.body, nil
}

func (s *source) askForField(line int, err error) *Error {
	hint := "name it with --text-field"
	if named := s.opts.textFields(); len(named) > 0 {
		hint = fmt.Sprintf("there is no %q: %s", named[0], hint)
	}
	return &Error{Path: s.input.Path, Line: line, Err: err, hint: hint}
}
