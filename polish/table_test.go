package polish

import (
	"slices"
	"strings"
	"testing"

	"github.com/suoxie/suoxie/polish/paper"
)

func TestTheTableHasThePapersAbbreviations(t *testing.T) {
	for lemma, written := range paper.Abbreviations {
		if !slices.ContainsFunc(theTable().senses, func(s *sense) bool { return s.written == written && s.lemma == lemma }) {
			t.Errorf("no line for %s = %s", written, lemma)
		}
	}
}

func TestEveryLineOfTheTableCanMatch(t *testing.T) {
	for _, s := range theTable().senses {
		if p := scan(s.written); len(p) != 1 || !slices.Contains(p[0].senses, s) {
			t.Errorf("%s = %s never matches", s.written, s.lemma)
		}
	}
}

func TestMistakesInTheTableAreNamedWithTheirLine(t *testing.T) {
	for line, want := range map[string]string{
		"ul.\tulica/f\tplace":        ":2: 3 columns",
		"ul.\tulica/f\tstreet\t*":    `:2: unknown kind "street"`,
		"ul.\tulica/f\tplace\t_CAPS": `:2: unknown cue "_CAPS"`,
	} {
		if _, err := parseTable("# comment\n" + line); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", line, err, want)
		}
	}
}
