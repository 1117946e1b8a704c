package export

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
)

func writeSolr(w io.Writer, rules []rule) error {
	out := bufio.NewWriter(w)
	for _, r := range rules {
		fmt.Fprintln(out, r.solr())
	}
	return out.Flush()
}

// solr spells the rule as an explicit mapping, which means the same whatever the filter's
// expand setting is. A mapping removes its left side, so the right side repeats it.
func (r rule) solr() string {
	terms := []string{escapeSolr(r.from)}
	for _, to := range r.to {
		terms = append(terms, escapeSolr(to))
	}
	return terms[0] + " => " + strings.Join(terms, ", ")
}

var solrEscaper = strings.NewReplacer(`\`, `\\`, `,`, `\,`, `=`, `\=`, `#`, `\#`)

// escapeSolr cannot help a line break or blanks at either end: the syntax has no way to write them.
func escapeSolr(term string) string { return solrEscaper.Replace(term) }

// parseSolr reads one rule as Lucene does. For a list of equivalent terms, from and to are the same.
func parseSolr(line string) (from, to []string, err error) {
	switch sides := splitUnescaped(line, "=>"); len(sides) {
	case 1:
		from = solrTerms(sides[0])
		return from, from, nil
	case 2:
		from, to = solrTerms(sides[0]), solrTerms(sides[1])
		if len(from) == 0 || len(to) == 0 {
			return nil, nil, errors.New("no term on one side of =>")
		}
		return from, to, nil
	default:
		return nil, nil, errors.New("more than one => in a rule")
	}
}

func solrTerms(side string) []string {
	var terms []string
	for _, escaped := range splitUnescaped(side, ",") {
		var term strings.Builder
		for i := 0; i < len(escaped); i++ {
			if escaped[i] == '\\' && i+1 < len(escaped) {
				i++
			}
			term.WriteByte(escaped[i])
		}
		if trimmed := strings.TrimSpace(term.String()); trimmed != "" {
			terms = append(terms, trimmed)
		}
	}
	return terms
}

func splitUnescaped(s, separator string) []string {
	var parts []string
	start := 0
	for i := 0; i < len(s); i++ {
		if s[i] == '\\' {
			i++
		} else if strings.HasPrefix(s[i:], separator) {
			parts = append(parts, s[start:i])
			start = i + len(separator)
			i = start - 1
		}
	}
	return append(parts, s[start:])
}
