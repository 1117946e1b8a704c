package define

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/suoxie/suoxie/internal/han"
	"github.com/suoxie/suoxie/miner/internal/align"
	"github.com/suoxie/suoxie/miner/internal/measure"
	"github.com/suoxie/suoxie/miner/internal/term"
	"github.com/suoxie/suoxie/miner/internal/text"
)

// A Reading is one guess at where a site's full form starts.
type Reading struct {
	*Site
	Full string
	// first is the site's word in which the full form starts, and split says that it starts
	// after that word's first character.
	first int
	split bool
	// longer is the full form with one more word, and shorter with one less.
	longer, shorter string
	// rank counts the site's shorter readings, and options all its readings.
	rank, options int
	// edgeWords is what the words on both sides of the left edge say for it.
	edgeWords float64
	*definitionContext
}

// definitionContext is what the corpus knows about the readings of its sites.
type definitionContext struct {
	forms *term.Table
	// sites counts the sites of each short form, and endings those whose words end in a given text.
	sites   map[string]int
	endings map[[2]string]int
}

// unknown is the context of an article that is its whole corpus.
var unknown = &definitionContext{forms: &term.Table{}}

// gluedPrepositions are the characters that the segmenter may join to an unknown name after them.
const gluedPrepositions = "与和及对由向从据为在于是将把被该的了以等让给同跟比到经因而但或至称"

// readings returns every plausible reading of every site, those of a site together.
func readings(sites []Site, known *definitionContext) []Reading {
	var all []Reading
	for i := range sites {
		options := sites[i].readings()
		for rank, r := range options {
			r.rank, r.options, r.definitionContext = rank, len(options), known
			known.endings[[2]string{r.Short, r.Full}]++
			all = append(all, r)
		}
		known.sites[sites[i].Short]++
	}
	return all
}

// readings returns the site's readings, shortest first.
func (s *Site) readings() []Reading {
	var options []Reading
	full := ""
	for first, w := range slices.Backward(s.Words) {
		r := Reading{Site: s, first: first, Full: w.Text + full, shorter: full}
		if full = r.Full; s.Enclosed && first > 0 {
			continue
		}
		glue, size := utf8.DecodeRuneInString(w.Text)
		glued := !s.Enclosed && size < len(w.Text) && strings.ContainsRune(gluedPrepositions, glue) && glue != han.First(s.Short)
		if glued {
			options = append(options, Reading{Site: s, first: first, split: true, Full: full[size:], longer: full, shorter: r.shorter})
		}
		// A word of the dictionary, such as 从众, must give way to more than one character.
		if glued && strings.HasPrefix(full[size:], string([]rune(s.Short)[:1+min(1, w.Commonness)])) {
			break // the name starts after the preposition, which the model would not see in a longer reading
		}
		if first > 0 {
			r.longer = s.Words[first-1].Text + full
		}
		// No name starts with a function word.
		functional := w.Role != text.Content && size == len(w.Text) && glue != han.First(s.Short)
		if s.Enclosed || !functional {
			options = append(options, r)
		}
	}
	options = slices.DeleteFunc(options, func(r Reading) bool { return !r.isWellFormed() || r.cutsOffPlace() })
	aligned := slices.DeleteFunc(slices.Clone(options), func(r Reading) bool { return !han.IsSubsequence(s.Short, r.Full) })
	switch {
	case han.IsAcronym(s.Short):
		return options
	case len(aligned) > 0 || s.Cue == cueBrackets || s.Cue >= cueAlias:
		return aligned // brackets hold all sorts of things, so only the characters can vouch for them
	}
	return options
}

// cutsOffPlace reports whether the reading drops the place with which a company's registered name starts.
func (r *Reading) cutsOffPlace() bool {
	if r.split || r.first == 0 || !r.isCompany() {
		return false
	}
	const divisions = "省市县"
	before := r.before()
	return before.Tag == text.TagPlace || strings.ContainsRune(divisions, han.Last(before.Text)) && before.Tag != text.TagVerb || strings.Contains(divisions, r.FullWords()[0].Text)
}

func (r *Reading) isCompany() bool {
	return strings.HasSuffix(r.Full, "公司") && strings.Contains(r.Full, "有限")
}

func (r *Reading) isWellFormed() bool {
	length := han.Length(r.Full)
	if length > maxDefinedLength || !han.In(r.Full) || strings.Contains(r.Full, "\n") {
		return false
	}
	opened := strings.ContainsAny(r.Full, han.OpeningBrackets)
	if opened != strings.ContainsAny(r.Full, han.ClosingBrackets) {
		return false
	}
	if opened && strings.Contains(r.Full, r.Short) && r.Cue == cueBrackets {
		return false // the place in one company's name is no abbreviation of the company before it
	}
	if han.IsAcronym(r.Short) {
		return length >= 2 && !strings.Contains(r.Full, r.Short)
	}
	return length > han.Length(r.Short)
}

// FullWords returns the words of the full form.
func (r *Reading) FullWords() []SiteWord { return r.Words[r.first:] }

// before returns the word before the full form. At the start of a clause it is an empty mark.
func (r *Reading) before() SiteWord {
	switch {
	case r.split:
		return SiteWord{Tag: text.TagPreposition, Role: text.Link}
	case r.first == 0:
		return SiteWord{Tag: text.TagMark, Role: text.Stop}
	}
	return r.Words[r.first-1]
}

// StartsWord reports whether a word, or a part of one, starts at the full form's ith character.
func (r *Reading) StartsWord(i int) bool {
	if i == 0 {
		return true
	}
	i += int(measure.Count(r.split))
	for _, w := range r.FullWords() {
		length := han.Length(w.Text)
		if i < length {
			return w.Parts>>i&1 != 0
		}
		i -= length
	}
	return false
}

// layout says what becomes of the full form's words. It is empty if the forms do not align.
func (r *Reading) layout() align.Layout {
	full := []rune(r.Full)
	kept := align.Kept([]rune(r.Short), full, r.StartsWord)
	if kept == nil || len(full) > 31 {
		return align.Layout{}
	}
	a := align.Alignment{Length: len(full)}
	for i := range full {
		a.Parts |= measure.Count(r.StartsWord(i)) << i
		a.Kept |= measure.Count(slices.Contains(kept, i)) << i
	}
	return a.Layout()
}
