package export

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
)

func writeSolr(w io.Writer, own *Existing, rules []rule) error {
	out := bufio.NewWriter(w)
	fmt.Fprint(out, own.lines)
	if own.lines == "" {
		for _, r := range own.rules {
			fmt.Fprintln(out, r.solr())
		}
	}
	for _, r := range rules {
		fmt.Fprintln(out, r.mapping().solr())
	}
	return out.Flush()
}

// mapping spells the rule as an explicit mapping, which means the same whatever the filter's
// expand setting is. A mapping removes its left side, so the right side repeats it.
func (r rule) mapping() SynonymRule {
	m := SynonymRule{From: []string{r.from}, To: r.to}
	if !r.replaced {
		m.To = append([]string{r.from}, r.to...)
	}
	// The id depends only on the term that fires the rule, so it outlasts changes to the list.
	// A rule that adds to an existing one gets another id, so as not to replace it.
	if m.id = makeID(r.from); len(r.existing) > 0 {
		m.id = makeID(m.solr())
	}
	return m
}

func (r SynonymRule) solr() string {
	side := func(terms []string) string { return strings.Join(spell(terms, solrEscaper.Replace), ", ") }
	switch {
	case r.asSolr != "":
		return r.asSolr
	case r.isEquivalence():
		return side(r.From)
	}
	return side(r.From) + " => " + side(r.To)
}

// The syntax has no way to write a line break. To an analyzer a space is the same.
var solrEscaper = strings.NewReplacer(`\`, `\\`, `,`, `\,`, `=`, `\=`, `#`, `\#`, "\n", " ", "\r", " ")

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
