package miner

import (
	"math/bits"
	"slices"
	"strings"
	"unicode/utf8"
)

// edgeMeasures tell where a defined full form starts.
var edgeMeasures = []group[reading]{{
	name: "left edge",
	amounts: []measure[reading]{
		{"defined-words", func(r *reading) float64 { return float64(len(r.words())) }},
		{"defined-length", func(r *reading) float64 { return float64(utf8.RuneCountInString(r.full)) }},
		{"words-left-over", func(r *reading) float64 { return float64(r.first) }},
		{"words-before-match", (*reading).wordsBeforeMatch},
		{"words-per-letter", (*reading).wordsBeyondLetters},
		{"only-reading", func(r *reading) float64 { return is(r.options == 1) }},
		{"starts-alike", func(r *reading) float64 { return is(firstRune(r.Short) == firstRune(r.full)) }},
		{"defined-count", func(r *reading) float64 { return r.terms.count(r.full) }},
		{"longer-share", func(r *reading) float64 { return r.share(r.longer, r.full) }},
		{"shorter-share", func(r *reading) float64 { return r.share(r.full, r.shorter) }},
		{"defined-open-left", func(r *reading) float64 { return r.openLeft(r.full) }},
		{"first-word-open-left", func(r *reading) float64 { return r.openLeft(r.words()[0].Text) }},
		{"word-before-open-left", func(r *reading) float64 { return r.openLeft(r.before().Text) }},
		{"sites-agree", func(r *reading) float64 { return r.agreement(r.full) }},
		{"sites-agree-longer", func(r *reading) float64 { return r.agreement(r.longer) }},
		{"sites-agree-shorter", func(r *reading) float64 { return r.agreement(r.shorter) }},
		{"first-word-length", func(r *reading) float64 { return float64(utf8.RuneCountInString(r.words()[0].Text)) }},
		{"first-word-commonness", func(r *reading) float64 { return float64(r.words()[0].Commonness) }},
		{"word-before-length", func(r *reading) float64 { return float64(utf8.RuneCountInString(r.before().Text)) }},
		{"word-before-commonness", func(r *reading) float64 { return float64(r.before().Commonness) }},
		{"grammar-inside", func(r *reading) float64 { return r.inside(func(w siteWord) bool { return w.Role == stop }) }},
		{"links-inside", func(r *reading) float64 { return r.inside(func(w siteWord) bool { return w.Role == link }) }},
		{"verbs-inside", func(r *reading) float64 {
			return r.inside(func(w siteWord) bool { return w.Tag == tagVerb || w.Tag == tagAdverb })
		}},
		{"numbers-inside", func(r *reading) float64 {
			return r.inside(func(w siteWord) bool { return w.Tag >= tagTime && w.Tag <= tagMeasure })
		}},
		{"name-starts-later", (*reading).laterName},
	},
	variants: []measure[reading]{
		{"word-before-tag", func(r *reading) float64 { return float64(r.before().Tag) }},
		{"word-before-role", func(r *reading) float64 { return float64(r.before().Role) }},
		{"first-word-tag", func(r *reading) float64 { return float64(r.words()[0].Tag) }},
		{"second-word-tag", func(r *reading) float64 { return float64(r.words()[min(1, len(r.words())-1)].Tag) }},
		{"splits-word", func(r *reading) float64 { return is(r.split) + is(r.split && r.words()[0].Commonness == 0) }},
	},
}}

