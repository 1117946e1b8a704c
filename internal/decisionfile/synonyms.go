package decisionfile

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"

	"github.com/suoxie/suoxie/export"
	"github.com/suoxie/suoxie/internal/han"
	"github.com/suoxie/suoxie/store"
)

// mostTerms is far more than a rule for one abbreviation has. Pairing a longer one would take too long.
const mostTerms = 200

// meantAsTable tells a faulty table from a synonym file, whose every line would be accepted:
// 北大,北京大厦,rejected is a valid rule.
func meantAsTable(data []byte, name string) bool {
	if slices.Contains([]string{".csv", ".tsv", ".xlsx"}, strings.ToLower(filepath.Ext(name))) {
		return true
	}
	text, err := decode(data, name)
	if err != nil {
		return true
	}
	var lines, judged int
	for line := range strings.Lines(text) {
		cells := strings.FieldsFunc(word(line), func(r rune) bool { return strings.ContainsRune(",;\t|\"", r) })
		if len(cells) == 0 || strings.HasPrefix(line, "#") {
			continue
		}
		if slices.ContainsFunc(columns[0].Names, func(name string) bool { return slices.Contains(cells, name) }) && lines < 10 {
			return true
		}
		if lines++; len(cells) > 2 && slices.ContainsFunc(cells[2:], isVerdict) {
			judged++
		}
	}
	return 10*judged > lines // a few real synonyms are words such as "no"
}

func isVerdict(cell string) bool {
	cell = strings.TrimSpace(cell)
	return slices.Contains(acceptances, cell) || slices.Contains(rejections, cell) || slices.Contains(denials, cell)
}

func readSynonyms(data []byte, name string) (File, error) {
	f := File{OfSynonyms: true}
	rules, err := export.ReadSynonyms(bytes.NewReader(data), name)
	if err != nil {
		return f, err
	}
	seen := map[[2]string]bool{}
	for _, rule := range rules {
		terms := distinct(slices.Concat(rule.From, rule.To))
		pairs := pairsAmong(terms, len(distinct(rule.From)))
		if len(pairs) == 0 {
			f.Unpaired = append(f.Unpaired, terms)
		}
		for _, d := range pairs {
			if key := [2]string{word(d.Short), word(d.Full)}; !seen[key] {
				seen[key], f.Decisions = true, append(f.Decisions, d)
			}
		}
	}
	return f, nil
}

// distinct keeps the first spelling of each term.
func distinct(terms []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Clone(terms), func(term string) (repeated bool) {
		key := word(term)
		repeated, seen[key] = seen[key], true
		return repeated
	})
}

// pairsAmong pairs each abbreviation among a rule's terms with its full forms, if one of the two
// is among the first so many, which the rule maps from. A full form abbreviates no longer one here.
func pairsAmong(terms []string, from int) (pairs []store.Decision) {
	if len(terms) > mostTerms {
		return nil
	}
	keys := make([]string, len(terms))
	for i, term := range terms {
		keys[i] = store.Key(term)
	}
	for i, short := range keys {
		if slices.ContainsFunc(keys, func(other string) bool { return han.In(other) && abbreviates(other, short) }) {
			continue
		}
		for j, full := range keys {
			d := store.Decision{Short: terms[i], Full: terms[j], Verdict: store.Accepted}
			if min(i, j) < from && abbreviates(short, full) && d.Validate() == nil {
				pairs = append(pairs, d)
			}
		}
	}
	return pairs
}

// abbreviates tells an abbreviation from a plain synonym (番茄, 西红柿), a translation or a wider term.
func abbreviates(short, full string) bool {
	saved := han.Length(full) - han.Length(short)
	switch {
	case !han.In(full), strings.ContainsAny(short+full, `;；，"`): // a rule with the wrong separator
		return false
	case han.In(short) && strings.HasSuffix(full, short): // 手机, 智能手机
		return false
	case !han.In(short): // synonym files are often in lower case
		return han.IsAcronym(short) || saved > 0 && len(short) <= 5 && han.IsAcronym(strings.ToUpper(short))
	}
	return saved > 0 && han.IsSubsequence(short, full) || saved > 2 && han.CommonLength(short, full) > 0 && han.Last(short) == han.Last(full)
}
