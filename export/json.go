package export

import (
	"bufio"
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

func writeElasticsearch(w io.Writer, own *Existing, rules []rule) error {
	ids := idSet{}
	return writeJSONLines(w, `{"synonyms_set": [`, spell(own.and(rules), func(r SynonymRule) string {
		return fmt.Sprintf(`{"id": %s, "synonyms": %s}`, ids.take(r), quote(r.solr()))
	}), "]}")
}

func writeMeilisearch(w io.Writer, own *Existing, rules []rule) error {
	keys, seen := map[string][]string{}, map[synonym]bool{}
	for _, r := range own.and(rules) {
		for _, from := range r.From {
			for _, to := range r.others(from) {
				if s := (synonym{from, to}); !seen[s] {
					keys[from], seen[s] = append(keys[from], to), true
				}
			}
		}
	}
	return writeJSONLines(w, "{", spell(slices.Sorted(maps.Keys(keys)), func(from string) string {
		return quote(from) + ": " + quoteAll(keys[from])
	}), "}")
}

func writeTypesense(w io.Writer, own *Existing, rules []rule) error {
	var items []string
	ids := idSet{}
	for _, r := range own.and(rules) {
		switch {
		case r.asTypesense != "":
			items = append(items, fmt.Sprintf(`{"id": %s%s}`, ids.take(r), r.asTypesense))
		case len(r.From) > 1 && r.isEquivalence():
			items = append(items, fmt.Sprintf(`{"id": %s, "synonyms": %s, "locale": "zh"}`, ids.take(r), quoteAll(r.To)))
		default:
			for _, from := range r.From {
				if to := r.others(from); len(to) > 0 {
					items = append(items, fmt.Sprintf(`{"id": %s, "root": %s, "synonyms": %s, "locale": "zh"}`, ids.take(r), quote(from), quoteAll(to)))
				}
			}
		}
	}
	return writeJSONLines(w, `{"items": [`, items, "]}")
}

// and returns the file's rules followed by new ones.
func (e *Existing) and(rules []rule) []SynonymRule {
	all := slices.Clone(e.rules)
	for _, r := range rules {
		all = append(all, r.mapping())
	}
	return all
}

// others returns what the rule has a term find besides itself.
func (r SynonymRule) others(term string) []string {
	return slices.DeleteFunc(slices.Clone(r.To), func(to string) bool { return to == term })
}

func makeID(identity string) string {
	sum := sha256.Sum256([]byte(identity))
	return fmt.Sprintf("suoxie-%x", sum[:8])
}

// An idSet counts the uses of each id, since an API keeps only one rule of those that share one.
type idSet map[string]int

// take returns, in quotes, the rule's id or a free one like it.
func (ids idSet) take(r SynonymRule) string {
	id := cmp.Or(r.id, makeID(strings.TrimSpace(r.solr())))
	for ids[id]++; ids[id] > 1; ids[id]++ {
		id = fmt.Sprint(id, "-", ids[id])
	}
	return quote(id)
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
	return streamJSONLines(w, opening, slices.Values(elements), closing)
}

func streamJSONLines(w io.Writer, opening string, elements iter.Seq[string], closing string) error {
	out := bufio.NewWriter(w)
	fmt.Fprint(out, opening)
	separator := "\n"
	for element := range elements {
		fmt.Fprintf(out, "%s  %s", separator, element)
		separator = ",\n"
	}
	if separator != "\n" {
		fmt.Fprintln(out)
	}
	fmt.Fprintln(out, closing)
	return out.Flush()
}

// quote returns s as a JSON string, leaving the > of => readable.
func quote(s string) string {
	var buffer [64]byte
	quoted, _ := jsontext.AppendQuote(buffer[:0], s) // it fails only to say that it replaced invalid UTF-8
	return string(quoted)
}