// definitionMeasures tell a definition from an aside, and from a label that holds only in its article.
var definitionMeasures = []group[definition]{{
	name: "definitions",
	amounts: []measure[definition]{
		{"edge-score", func(d *definition) float64 { return d.edge }},
		{"defining-articles", func(d *definition) float64 { return float64(d.docs) }},
		{"definition-share", func(d *definition) float64 { return ratio(d.read, max(d.read, d.sites[d.Short])) }},
		{"meanings", func(d *definition) float64 { return float64(d.meanings) }},
		{"label-share", func(d *definition) float64 { return d.labels }},
		{"defined-shorter", func(d *definition) float64 { return ratio(d.inner, d.read) }},
		{"defined-longer", func(d *definition) float64 { return ratio(d.outer, d.read) }},
		{"longer-share", func(d *definition) float64 { return d.share(d.longer, d.full) }},
		{"defined-open-left", func(d *definition) float64 { return d.openLeft(d.full) }},
		{"label-length", func(d *definition) float64 { return float64(utf8.RuneCountInString(d.Short)) }},
		{"defined-length", func(d *definition) float64 { return float64(utf8.RuneCountInString(d.full)) }},
		{"label-in-title-marks", func(d *definition) float64 { return is(d.Titled) }},
		{"full-in-quotes", func(d *definition) float64 { return is(d.Enclosed) }},
		{"label-characters-found", (*definition).charactersFound},
		{"label-commonness", func(d *definition) float64 { return float64(d.ShortShape.Commonness) }},
		{"short-tokens", func(d *definition) float64 { return float64(bits.OnesCount32(d.ShortShape.Tokens)) }},
		{"characters-dropped", func(d *definition) float64 {
			return float64(utf8.RuneCountInString(d.full) - utf8.RuneCountInString(d.Short))
		}},
		{"words-cut", func(d *definition) float64 {
			return float64(d.cut.words - d.cut.cuts[keptWhole] - d.cut.cuts[keptNone])
		}},
		{"words-whole", func(d *definition) float64 { return float64(d.cut.cuts[keptWhole]) }},
		{"skipped-inside", func(d *definition) float64 { return float64(d.cut.skippedInside) }},
		{"skipped-end", func(d *definition) float64 { return float64(d.cut.skippedEnd) }},
		{"label-spread", (*definition).spread},
		{"label-elsewhere", func(d *definition) float64 {
			return ratio(max(0, int(d.forms.find(d.Short).Docs)-d.docs), d.docs)
		}},
		{"label-has-digits", func(d *definition) float64 { return is(strings.ContainsFunc(d.Short, isDigit)) }},
		{"defined-count", func(d *definition) float64 { return d.terms.count(d.full) }},
		{"defined-share", func(d *definition) float64 { return ratio(d.docs, max(1, d.forms.find(d.full).Docs)) }},
		{"words-before-match", func(d *definition) float64 { return d.wordsBeforeMatch() }},
		{"words-per-letter", func(d *definition) float64 { return d.wordsBeyondLetters() }},
		{"starts-alike", func(d *definition) float64 { return is(firstRune(d.Short) == firstRune(d.full)) }},
		{"grammar-inside", func(d *definition) float64 { return d.inside(func(w siteWord) bool { return w.Role != content }) }},
		{"rarest-word", func(d *definition) float64 {
			return float64(slices.MinFunc(d.words(), func(a, b siteWord) int { return int(a.Commonness) - int(b.Commonness) }).Commonness)
		}},
	},
	variants: []measure[definition]{
		{"cue", func(d *definition) float64 { return float64(d.Cue)*2 + is(isAcronym(d.Short)) }},
		{"short-first-tag", func(d *definition) float64 { return float64(d.ShortShape.FirstTag) }},
		{"end-cuts", func(d *definition) float64 { return float64(d.cut.first*wordCuts + d.cut.last) }},
		{"label-place", (*definition).labelPlace},
		{"word-before-tag", func(d *definition) float64 { return float64(d.before().Tag) }},
		{"first-word-tag", func(d *definition) float64 { return float64(d.words()[0].Tag) }},
		{"full-last-tag", func(d *definition) float64 { return float64(d.Words[len(d.Words)-1].Tag) }},
	},
}}

// wordsBeforeMatch counts the words that could go without losing a character of the short form.
func (r *reading) wordsBeforeMatch() float64 {
	if isAcronym(r.Short) {
		return absent
	}
	rest, spare := r.shorter, 0.0
	wanted := r.characters(r.full)
	for _, w := range r.words()[1:] {
		if r.characters(rest) < wanted {
			break
		}
		rest, spare = rest[len(w.Text):], spare+1
	}
	return spare
}

// characters counts the short form's characters that the text has. Having them in order counts for one more.
func (r *reading) characters(text string) int {
	found := int(count(isSubsequence(r.Short, text)))
	for _, c := range r.Short {
		found += int(count(strings.ContainsRune(text, c)))
	}
	return found
}

// wordsBeyondLetters compares an acronym's letters with the full form's words, at two characters a word.
func (r *reading) wordsBeyondLetters() float64 {
	if !isAcronym(r.Short) {
		return absent
	}
	return float64(utf8.RuneCountInString(r.full))/2 - float64(len(r.Short))
}

// share returns how many of a text's uses are in a longer text.
func (r *reading) share(longer, text string) float64 {
	if longer == "" || r.terms.count(text) == 0 {
		return absent
	}
	return r.terms.count(longer) / r.terms.count(text)
}

func (r *reading) openLeft(text string) float64 {
	f := r.forms.find(text)
	if f.Uses < 2 {
		return absent
	}
	return (float64(f.OpenLeft) + 0.5) / float64(f.Uses+1)
}

// agreement returns the share of the short form's other sites that end in the text too.
func (r *reading) agreement(text string) float64 {
	if r.sites[r.Short] < 2 {
		return absent
	}
	return ratio(max(0, r.endings[[2]string{r.Short, text}]-1), r.sites[r.Short]-1)
}

func (r *reading) inside(counts func(siteWord) bool) (n float64) {
	for _, w := range r.words() {
		n += is(counts(w))
	}
	return n
}

// laterName reports a place or an unknown word that follows an ordinary one: a name may start there.
func (r *reading) laterName() (found float64) {
	words := r.words()
	for i := 1; i < len(words); i++ {
		starts := words[i].Tag == tagPlace || words[i].Tag == tagOrganisation || words[i].Tag == tagUnknown
		found += is(starts && !words[i-1].Tag.isProper() && words[i-1].Tag != tagUnknown && words[i-1].Tag != tagMark)
	}
	return found
}

func (d *definition) charactersFound() float64 {
	if isAcronym(d.Short) {
		return absent
	}
	return ratio(d.characters(d.full), utf8.RuneCountInString(d.Short)+1)
}

// spread says where in the full form the short form's first character lies, from 0 to 1.
// A label made only of a title's last words, such as 若干措施, fits many other titles too.
func (d *definition) spread() float64 {
	before, _, found := strings.Cut(d.full, string(firstRune(d.Short)))
	if !found {
		return absent
	}
	return ratio(len(before), len(d.full))
}

// labelPlace says where the short form's characters lie in the full form.
func (d *definition) labelPlace() float64 {
	places := []bool{
		isAcronym(d.Short), strings.HasSuffix(d.full, d.Short), strings.HasPrefix(d.full, d.Short),
		strings.Contains(d.full, d.Short), isSubsequence(d.Short, d.full), true,
	}
	return float64(slices.Index(places, true))
}
