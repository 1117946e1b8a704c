package export

import (
	"bufio"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"strings"
)

func writeElasticsearch(w io.Writer, rules []rule) error {
	return writeJSONLines(w, `{"synonyms_set": [`, spell(rules, func(r rule) string {
		return fmt.Sprintf(`{"id": %s, "synonyms": %s}`, quote(r.id()), quote(r.solr()))
	}), "]}")
}

func writeMeilisearch(w io.Writer, rules []rule) error {
	return writeJSONLines(w, "{", spell(rules, func(r rule) string {
		return quote(r.from) + ": " + quoteAll(r.to)
	}), "}")
}

func writeTypesense(w io.Writer, rules []rule) error {
	return writeJSONLines(w, `{"items": [`, spell(rules, func(r rule) string {
		return fmt.Sprintf(`{"id": %s, "root": %s, "synonyms": %s, "locale": "zh"}`,
			quote(r.id()), quote(r.from), quoteAll(r.to))
	}), "]}")
}

// id depends only on the term that fires the rule, so it outlasts changes to the list.
// A rule that adds to an existing one gets another id, so as not to replace it.
func (r rule) id() string {
	identity := r.from
	if len(r.existing) > 0 {
		identity = r.solr()
	}
	sum := sha256.Sum256([]byte(identity))
	return fmt.Sprintf("suoxie-%x", sum[:8])
}

func spell[T any](items []T, text func(T) string) []string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = text(item)
	}
	return texts
}

func quoteAll(terms []string) string { return "[" + strings.Join(spell(terms, quote), ", ") + "]" }

// writeJSONLines gives each element a line of its own, so that a changed element is a one-line diff.
func writeJSONLines(w io.Writer, opening string, elements []string, closing string) error {
	out := bufio.NewWriter(w)
	fmt.Fprint(out, opening)
	separator := "\n"
	for _, element := range elements {
		fmt.Fprintf(out, "%s  %s", separator, element)
		separator = ",\n"
	}
	if len(elements) > 0 {
		fmt.Fprintln(out)
	}
	fmt.Fprintln(out, closing)
	return out.Flush()
}

// quote returns s as a JSON string, leaving the > of => readable.
func quote(s string) string {
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(s) // a string cannot fail
	return strings.TrimSuffix(quoted.String(), "\n")
}
