package export

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/suoxie/suoxie/corpus"
	"github.com/suoxie/suoxie/segment/script"
)

// Existing is a synonym file or word list that is already in use.
type Existing struct {
	// Warnings name the lines that an engine would not read as their writer meant.
	Warnings []string

	words map[string]bool
	// terms is keyed in lower case, as analyzers see text.
	terms map[string]*existingTerm
}

// An existingTerm is what all of a file's rules together do to a search for one term.
type existingTerm struct {
	rule string // the first such rule, with its place
	// finds holds the term itself too, unless the rules replace it.
	finds []string
}

// ReadExisting reads a file to pass as [Options.Existing], calling it name in messages.
// For a word list it reads the first field of each line. For synonyms it reads Solr
// syntax or the JSON of Elasticsearch, Meilisearch or Typesense, whichever the file holds.
func (f Format) ReadExisting(r io.Reader, name string) (*Existing, error) {
	if f.Content == Pairs {
		return nil, fmt.Errorf("a %s table cannot be compared with an existing file", f.Name)
	}
	decoded, err := corpus.DecodeText(r, name, "")
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(decoded)
	if err != nil {
		return nil, err
	}
	e := &Existing{words: map[string]bool{}, terms: map[string]*existingTerm{}}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data))
	switch start := strings.TrimSpace(text); {
	case f.Content == Words:
		e.readWords(text)
	case strings.IndexAny(start, "{[") == 0, strings.HasSuffix(strings.ToLower(name), ".json"):
		if err = e.readJSON([]byte(text), name); err != nil {
			err = fmt.Errorf("%s: not the synonyms of Elasticsearch, Meilisearch or Typesense: %w", name, err)
		}
	default:
		err = e.readSolr(text, name)
	}
	if err != nil {
		return nil, err
	}
	return e, nil
}

func (e *Existing) readWords(text string) {
	for line := range strings.Lines(text) {
		if fields := strings.Fields(line); len(fields) > 0 {
			e.words[fields[0]] = true
		}
	}
}

func (e *Existing) readSolr(text, name string) error {
	for i, line := range strings.Split(text, "\n") {
		if !strings.HasPrefix(line, "#") {
			if err := e.addSolr(line, fmt.Sprintf("%s:%d", name, i+1)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (e *Existing) addSolr(rule, place string) error {
	from, to, err := parseSolr(rule)
	if err != nil {
		return fmt.Errorf("%s: %w", place, err)
	}
	if len(from) == 1 && slices.Equal(from, to) || strings.ContainsAny(rule, "，、；") {
		e.Warnings = append(e.Warnings, fmt.Sprintf("%s: only an ASCII comma or => separates terms: %s", place, rule))
	}
	e.add(from, to, place+": "+strings.TrimSpace(rule))
	return nil
}

func (e *Existing) readJSON(data []byte, name string) error {
	var sets struct {
		Elasticsearch []struct{ ID, Synonyms string } `json:"synonyms_set"`
		Typesense     []struct {
			Root     string
			Synonyms []string
		} `json:"items"`
	}
	if err := json.Unmarshal(data, &sets); err == nil && (sets.Elasticsearch != nil || sets.Typesense != nil) {
		for _, r := range sets.Elasticsearch {
			if err := e.addSolr(r.Synonyms, name+": rule "+r.ID); err != nil {
				return err
			}
		}
		for _, item := range sets.Typesense {
			if item.Root == "" {
				e.add(item.Synonyms, item.Synonyms, name+": "+strings.Join(item.Synonyms, ", "))
			} else {
				e.addOneWay(item.Root, item.Synonyms, name)
			}
		}
		return nil
	}
	var meilisearch map[string][]string
	if err := json.Unmarshal(data, &meilisearch); err != nil {
		return err
	}
	for _, key := range slices.Sorted(maps.Keys(meilisearch)) {
		e.addOneWay(key, meilisearch[key], name)
	}
	return nil
}

func (e *Existing) addOneWay(from string, to []string, name string) {
	e.add([]string{from}, append([]string{from}, to...), name+": "+from+" => "+strings.Join(to, ", "))
}

func (e *Existing) add(from, to []string, rule string) {
	for _, term := range from {
		term = strings.ToLower(term)
		if e.terms[term] == nil {
			e.terms[term] = &existingTerm{rule: rule}
		}
		e.terms[term].finds = append(e.terms[term].finds, spell(to, strings.ToLower)...)
	}
}

// targets returns the other terms that the file has from find.
func (e *Existing) targets(from string) []string {
	from = strings.ToLower(from)
	term := e.terms[from]
	if term == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(term.finds), func(to string) bool { return to == from })
}

// check says why s should not be added to the file, and for a Conflict with which rule.
// Engines merge the rules for one term, so adding s would undo a replacement of the term, or give
// it a sense that the file does not. Another form of a sense that the file has changes nothing.
func (e *Existing) check(s synonym, sense map[string]bool) (reason Reason, rule string) {
	term := e.terms[strings.ToLower(s.from)]
	if term == nil {
		return "", ""
	}
	if slices.Contains(term.finds, strings.ToLower(s.to)) {
		return Present, ""
	}
	replaced := !slices.Contains(term.finds, strings.ToLower(s.from))
	meanings := slices.DeleteFunc(spell(term.finds, termKey), func(key string) bool { return key == termKey(s.from) })
	if replaced || len(meanings) > 0 && !slices.ContainsFunc(meanings, func(key string) bool { return sense[key] }) {
		return Conflict, term.rule
	}
	return "", ""
}

func termKey(term string) string { return strings.ToLower(script.Fold(term)) }
