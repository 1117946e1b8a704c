package define

import (
	"strings"

	"github.com/suoxie/suoxie/internal/han"
	"github.com/suoxie/suoxie/miner/internal/measure"
	"github.com/suoxie/suoxie/miner/internal/text"
)

// EdgeStage tells where a defined full form starts.
var EdgeStage = measure.NewStage("edge", (*Reading).pair, measure.Group[Reading]{
	Name: "left edge",
	Measures: []measure.Measure[Reading]{
		measure.Amount("edge-words", func(r *Reading) float64 { return r.edgeWords }),
		measure.Amount("defined-words", func(r *Reading) float64 { return float64(len(r.FullWords())) }),
		measure.Amount("defined-length", func(r *Reading) float64 { return float64(han.Length(r.Full)) }),
		measure.Amount("words-left-over", func(r *Reading) float64 { return float64(r.first) }),
		measure.Amount("words-before-match", (*Reading).wordsBeforeMatch),
		measure.Amount("words-per-letter", (*Reading).wordsBeyondLetters),
		measure.Amount("only-reading", func(r *Reading) float64 { return measure.Is(r.options == 1) }),
		measure.Amount("starts-alike", func(r *Reading) float64 { return measure.Is(han.First(r.Short) == han.First(r.Full)) }),
		measure.Amount("defined-count", func(r *Reading) float64 { return r.forms.Count(r.Full) }),
		measure.Amount("longer-share", func(r *Reading) float64 { return r.share(r.longer, r.Full) }),
		measure.Amount("shorter-share", func(r *Reading) float64 { return r.share(r.Full, r.shorter) }),
		measure.Amount("defined-open-left", func(r *Reading) float64 { return r.openLeft(r.Full) }),
		measure.Amount("first-word-open-left", func(r *Reading) float64 { return r.openLeft(r.FullWords()[0].Text) }),
		measure.Amount("word-before-open-left", func(r *Reading) float64 { return r.openLeft(r.before().Text) }),
		measure.Amount("sites-agree", func(r *Reading) float64 { return r.agreement(r.Full) }),
		measure.Amount("sites-agree-longer", func(r *Reading) float64 { return r.agreement(r.longer) }),
		measure.Amount("sites-agree-shorter", func(r *Reading) float64 { return r.agreement(r.shorter) }),
		measure.Amount("first-word-length", func(r *Reading) float64 { return float64(han.Length(r.FullWords()[0].Text)) }),
		measure.Amount("first-word-commonness", func(r *Reading) float64 { return float64(r.FullWords()[0].Commonness) }),
		measure.Amount("word-before-length", func(r *Reading) float64 { return float64(han.Length(r.before().Text)) }),
		measure.Amount("word-before-commonness", func(r *Reading) float64 { return float64(r.before().Commonness) }),
		measure.Amount("grammar-inside", func(r *Reading) float64 { return r.inside(func(w SiteWord) bool { return w.Role == text.Stop }) }),
		measure.Amount("links-inside", func(r *Reading) float64 { return r.inside(func(w SiteWord) bool { return w.Role == text.Link }) }),
		measure.Amount("verbs-inside", func(r *Reading) float64 {
			return r.inside(func(w SiteWord) bool { return w.Tag == text.TagVerb || w.Tag == text.TagAdverb })
		}),
		measure.Amount("numbers-inside", func(r *Reading) float64 {
			return r.inside(func(w SiteWord) bool { return w.Tag >= text.TagTime && w.Tag <= text.TagMeasure })
		}),
		measure.Amount("name-starts-later", (*Reading).laterName),
		measure.Code("word-before-tag", func(r *Reading) float64 { return float64(r.before().Tag) }),
		measure.Code("word-before-role", func(r *Reading) float64 { return float64(r.before().Role) }),
		measure.Code("first-word-tag", func(r *Reading) float64 { return float64(r.FullWords()[0].Tag) }),
		measure.Code("second-word-tag", func(r *Reading) float64 { return float64(r.FullWords()[min(1, len(r.FullWords())-1)].Tag) }),
		measure.Code("splits-word", func(r *Reading) float64 {
			return measure.Is(r.split) + measure.Is(r.split && r.FullWords()[0].Commonness == 0)
		}),
	},
})

func (r *Reading) pair() (short, full string) { return r.Short, r.Full }

// wordsBeforeMatch counts the words that could go without losing a character of the short form.
func (r *Reading) wordsBeforeMatch() float64 {
	if han.IsAcronym(r.Short) {
		return measure.Absent
	}
	rest, spare := r.shorter, 0.0
	wanted := r.characters(r.Full)
	for _, w := range r.FullWords()[1:] {
		if r.characters(rest) < wanted {
			break
		}
		rest, spare = rest[len(w.Text):], spare+1
	}
	return spare
}

// characters counts the short form's characters that the text has. Having them in order counts for one more.
func (r *Reading) characters(text string) int {
	found := int(measure.Count(han.IsSubsequence(r.Short, text)))
	for _, c := range r.Short {
		found += int(measure.Count(strings.ContainsRune(text, c)))
	}
	return found
}

// wordsBeyondLetters compares an acronym's letters with the full form's words, at two characters a word.
func (r *Reading) wordsBeyondLetters() float64 {
	if !han.IsAcronym(r.Short) {
		return measure.Absent
	}
	return float64(han.Length(r.Full))/2 - float64(len(r.Short))
}

// share returns how many of a text's uses are in a longer text.
func (r *Reading) share(longer, text string) float64 {
	if longer == "" || r.forms.Count(text) == 0 {
		return measure.Absent
	}
	return r.forms.Count(longer) / r.forms.Count(text)
}

func (r *Reading) openLeft(text string) float64 {
	f := r.forms.Find(text)
	if f.Uses < 2 {
		return measure.Absent
	}
	return (float64(f.OpenLeft) + 0.5) / float64(f.Uses+1)
}

// agreement returns the share of the short form's other sites that end in the text too.
func (r *Reading) agreement(text string) float64 {
	if r.sites[r.Short] < 2 {
		return measure.Absent
	}
	return measure.Ratio(max(0, r.endings[[2]string{r.Short, text}]-1), r.sites[r.Short]-1)
}

func (r *Reading) inside(counts func(SiteWord) bool) (n float64) {
	for _, w := range r.FullWords() {
		n += measure.Is(counts(w))
	}
	return n
}

// laterName reports a place or an unknown word that follows an ordinary one: a name may start there.
func (r *Reading) laterName() (found float64) {
	words := r.FullWords()
	for i := 1; i < len(words); i++ {
		starts := words[i].Tag == text.TagPlace || words[i].Tag == text.TagOrganisation || words[i].Tag == text.TagUnknown
		found += measure.Is(starts && !words[i-1].Tag.IsProper() && words[i-1].Tag != text.TagUnknown && words[i-1].Tag != text.TagMark)
	}
	return found
}
