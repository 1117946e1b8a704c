package corpus

import (
	"bufio"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
)

// readXML reads feeds, and any other XML whose elements have the usual names.
func readXML(s *source, r *bufio.Reader) error {
	t := newTree(s)
	forbidden := runes.Predicate(func(r rune) bool { return r < ' ' && r != '\n' && r != '\t' || r == 0xFFFE || r == 0xFFFF })
	dec := xml.NewDecoder(t.limit(transform.NewReader(r, runes.Remove(forbidden))))
	// Feeds are full of bare ampersands and of HTML that nobody escaped.
	dec.Strict, dec.AutoClose = false, []string{"br", "hr", "img"}
	// The text is UTF-8 by now, whatever it declares.
	dec.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	for {
		token, err := dec.Token()
		line, _ := dec.InputPos()
		if err == nil {
			err = addXML(t, token, line, dec.InputOffset())
		}
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			if !strings.HasPrefix(syntax.Msg, "unexpected EOF") {
				return s.unreadable(line, fmt.Errorf("broken XML: %s", syntax.Msg))
			}
			err = ErrCutOff
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return locate(s.input.Path, line, err)
		}
	}
}

func addXML(t *tree, token xml.Token, line int, offset int64) error {
	switch token := token.(type) {
	case xml.StartElement:
		if err := t.push(elementName(token), line, offset); err != nil {
			return err
		}
		for _, a := range token.Attr {
			t.open.add(t.s.names, a.Name.Local, a.Value).attribute = true
			if err := t.grow(); err != nil {
				return err
			}
		}
	case xml.EndElement:
		return t.pop(offset)
	case xml.CharData:
		if !t.open.released {
			t.open.fields = append(t.open.fields, &node{value: string(token)})
			return t.grow()
		}
	}
	return nil
}

func elementName(e xml.StartElement) string {
	// Media RSS describes pictures with <content>, <title> and <description>.
	if e.Name.Space == "media" || strings.Contains(e.Name.Space, "/mrss") {
		return "image"
	}
	// Solr and database dumps have <field name="title">.
	if e.Name.Local == "field" || e.Name.Local == "column" {
		for _, a := range e.Attr {
			if a.Name.Local == "name" {
				return a.Value
			}
		}
	}
	return e.Name.Local
}
