package miner

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"
)

// A reading is one guess at where a site's full form starts.
type reading struct {
	*site
	full string
	// first is the site's word in which the full form starts, and split says that it starts
	// after that word's first character.
	first int
	split bool
	// longer is the full form with one more word, and shorter with one less.
	longer, shorter string
	// rank counts the site's shorter readings, and options all its readings.
	rank, options int
	*definitionContext
}

// definitionContext is what the corpus knows about the readings of its sites.
type definitionContext struct {
	terms *terms
	forms *formTable
	// sites counts the sites of each short form, and endings those whose words end in a given text.
	sites   map[string]int
	endings map[[2]string]int
}

// unknown is the context of an article that is its whole corpus.
var unknown = &definitionContext{terms: &terms{}, forms: &formTable{}}

// gluedPrepositions are the characters that the segmenter may join to an unknown name after them.
const gluedPrepositions = "与和及对由向从据为在于是将把被该的了以等让给同跟比到经因而但或至称"

// readings returns every plausible reading of every site, those of a site together.
func readings(sites []site, known *definitionContext) []reading {
	var all []reading
	for i := range sites {
		options := sites[i].readings()
		for rank, r := range options {
			r.rank, r.options, r.definitionContext = rank, len(options), known
			known.endings[[2]string{r.Short, r.full}]++
			all = append(all, r)
		}
		known.sites[sites[i].Short]++
	}
	return all
}

// readings returns the site's readings, shortest first.
func (s *site) readings() []reading {
	var options []reading
	full := ""
	for first, w := range slices.Backward(s.Words) {
		r := reading{site: s, first: first, full: w.Text + full, shorter: full}
		if full = r.full; s.Enclosed && first > 0 {
			continue
		}
		glue, size := utf8.DecodeRuneInString(w.Text)
		glued := !s.Enclosed && size < len(w.Text) && strings.ContainsRune(gluedPrepositions, glue) && glue != firstRune(s.Short)
		if glued {
			options = append(options, reading{site: s, first: first, split: true, full: full[size:], longer: full, shorter: r.shorter})
		}
		if glued && w.Commonness == 0 && firstRune(full[size:]) == firstRune(s.Short) {
			break // the name starts after the preposition, which the model would not see in a longer reading
		}
		if first > 0 {
			r.longer = s.Words[first-1].Text + full
		}
		// No name starts with a function word.
		functional := w.Role != content && size == len(w.Text) && glue != firstRune(s.Short)
		if s.Enclosed || !functional {
			options = append(options, r)
		}
	}
	options = slices.DeleteFunc(options, func(r reading) bool { return !r.isWellFormed() })
	aligned := slices.DeleteFunc(slices.Clone(options), func(r reading) bool { return !isSubsequence(s.Short, r.full) })
	switch {
	case isAcronym(s.Short):
		return options
	case len(aligned) > 0 || s.Cue == cueBrackets:
		return aligned // brackets hold all sorts of things, so only the characters can vouch for them
	}
	return options
}

func (r *reading) isWellFormed() bool {
	length := utf8.RuneCountInString(r.full)
	if length > maxDefinedLength || !strings.ContainsFunc(r.full, isHan) || strings.Contains(r.full, "\n") {
		return false
	}
	opened := strings.ContainsAny(r.full, openingBrackets)
	if opened != strings.ContainsAny(r.full, closingBrackets) {
		return false
	}
	if opened && strings.Contains(r.full, r.Short) && r.Cue == cueBrackets {
		return false // the place in one company's name is no abbreviation of the company before it
	}
	if isAcronym(r.Short) {
		return length >= 2 && !strings.Contains(r.full, r.Short)
	}
	return length > utf8.RuneCountInString(r.Short)
}

func (r *reading) words() []siteWord { return r.Words[r.first:] }

// before returns the word before the full form. At the start of a clause it is an empty mark.
func (r *reading) before() siteWord {
	switch {
	case r.split:
		return siteWord{Tag: tagPreposition, Role: link}
	case r.first == 0:
		return siteWord{Tag: tagMark, Role: stop}
	}
	return r.Words[r.first-1]
}

// startsWord reports whether a word, or a part of one, starts at the full form's ith character.
func (r *reading) startsWord(i int) bool {
	if i == 0 {
		return true
	}
	i += int(count(r.split))
	for _, w := range r.words() {
		length := utf8.RuneCountInString(w.Text)
		if i < length {
			return w.Parts>>i&1 != 0
		}
		i -= length
	}
	return false
}

// layout says what becomes of the full form's words. It is empty if the forms do not align.
func (r *reading) layout() layout {
	full := []rune(r.full)
	kept := align([]rune(r.Short), full, r.startsWord)
	if kept == nil || len(full) > 31 {
		return layout{}
	}
	a := alignment{length: len(full)}
	for i := range full {
		a.parts |= count(r.startsWord(i)) << i
		a.kept |= count(slices.Contains(kept, i)) << i
	}
	return a.layout()
}

// A definition is a pair that some sites were read as.
type definition struct {
	reading // the surest one
	// edge is the probability that the reading has the right left edge.
	edge       float64
	docs, read int // articles and sites that give the pair
	cued       bool
	// meanings counts the distinct full forms that the short form is given.
	meanings int
	cut      layout
	// labels is the share of the full form's sites that give it this short form.
	labels float64
	// inner and outer count the sites that give the short form a part of this full form, and more than it.
	inner, outer int

	score               float64
	values              []float32 // of its measures
	shortForm, fullForm form
}

// definitions picks each site's likeliest reading and merges those that give the same pair.
func definitions(all []reading, scores []float64) []definition {
	var found []definition
	rows := map[[2]string]int{}
	meanings, sitesOfFull := map[string][]int{}, map[string]int{}
	for start := 0; start < len(all); start += all[start].options {
		options := scores[start : start+all[start].options]
		best := slices.Index(options, slices.Max(options))
		total := 0.0
		for _, score := range options {
			total += score
		}
		r, edge := all[start+best], options[best]/max(1, total)
		row, seen := rows[[2]string{r.Short, r.full}]
		if !seen {
			row, found = len(found), append(found, definition{})
			rows[[2]string{r.Short, r.full}] = row
			meanings[r.Short] = append(meanings[r.Short], row)
		}
		sitesOfFull[r.full]++
		d := &found[row]
		if !seen || cmp.Or(cmp.Compare(count(r.Cue != cueBrackets), count(d.cued)), cmp.Compare(edge, d.edge)) > 0 {
			d.reading, d.edge = r, edge
		}
		d.docs, d.read, d.cued = d.docs+int(r.Docs), d.read+1, d.cued || r.Cue != cueBrackets
	}
	for i := range found {
		d := &found[i]
		d.cut = d.layout()
		d.meanings, d.labels = len(meanings[d.Short]), ratio(d.read, sitesOfFull[d.full])
		for _, row := range meanings[d.Short][:min(d.meanings, maxRivals)] {
			if other := &found[row]; row != i && strings.HasSuffix(d.full, other.full) {
				d.inner += other.read
			} else if row != i && strings.HasSuffix(other.full, d.full) {
				d.outer += other.read
			}
		}
	}
	return found
}
