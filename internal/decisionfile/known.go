package decisionfile

import (
	"bytes"
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/suoxie/suoxie/corpus"
	"github.com/suoxie/suoxie/export"
	"github.com/suoxie/suoxie/internal/han"
	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/store"
)

// ReadKnown returns the pairs and full names in a table, a synonym file or a plain list.
// Unlike Read it takes a row without a decision for a right pair.
func ReadKnown(r io.Reader, name string) ([]miner.KnownPair, error) {
	data, err := readAll(r, name)
	if err != nil {
		return nil, err
	}
	rows, err := readRows(data, name)
	if err != nil && !jsonArray.Match(data) {
		lenient := slices.Clone(columns)
		lenient[0].Optional, lenient[2].Optional = true, true
		lenient[1].Names = slices.Concat(lenient[1].Names, []string{"name", "名称", "名稱"})
		rows, err = corpus.ReadTableFrom(bytes.NewReader(data), name, lenient...)
	}
	switch {
	case err == nil:
		return knownFromRows(rows, name)
	case meantAsTable(data, ""), bytes.HasPrefix(data, []byte("PK\x03\x04")):
		return nil, err
	}
	return knownFromLines(data, name)
}

func knownFromRows(rows []corpus.Row, name string) (known []miner.KnownPair, _ error) {
	for _, row := range rows {
		cells := row.Cells
		if verdict := word(cells[2]); verdict == "" || verdict == string(store.Unreviewed) {
			cells[2] = string(store.Accepted)
		}
		if kind := miner.Kind(word(cells[3])); kind != miner.Name && kind != miner.Term {
			cells[3] = "" // the user's own classes
		}
		if cells[0] == "" || word(cells[0]) == word(cells[1]) {
			known = appendName(known, cells[1])
			continue
		}
		d, err := parse(cells)
		if err != nil {
			return nil, &corpus.Error{Path: name, Line: row.Line, Err: err}
		}
		if !d.NoAbbreviation() {
			known = append(known, miner.KnownPair{Short: d.Short, Full: d.Full, Kind: d.Kind, Wrong: d.Verdict == store.Rejected})
		}
	}
	return known, nil
}

// knownFromLines reads a file with no header: synonym rules, or on each line a name or a pair.
func knownFromLines(data []byte, name string) (known []miner.KnownPair, err error) {
	text, err := decode(data, name)
	if err != nil {
		return nil, err
	}
	lines := slices.DeleteFunc(strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' }), func(line string) bool {
		return store.Key(line) == "" || strings.HasPrefix(store.Key(line), "#")
	})
	rules := 0
	for _, line := range lines {
		if strings.ContainsAny(line, ",{[") || strings.Contains(line, "=>") {
			rules++
		}
	}
	if 2*rules > len(lines) && !strings.EqualFold(filepath.Ext(name), ".csv") || strings.HasPrefix(strings.TrimSpace(text), "{") {
		rules, err := export.ReadSynonyms(strings.NewReader(text), name)
		for _, rule := range rules {
			known = appendTerms(known, distinct(slices.Concat(rule.From, rule.To)), len(distinct(rule.From)), false)
		}
		return known, err
	}
	for _, line := range lines {
		terms := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune("\t,，;；=＝|:：\"", r) })
		if words := strings.Fields(line); len(terms) == 1 && len(words) == 2 && han.In(words[1]) {
			terms = words
		}
		for i := range terms {
			terms[i] = strings.TrimSpace(terms[i])
		}
		if terms = distinct(slices.DeleteFunc(terms, func(term string) bool { return term == "" })); len(terms) > 0 {
			known = appendTerms(known, terms, len(terms), true)
		}
	}
	if len(known) == 0 && len(lines) > 0 {
		return nil, &corpus.Error{Path: name, Err: errors.New("it holds no Chinese name or pair")}
	}
	return known, nil
}

// appendTerms adds the pairs among terms that mean the same, or else the terms as names. Two terms
// are a pair if the file is one of pairs, and in a synonym file unless they look like plain synonyms.
func appendTerms(known []miner.KnownPair, terms []string, from int, ofPairs bool) []miner.KnownPair {
	pairs := pairsAmong(terms, from)
	for _, d := range pairs {
		known = append(known, miner.KnownPair{Short: d.Short, Full: d.Full})
	}
	if len(pairs) > 0 || len(terms) == 0 {
		return known
	}
	short := slices.MinFunc(terms, func(a, b string) int { return han.Length(a) - han.Length(b) })
	for _, full := range terms {
		saved := han.Length(full) - han.Length(short)
		switch {
		case full == short && len(terms) > 1:
		case han.In(short) && han.In(full) && saved > 0 && (ofPairs || han.Length(short) == 1 || saved > 1):
			known = append(known, miner.KnownPair{Short: short, Full: full})
		default:
			known = appendName(known, full)
		}
	}
	return known
}

func appendName(known []miner.KnownPair, name string) []miner.KnownPair {
	if !han.In(name) {
		return known
	}
	return append(known, miner.KnownPair{Full: name})
}
