package corpus

import (
	"bufio"
	"bytes"
	"errors"
	"regexp"
	"strings"

	"golang.org/x/net/html"
)

// sogouParagraph is the private character with which Sogou ends a paragraph.
const sogouParagraph = "\uE40C"

var (
	docTag       = regexp.MustCompile(`(?i)<doc(?:\s[^\n]*?)?>|</doc>`)
	docAttribute = regexp.MustCompile(`(\w+)="([^"]*)"`)
	docField     = regexp.MustCompile(`^<([\pL\w.-]+)(?:\s[^<>]*)?>`)
	docText      = strings.NewReplacer(sogouParagraph, "\n", "<![CDATA[", "", "]]>", "")
	// Where a converter wrote "?" for the first byte of that character in GBK,
	// the second pairs up with the text, which is garbled for some way on.
	lostMark = regexp.MustCompile(`\?[０-ｗ]\p{Han}`)
)

// readDocs reads the <doc> records of Sogou, WikiExtractor and TREC. They look
// like XML, but have no root and escape nothing, so no XML parser takes them.
func readDocs(s *source, r *bufio.Reader) error {
	lines := lineReader{r: r}
	var open *node
	var body []byte
	err := lines.each(s.input.Path, func(line []byte) error {
		for {
			at := findDocTag(line)
			if open != nil {
				if body = append(body, line[:at[0]]...); len(body) > MaxRecordBytes {
					return errRecordSize
				}
			}
			tag := string(line[at[0]:at[1]])
			var err error
			switch closing := strings.HasPrefix(tag, "</"); {
			case tag == "":
				return nil
			case closing && open == nil:
				err = s.broken(lines.n, errors.New("</doc> has no <doc>"))
			case closing:
				err = s.doc(open, docText.Replace(string(body)))
				open = nil
			default:
				if open != nil {
					err = s.broken(open.line, errors.New("<doc> has no </doc>"))
				}
				open, body = &node{line: lines.n}, body[:0]
				for _, m := range docAttribute.FindAllStringSubmatch(tag, 100) {
					open.add(s.names, m[1], html.UnescapeString(m[2]))
				}
			}
			if err != nil {
				return err
			}
			line = line[at[1]:]
		}
	})
	if err == nil && open != nil {
		return locate(s.input.Path, open.line, ErrCutOff)
	}
	return err
}

// findDocTag returns the bounds of the first <doc> or </doc>, or line's end.
func findDocTag(line []byte) []int {
	if bytes.Contains(line, []byte("doc")) || bytes.Contains(line, []byte("DOC")) || bytes.Contains(line, []byte("Doc")) {
		if at := docTag.FindIndex(line); at != nil {
			return at
		}
	}
	return []int{len(line), len(line)}
}

// doc reads the fields in a record's body. What is in no field is its text.
func (s *source) doc(n *node, body string) error {
	if strings.Contains(body, "?") && lostMark.MatchString(body) {
		s.report.Damaged++
	}
	for {
		body = strings.TrimSpace(body)
		m := docField.FindStringSubmatch(body[:min(len(body), 500)])
		if m == nil {
			break
		}
		if len(n.fields) > MaxRecordFields {
			return errFieldCount
		}
		value, rest, closed := "", body[len(m[0]):], strings.HasSuffix(m[0], "/>")
		if !closed {
			value, rest, closed = strings.Cut(rest, "</"+m[1]+">")
		}
		if !closed {
			break
		}
		n.add(s.names, m[1], value)
		body = rest
	}
	if !n.has(partText) && (body != "" || n.has(partTitle) && n.longestUnknown() == 0) {
		// WikiExtractor repeats the title on the first line.
		if first, rest, _ := strings.Cut(body, "\n"); strings.TrimSpace(first) == n.best(partTitle).text() {
			body = rest
		}
		n.add(s.names, "text", body)
	}
	return s.record(n)
}
