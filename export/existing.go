package export

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/suoxie/suoxie/internal/han"
	"github.com/suoxie/suoxie/segment/script"
)

// Existing is a synonym file or word list that is already in use.
type Existing struct {
	// Warnings name the lines that an engine would not read as their writer meant.
	Warnings []string

	name string
	// lines is the whole file, comments and all, unless it is JSON.
	lines string
	words map[string]bool
	rules []SynonymRule
	// byTerm holds the rules that a term fires in any script or letter case.
	byTerm map[string][]*SynonymRule
}

// ReadExisting reads a file to pass as [Options.Existing], calling it name in messages.
// For a word list it reads the first field of each line, and for synonyms what [ReadSynonyms] does.
func (f Format) ReadExisting(r io.Reader, name string) (*Existing, error) {
	if f.Content == Pairs {
		return nil, fmt.Errorf("a %s table cannot be compared with an existing file", f.Name)
	}
	text, err := readText(r, name)
	if err != nil {
		return nil, err
	}
	e := &Existing{name: name}
	if text != "" && !isJSON(text, name) {
		e.lines = strings.TrimSuffix(text, "\n") + "\n"
	}
	if f.Content == Words {
		err = e.readWords(text)
	} else {
		err = e.readRules(text)
	}
	if err != nil {
		return nil, err
	}
	return e, nil
}

func (e *Existing) readWords(text string) error {
	if isJSON(text, e.name) || strings.Contains(text, " => ") {
		return fmt.Errorf("%s: not a word list, which has one word a line", e.name)
	}
	e.words = map[string]bool{}
	for line := range strings.Lines(text) {
		if fields := strings.Fields(line); len(fields) > 0 {
			e.words[fields[0]] = true
		}
	}
	return nil
}

func (e *Existing) readRules(text string) (err error) {
	e.rules, err = parseSynonyms(text, e.name)
	e.byTerm = map[string][]*SynonymRule{}
	for i, r := range e.rules {
		if r.isUnseparated() || strings.ContainsAny(r.asSolr, "，、；") {
			e.Warnings = append(e.Warnings, fmt.Sprintf("%s: only an ASCII comma or => separates terms: %s", r.place(e.name), r.quote()))
		}
		for _, term := range r.From {
			e.byTerm[termKey(term)] = append(e.byTerm[termKey(term)], &e.rules[i])
		}
	}
	return err
}

// finds returns what the file has a search for one spelling find: that spelling too, unless it
// is replaced. It is in lower case, as analyzers see text.
func (e *Existing) finds(term string) (found []string) {
	for _, r := range e.byTerm[termKey(term)] {
		if slices.ContainsFunc(r.From, func(from string) bool { return strings.EqualFold(from, term) }) {
			found = append(found, spell(r.To, strings.ToLower)...)
		}
	}
	return found
}

func (e *Existing) replaces(term string) bool {
	found := e.finds(term)
	return len(found) > 0 && !slices.Contains(found, strings.ToLower(term))
}

// targets returns the other terms that the file has from find.
func (e *Existing) targets(from string) []string {
	return slices.DeleteFunc(e.finds(from), func(to string) bool { return strings.EqualFold(to, from) })
}

// check says why s should not be added to the file, and for a Conflict with which rule. Engines
// merge the rules for one term, so s must not give it a sense that the file does not, nor add to
// what the file replaces it with. A gloss in another language or another spelling is no sense.
func (e *Existing) check(s synonym, l link) (reason Reason, against string) {
	if slices.Contains(e.finds(s.from), strings.ToLower(s.to)) {
		return Present, ""
	}
	var rival *SynonymRule
	key, agreed, replaced := termKey(s.from), false, false
	for _, r := range e.byTerm[key] {
		for _, meaning := range spell(r.To, termKey) {
			if meaning != key && isChinese(meaning) == isChinese(l.to.Key) {
				rival, agreed = cmp.Or(rival, r), agreed || l.sense.includes(meaning)
			}
		}
		replaced = replaced || slices.ContainsFunc(r.From, func(from string) bool { return termKey(from) == key && e.replaces(from) })
	}
	if rival == nil || l.vouched || agreed && !replaced {
		return "", ""
	}
	return Conflict, rival.place(e.name) + ": " + rival.quote()
}

func isChinese(term string) bool {
	return han.In(term) && !strings.ContainsFunc(term, isJapaneseOrKorean)
}

func isJapaneseOrKorean(r rune) bool {
	return unicode.In(r, unicode.Hiragana, unicode.Katakana, unicode.Hangul)
}

func termKey(term string) string { return strings.ToLower(script.Fold(term)) }
