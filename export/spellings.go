package export

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/suoxie/suoxie/segment/script"
	"github.com/suoxie/suoxie/store"
)

// rareShare is the part of a form's uses under which an irregular spelling is a slip or another word.
const rareShare = 0.02

// A spelt is a form with the ways in which it is written.
type spelt struct {
	store.Form
	// found are the spellings to search for, typed those that fire a rule, and rare those that do neither.
	found, typed, rare []string
}

// spellPair spells both forms of a row.
func spellPair(r store.Row, scripts Script) (short, full spelt) {
	fulls, shorts := script.Spellings(r.Full.Text), script.Spellings(r.Short.Text)
	for i, model := range fulls {
		shorts = append(shorts, script.SpellLike(shorts[min(i, 1, len(shorts)-1)], model))
	}
	return spellForm(r.Short, shorts, scripts), spellForm(r.Full, fulls, scripts)
}

// spellForm joins the corpus's spellings to the regular ones of each script and region.
func spellForm(f store.Form, regular []string, scripts Script) spelt {
	s, uses := spelt{Form: f}, 0
	for _, count := range f.SpellingCounts {
		uses += count
	}
	for i, text := range spellings(f) {
		isRare := i < len(f.SpellingCounts) && float64(f.SpellingCounts[i]) < rareShare*float64(uses)
		if isRare && text != f.Text && isIrregular(text, regular) {
			s.rare = append(s.rare, text)
		} else {
			s.found = append(s.found, text)
		}
	}
	s.typed = s.found
	if scripts == BothScripts || scripts == "" && len(f.Spellings) > 0 {
		s.typed = slices.Compact(slices.Sorted(slices.Values(slices.Concat(s.found, regular))))
		if f.Docs == 0 { // the list does not know how the corpus spells it
			s.found = s.typed
		}
	}
	return s
}

// isIrregular reports a character that no script or region would write there: 髮 for 發.
// A mixture of scripts, or another code for the same character, still means the same.
func isIrregular(text string, regular []string) bool {
	characters := strings.Join(regular, "")
	return strings.ContainsFunc(norm.NFKC.String(text), func(r rune) bool { return !strings.ContainsRune(characters, r) })
}

func spellings(f store.Form) []string {
	if len(f.Spellings) == 0 {
		return []string{f.Text}
	}
	return f.Spellings
}
