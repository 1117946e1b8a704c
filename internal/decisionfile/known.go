package decisionfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/suoxie/suoxie/corpus"
	"github.com/suoxie/suoxie/export"
	"github.com/suoxie/suoxie/internal/han"
	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/store"
)

var (
	// wordTag is a part of speech, as in 北京/ns 大学/n.
	wordTag = regexp.MustCompile(`([^A-Za-z\s])[/_][A-Za-z]+( +|$)`)
	// numbering is a line's number, or the frequency and tag that follow a word in a dictionary.
	numbering = regexp.MustCompile(`^\d+[.、]?\s+|(\s+(\d+(\s+[a-z]+)?|n[rstz]?))+$`)
	// aside is a bracket at the end, as in 北京大学（简称“北大”）.
	aside = regexp.MustCompile(`^(.+?)\s*[(（](?:.*[简簡全][称稱][为為:：]?)?[“「"]?(.+?)[”」"]?[)）]$`)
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
		if rows, err = corpus.ReadTableFrom(bytes.NewReader(data), name, lenient...); err != nil {
			// "name" is also a kind, so it is a heading only above Chinese.
			lenient[1].Names = slices.Concat(lenient[1].Names, []string{"name", "名称", "名稱"})
			named, fault := corpus.ReadTableFrom(bytes.NewReader(data), name, lenient...)
			if fault != nil || slices.ContainsFunc(named, func(row corpus.Row) bool { return han.In(row.Cells[1]) }) {
				rows, err = named, fault
			}
		}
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
		cells[1] = wordTag.ReplaceAllString(cells[1], "$1")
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
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n")
	filled, rules := 0, 0
	for i, line := range lines {
		if key := store.Key(line); key == "" || strings.HasPrefix(key, "#") {
			lines[i] = ""
			continue
		}
		filled++
		if strings.ContainsAny(line, ",{[") || strings.Contains(line, "=>") {
			rules++
		}
	}
	if 2*rules > filled && !strings.EqualFold(filepath.Ext(name), ".csv") || strings.HasPrefix(strings.TrimSpace(text), "{") {
		rules, err := export.ReadSynonyms(strings.NewReader(text), name)
		for _, rule := range rules {
			known = appendTerms(known, distinct(slices.Concat(rule.From, rule.To)), len(distinct(rule.From)), false)
		}
		return known, err
	}
	for i, line := range lines {
		terms, separated := termsOf(line)
		if len(pairsAmong(terms, len(terms))) == 0 {
			terms = slices.DeleteFunc(terms, func(term string) bool { return !han.In(term) })
			// Such terms may be a header, or the parts of one name. One character is neither: 沪 上海.
			if len(terms) > 1 && (len(known) == 0 || !separated) && !slices.ContainsFunc(terms, func(term string) bool { return han.Length(term) == 1 }) {
				return nil, &corpus.Error{Path: name, Line: i + 1, Err: fmt.Errorf(
					"in %.60q no term abbreviates another; give the file the header 简称,全称 for pairs or 全称 for names", line)}
			}
		}
		known = appendTerms(known, terms, len(terms), true)
	}
	if len(known) == 0 && filled > 0 {
		return nil, &corpus.Error{Path: name, Err: errors.New("it holds no Chinese name or pair")}
	}
	return known, nil
}

// termsOf returns a line's terms, and whether more than a space or a bracket separates them.
func termsOf(line string) (terms []string, separated bool) {
	line = wordTag.ReplaceAllString(numbering.ReplaceAllString(strings.TrimSpace(line), ""), "$1")
	const separators = "\t,，;；=＝|:：\""
	if parts := aside.FindStringSubmatch(line); parts != nil && !strings.ContainsAny(parts[1]+parts[2], separators) {
		return distinct(parts[1:]), false
	}
	for term := range strings.FieldsFuncSeq(line, func(r rune) bool { return strings.ContainsRune(separators, r) }) {
		if term = strings.TrimSpace(term); term != "" {
			terms = append(terms, term)
		}
	}
	separated = len(terms) > 1
	for i, term := range terms {
		words := strings.Fields(term)
		chinese := !slices.ContainsFunc(words, func(word string) bool { return !han.In(word) })
		if !separated && (chinese || len(words) == 2) {
			return distinct(words), false
		}
		if chinese {
			terms[i] = strings.Join(words, "")
		}
	}
	return distinct(terms), separated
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
