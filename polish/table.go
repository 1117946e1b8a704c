package polish

import (
	_ "embed" // for the table
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/suoxie/suoxie/polish/internal/inflect"
	"github.com/suoxie/suoxie/polish/nkjp"
)

//go:embed abbreviations.tsv
var tableText string

// A kind says how a sense behaves in a sentence.
type kind string

const (
	kindUnit      kind = "unit"      // counted by the number before it: 5 km
	kindLabel     kind = "label"     // numbered by the number after it: art. 5
	kindTitle     kind = "title"     // agrees with a name; uninflected for a woman: prof.
	kindName      kind = "name"      // agrees with a name of its own gender: ks.
	kindPlace     kind = "place"     // stands before a name: ul.
	kindCode      kind = "code"      // a statute, genitive after an article's number: k.c.
	kindTime      kind = "time"      // numbered by the ordinal before it: XX w.
	kindNoun      kind = "noun"      // any other noun
	kindAdjective kind = "adj"       // stands before its noun: św.
	kindAttribute kind = "attribute" // stands after its noun: hab.
	kindLead      kind = "lead"      // uninflected, and leads into what follows: np.
	kindFixed     kind = "fixed"     // uninflected, and may end a sentence: itd.
)

var kinds = []kind{
	kindUnit, kindLabel, kindTitle, kindName, kindPlace, kindCode, kindTime, kindNoun,
	kindAdjective, kindAttribute, kindLead, kindFixed,
}

func (k kind) isPerson() bool    { return k == kindTitle || k == kindName }
func (k kind) isAdjective() bool { return k == kindAdjective || k == kindAttribute }

// A sense is one line of the table.
type sense struct {
	written  string   // the abbreviation as the table spells it
	parts    []string // its tokens, less a final full stop
	dotted   bool     // it needs that full stop
	words    []senseWord
	head     int // the word that the others agree with, or -1
	lemma    string
	kind     kind
	cues     []cue
	anywhere bool // it may stand without a cue
	isWord   bool // but not where it could be a word that ends a sentence
}

// isSymbol reports whether the abbreviation is a sign, which takes no full stop.
func (s *sense) isSymbol() bool { return !strings.ContainsFunc(s.written, unicode.IsLetter) }

// A senseWord is a word of an expansion: "punkt/m3", "bazowy/a" or "życia".
type senseWord struct {
	text  string
	class wordClass
	slots inflect.Slots // the forms it may take
}

type wordClass int

const (
	uninflected wordClass = iota
	noun
	adjective
)

type table struct {
	senses  []*sense
	byFirst map[string][]*sense // by the first token in lower case, longest first
	kinds   map[string]kind     // each inflected lemma's last kind in the table
}

var theTable = sync.OnceValue(func() *table {
	t, err := parseTable(tableText)
	if err != nil {
		panic(err) // the table is embedded, and tested
	}
	return t
})

func parseTable(text string) (*table, error) {
	t := &table{byFirst: map[string][]*sense{}, kinds: map[string]kind{}}
	for n, line := range strings.Split(text, "\n") {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		s, err := parseSense(strings.Split(line, "\t"))
		if err != nil {
			return nil, fmt.Errorf("abbreviations.tsv:%d: %w", n+1, err)
		}
		first := strings.ToLower(s.parts[0])
		t.senses, t.byFirst[first] = append(t.senses, s), append(t.byFirst[first], s)
		if s.head >= 0 {
			t.kinds[s.words[s.head].text] = s.kind
		}
	}
	for _, senses := range t.byFirst {
		slices.SortStableFunc(senses, func(a, b *sense) int { return len(b.parts) - len(a.parts) })
	}
	return t, nil
}

func parseSense(fields []string) (*sense, error) {
	if len(fields) != 4 {
		return nil, fmt.Errorf("%d columns, want 4", len(fields))
	}
	s := &sense{written: fields[0], kind: kind(fields[2]), head: -1}
	if !slices.Contains(kinds, s.kind) {
		return nil, fmt.Errorf("unknown kind %q", s.kind)
	}
	var bare string
	bare, s.dotted = strings.CutSuffix(s.written, ".")
	for _, t := range tokenize(bare) {
		s.parts = append(s.parts, t.text)
	}
	var lemmas []string
	for i, field := range strings.Fields(fields[1]) {
		field, lemma, hasLemma := strings.Cut(field, "=")
		text, grammar, _ := strings.Cut(field, "/")
		w := senseWord{text: text, slots: inflect.SlotsOf(nkjp.Tag(grammar))}
		switch {
		case grammar == "a":
			w.class = adjective
		case grammar != "":
			w.class = noun
		}
		if w.class == noun || w.class == adjective && s.head < 0 {
			s.head = i
		}
		if !hasLemma {
			lemma = text
		}
		s.words, lemmas = append(s.words, w), append(lemmas, lemma)
	}
	s.lemma = strings.Join(lemmas, " ")
	for _, field := range strings.Fields(fields[3]) {
		if field == "*" || field == "+" {
			s.anywhere, s.isWord = true, field == "+"
			continue
		}
		c, err := parseCue(field)
		if err != nil {
			return nil, err
		}
		s.cues = append(s.cues, c)
	}
	return s, nil
}
