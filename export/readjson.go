package export

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

var errForeign = errors.New("not the synonyms of Solr, Elasticsearch, OpenSearch, Meilisearch or Typesense")

// An object is a JSON object whose members are yet to be read.
type object map[string]json.RawMessage

// as returns a JSON value as a T, and whether it is one.
func as[T any](data json.RawMessage) (value T, ok bool) {
	err := json.Unmarshal(data, &value)
	return value, err == nil && !bytes.Equal(bytes.TrimSpace(data), []byte("null"))
}

// text returns a member that is a string, and the JSON of any other.
func (o object) text(key string) string {
	if s, ok := as[string](o[key]); ok {
		return s
	}
	return string(o[key])
}

// A jsonReader gathers the rules of an engine's answer, wherever in it they stand.
type jsonReader struct {
	rules []SynonymRule
	// found says that there was a place for rules, even an empty one.
	found bool
}

func parseJSON(data []byte) ([]SynonymRule, error) {
	if err := json.Unmarshal(data, new(json.RawMessage)); err != nil {
		return nil, fmt.Errorf("%w: %w", errForeign, err)
	}
	var r jsonReader
	var err error
	if keys, ok := as[map[string][]string](data); ok && (len(keys) != 1 || keys["synonyms"] == nil) {
		r.addKeys(keys, true) // Meilisearch's own form
	} else if list, ok := as[[]json.RawMessage](data); ok {
		err = r.readList(list)
	} else {
		err = r.search(data, settingsDepth)
	}
	if err == nil && !r.found {
		err = errForeign
	}
	return r.rules, err
}

// settingsDepth reaches the filters of an index template, which lie deepest.
const settingsDepth = 9

// search reads an object that holds rules, or else looks for such among its members.
func (r *jsonReader) search(data json.RawMessage, depth int) error {
	o, ok := as[object](data)
	if !ok || depth == 0 {
		return nil
	}
	if kind := o.text("type"); strings.Contains(kind, "synonym") {
		return r.readFilter(o)
	}
	if keys, ok := as[map[string][]string](o["managedMap"]); ok { // Solr's managed resource
		r.addKeys(keys, false)
		return nil
	}
	if keys, ok := as[map[string][]string](o["synonyms"]); ok { // Meilisearch's settings
		r.addKeys(keys, true)
		return nil
	}
	for _, key := range []string{"synonyms_set", "items", "synonyms"} {
		if list, ok := as[[]json.RawMessage](o[key]); ok {
			if count, _ := as[int](o["count"]); count > len(list) {
				return fmt.Errorf("holds only %d of the set's %d rules; get them all with ?size=%[2]d", len(list), count)
			}
			return r.readList(list)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(o)) {
		if err := r.search(o[key], depth-1); err != nil {
			return err
		}
	}
	return nil
}

// readFilter reads a token filter of Elasticsearch or OpenSearch.
func (r *jsonReader) readFilter(filter object) error {
	list, ok := as[[]json.RawMessage](filter["synonyms"])
	if !ok {
		elsewhere := cmp.Or(filter.text("synonyms_path"), filter.text("synonyms_set"), "another place")
		return fmt.Errorf("a filter's rules are not here but in %s; give that instead", elsewhere)
	}
	first := len(r.rules)
	err := r.readList(list)
	if filter.text("expand") == "false" { // then `a, b` means `a, b => a`
		for i, rule := range r.rules[first:] {
			if rule.isEquivalence() && len(rule.To) > 1 {
				r.rules[first+i] = SynonymRule{From: rule.From, To: rule.To[:1]}
			}
		}
	}
	return err
}

func (r *jsonReader) readList(list []json.RawMessage) error {
	r.found = true
	for _, element := range list {
		if err := r.readElement(element); err != nil {
			return err
		}
	}
	return nil
}

// readElement reads a line of Solr syntax, a rule of Elasticsearch, or an item or set of Typesense.
func (r *jsonReader) readElement(element json.RawMessage) error {
	if lines, ok := as[string](element); ok {
		return r.addSolr(lines, "")
	}
	o, _ := as[object](element)
	if lines, ok := as[string](o["synonyms"]); ok {
		return r.addSolr(lines, o.text("id"))
	}
	items := []object{o}
	if set, ok := as[[]object](o["items"]); ok {
		items = set
	}
	for _, item := range items {
		terms, ok := as[[]string](item["synonyms"])
		if !ok {
			return errForeign
		}
		rule := SynonymRule{From: terms, To: terms, id: item.text("id")}
		if root, _ := as[string](item["root"]); root != "" {
			rule.From, rule.To = []string{root}, append([]string{root}, terms...)
		}
		delete(item, "id")
		for _, key := range slices.Sorted(maps.Keys(item)) {
			rule.asTypesense += ", " + quote(key) + ": " + compact(item[key])
		}
		r.add(rule)
	}
	return nil
}

func compact(data json.RawMessage) string {
	var out bytes.Buffer
	_ = json.Compact(&out, data) // it has been parsed before
	return out.String()
}

func (r *jsonReader) addSolr(lines, id string) error {
	rules, err := parseSolrLines(lines)
	if err != nil {
		return fmt.Errorf("%w: %.80s", errors.Unwrap(err), lines)
	}
	for _, rule := range rules {
		rule.Line, rule.id = 0, id
		r.add(rule)
	}
	return nil
}

func (r *jsonReader) addKeys(keys map[string][]string, keyFindsItself bool) {
	r.found = true
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		to := keys[key]
		if keyFindsItself && len(to) > 0 {
			to = append([]string{key}, to...)
		}
		r.add(SynonymRule{From: []string{key}, To: to})
	}
}

// add drops blank terms, which mean nothing and which Solr syntax cannot write.
func (r *jsonReader) add(rule SynonymRule) {
	isBlank := func(term string) bool { return strings.TrimSpace(term) == "" }
	rule.From, rule.To = slices.DeleteFunc(slices.Clone(rule.From), isBlank), slices.DeleteFunc(slices.Clone(rule.To), isBlank)
	if len(rule.From) > 0 && len(rule.To) > 0 {
		r.rules = append(r.rules, rule)
	}
}
