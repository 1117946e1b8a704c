package suoxie

import (
	"context"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/suoxie/suoxie/corpus"
	"github.com/suoxie/suoxie/internal/han"
	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/store"
)

// Concordance yields every use of the forms in the kept articles that hold them all, as [Uses] finds them.
func Concordance(ctx context.Context, list *store.Store, forms ...string) iter.Seq2[miner.Example, error] {
	return func(yield func(miner.Example, error) bool) {
		f := newFinder(forms...)
		// The last is a full form if there are two, and so the rarer.
		for doc, err := range list.Articles(ctx, forms[max(0, len(forms)-1):]...) {
			if err != nil {
				yield(miner.Example{}, err)
				return
			}
			var uses []miner.Example
			found := map[int]bool{}
			for form, use := range f.uses(doc) {
				uses, found[form] = append(uses, use), true
			}
			if len(found) < len(forms) {
				continue
			}
			for _, use := range uses {
				if !yield(use, nil) {
					return
				}
			}
		}
	}
}

// Uses yields each place where an article has one of the forms, in either script and either letter
// case, with its sentence or the part of a long one around it. A form counts inside a Chinese word
// too, but not inside a Latin one or inside another of the forms.
func Uses(doc corpus.Document, forms ...string) iter.Seq[miner.Example] {
	return func(yield func(miner.Example) bool) {
		for _, use := range newFinder(forms...).uses(doc) {
			if !yield(use) {
				return
			}
		}
	}
}

// A finder holds forms by their first character, all as store.Loosen leaves them.
type finder map[rune][]soughtForm

type soughtForm struct {
	number int
	text   string
}

// A match is a form, by its number, at the bytes from start to end.
type match struct{ form, start, end int }

func newFinder(forms ...string) finder {
	f := finder{}
	for i, form := range forms {
		if text := strings.Map(store.Loosen, form); text != "" {
			f[han.First(text)] = append(f[han.First(text)], soughtForm{i, text})
		}
	}
	return f
}

// matches yields the longest form at each place, leaving out what lies inside an earlier match.
func (f finder) matches(text string) iter.Seq[match] {
	return func(yield func(match) bool) {
		covered := 0
		for start, r := range text {
			best := match{end: covered}
			for _, form := range f[store.Loosen(r)] {
				if end := endOf(form.text, text, start); end > best.end && !splitsLatin(text, start) && !splitsLatin(text, end) {
					best = match{form.number, start, end}
				}
			}
			if best.end > covered && !yield(best) {
				return
			}
			covered = best.end
		}
	}
}

// endOf returns where a form that stands at start ends, or 0 if it does not stand there.
func endOf(form, text string, start int) int {
	for _, want := range form {
		r, size := utf8.DecodeRuneInString(text[start:])
		if size == 0 || store.Loosen(r) != want {
			return 0
		}
		start += size
	}
	return start
}

func splitsLatin(text string, at int) bool {
	return han.IsAlphanumeric(store.Loosen(han.Last(text[:at]))) && han.IsAlphanumeric(store.Loosen(han.First(text[at:])))
}

// uses yields the number of the form with each use.
func (f finder) uses(doc corpus.Document) iter.Seq2[int, miner.Example] {
	const margin = 50
	return func(yield func(int, miner.Example) bool) {
		for _, text := range []string{doc.Title, doc.Text} {
			for m := range f.matches(text) {
				from, to := sentenceAround(text, m, margin)
				before := strings.TrimLeftFunc(text[from:m.start], unicode.IsSpace)
				use := miner.Example{
					Sentence: before + text[m.start:m.end] + strings.TrimRightFunc(text[m.end:to], unicode.IsSpace),
					Start:    len(before), End: len(before) + m.end - m.start,
					ArticleID: doc.ID, Date: doc.Date, Category: doc.Category,
				}
				if !yield(m.form, use) {
					return
				}
			}
		}
	}
}

// sentenceAround returns the bounds of a match's sentence, within margin characters on each side.
func sentenceAround(text string, m match, margin int) (from, to int) {
	from, to = m.start, m.end
	for range margin {
		r, size := utf8.DecodeLastRuneInString(text[:from])
		if size == 0 || han.EndsSentence(r) {
			break
		}
		from -= size
	}
	for range margin {
		r, size := utf8.DecodeRuneInString(text[to:])
		if to += size; size == 0 || han.EndsSentence(r) {
			break
		}
	}
	return from, to
}
