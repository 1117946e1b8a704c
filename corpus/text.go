package corpus

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"regexp"
	"strings"

	"github.com/suoxie/suoxie/internal/charset"
)

// textChunk is how much of a text file is cleaned at a time.
const textChunk = 1 << 20

// readText reads a file of any size as one article, in windows if it is long.
func readText(s *source, r *bufio.Reader) error {
	var w *articleWriter
	var buf bytes.Buffer
	for last := false; !last; {
		_, err := io.CopyN(&buf, r, textChunk)
		if last = errors.Is(err, io.EOF); err != nil && !last {
			return err
		}
		end := buf.Len()
		if !last {
			end = chunkEnd(buf.Bytes())
		}
		raw := string(buf.Next(end))
		var text string
		if w == nil {
			head := s.headed(raw)
			w, text = s.begin(head), head.Text
		} else {
			text = s.clean(raw)
		}
		if text != "" && !last && strings.HasSuffix(raw, "\n") {
			text += "\n"
		}
		if err := w.write(text, last); err != nil {
			return err
		}
	}
	return nil
}

// chunkEnd cuts where it is least likely to split a wrapped word or a tag.
func chunkEnd(b []byte) int {
	half := len(b) / 2
	for _, mark := range []string{"。\n", "\n", "。"} {
		if i := bytes.LastIndex(b[half:], []byte(mark)); i >= 0 {
			return half + i + len(mark)
		}
	}
	return len(charset.WholeRunes(b))
}

// headed splits the start of a text file into its heading and clean text.
func (s *source) headed(raw string) Document {
	if labels, body, ok := splitLabels(raw, s.names); ok {
		d := s.describe(labels)
		s.input.TextField = printable(labels.fields[len(labels.fields)-1].name)
		d.Text = s.clean(body)
		return d
	}
	title, text := splitHeading(s.clean(raw))
	return Document{Title: title, Text: text}
}

// describe reads the fields that stand above an article's text.
func (s *source) describe(n *node) Document {
	s.input.Fields = n.names()
	title := n.best(partTitle)
	if title != nil {
		s.input.TitleField = printable(title.name)
	}
	return Document{Title: title.text(), Category: n.best(partCategory).text(), Date: n.best(partDate).text()}
}

var label = regexp.MustCompile(`^\s*(?:【([^】]{1,12})】[:：]?|([\pL ]{1,12})[:：])`)

// splitLabels reads a heading of labelled lines, such as "标题：" or "【 日 期 】",
// which must start the file and end at a label for the text.
func splitLabels(raw string, names *naming) (labels *node, body string, ok bool) {
	labels = &node{}
	for line := range strings.Lines(raw[:min(len(raw), 4096)]) {
		m := label.FindStringSubmatch(line[:min(len(line), 100)])
		switch {
		case m != nil:
			f := labels.add(names, strings.Join(strings.Fields(m[1]+m[2]), ""), line[len(m[0]):])
			if f.role.part == partText && f.role.rank <= rankUsual {
				return labels, raw[len(m[0]):], labels.longestUnknown() < proseBytes
			}
		case len(labels.fields) > 0:
			labels.fields[len(labels.fields)-1].value += line
		case strings.TrimSpace(line) != "":
			return nil, "", false
		}
		raw = raw[len(line):]
	}
	return nil, "", false
}
