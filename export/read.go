package export

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/suoxie/suoxie/corpus"
)

const mostFileBytes = 64 << 20

// A SynonymRule is one rule of a synonym file.
type SynonymRule struct {
	// Line counts from 1. It is 0 in JSON.
	Line int
	// A search for any of From finds all of To. For equivalent terms the two are the same.
	// A term of From that To lacks is replaced.
	From, To []string

	// id is the rule's name in an API, if it has one.
	id string
	// asSolr is the rule's line, and asTypesense its members after the id, if the file has that syntax.
	asSolr, asTypesense string
}

// ReadSynonyms reads Solr syntax, or the JSON in which Solr, Elasticsearch, OpenSearch, Meilisearch
// or Typesense returns its synonyms or settings. It refuses any other file, and one that holds
// only a part of its rules. Errors call the file name.
func ReadSynonyms(r io.Reader, name string) ([]SynonymRule, error) {
	text, err := readText(r, name)
	if err != nil {
		return nil, err
	}
	return parseSynonyms(text, name)
}

func readText(r io.Reader, name string) (string, error) {
	decoded, err := corpus.DecodeText(r, name, "")
	if err != nil {
		return "", err
	}
	data, err := io.ReadAll(io.LimitReader(decoded, mostFileBytes+1))
	if len(data) > mostFileBytes {
		return "", fmt.Errorf("%s: over %d MB, which is more than any engine's synonyms", name, mostFileBytes>>20)
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data)), err
}

func isJSON(text, name string) bool {
	return strings.IndexAny(strings.TrimSpace(text), "{[") == 0 || strings.HasSuffix(strings.ToLower(name), ".json")
}

func parseSynonyms(text, name string) (rules []SynonymRule, err error) {
	if isJSON(text, name) {
		if rules, err = parseJSON([]byte(text)); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	} else if rules, err = parseSolrLines(text); err != nil {
		return nil, fmt.Errorf("%s:%w", name, err)
	}
	foreign := slices.DeleteFunc(slices.Clone(rules), func(r SynonymRule) bool { return !r.isUnseparated() && !r.isRecord() })
	if 2*len(foreign) > len(rules) {
		return nil, fmt.Errorf("%s: not Solr syntax, which is `a, b` or `a => b` with ASCII commas: %s", foreign[0].place(name), foreign[0].quote())
	}
	return rules, nil
}

// parseSolrLines starts an error with the number of its line.
func parseSolrLines(text string) (rules []SynonymRule, err error) {
	for i, line := range strings.Split(text, "\n") {
		if strings.HasPrefix(line, "#") {
			continue
		}
		from, to, err := parseSolr(line)
		if err != nil {
			return nil, fmt.Errorf("%d: %w", i+1, err)
		}
		if len(from) > 0 {
			rules = append(rules, SynonymRule{Line: i + 1, From: from, To: to, asSolr: line})
		}
	}
	return rules, nil
}

func (r SynonymRule) isEquivalence() bool { return slices.Equal(r.From, r.To) }

// isUnseparated reports a line of Solr syntax in which an engine sees one term.
func (r SynonymRule) isUnseparated() bool {
	return r.asSolr != "" && len(r.From) == 1 && r.isEquivalence() && !strings.Contains(r.asSolr, "=>")
}

// isRecord reports a line whose commas separate fields, as in a table or WordNet's files.
func (r SynonymRule) isRecord() bool {
	numbers := 0
	for _, term := range r.From {
		if _, err := strconv.ParseFloat(term, 64); err == nil {
			numbers++
		}
	}
	return r.asSolr != "" && numbers >= 2
}

func (r SynonymRule) place(file string) string {
	switch {
	case r.Line > 0:
		return fmt.Sprintf("%s:%d", file, r.Line)
	case r.id != "":
		return file + ": rule " + r.id
	}
	return file
}

// quote shows enough of the rule for a message.
func (r SynonymRule) quote() string {
	whole := strings.TrimSpace(r.solr())
	if start := fmt.Sprintf("%.80s", whole); start != whole {
		return start + "…"
	}
	return whole
}
