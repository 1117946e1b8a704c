package expand

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/suoxie/suoxie/miner/sense"
	"github.com/suoxie/suoxie/store"
)

// A lexicon is a list arranged for finding its forms in folded text.
type lexicon struct {
	abbreviations map[string]*abbreviation
	// fullForms holds each full form's pairs, best first, and nil for each prefix of a full form.
	fullForms map[string][]*pair
	writable  int
}

type abbreviation struct {
	key      string
	docs     int
	meanings []*meaning
	// model is nil unless the miner found several senses. Its sense i is
	// meanings[classes[i]], or is no longer listed if that is -1.
	model   *sense.Model
	classes []int
}

// A meaning is one sense of an abbreviation.
type meaning struct {
	key   string
	pairs []*pair // best first
	docs  int     // articles with one of its full forms
}

type pair struct {
	store.Row
	meaning  *meaning
	writable bool
}

func readLexicon(ctx context.Context, list *store.Store, filter store.Filter) (lexicon, error) {
	rows, err := list.Rows(ctx, store.Filter{})
	if err != nil {
		return lexicon{}, err
	}
	chosen, err := list.Rows(ctx, filter)
	if err != nil {
		return lexicon{}, err
	}
	writable := map[[2]string]bool{}
	for _, row := range chosen {
		writable[[2]string{row.Short.Key, row.Full.Key}] = true
	}
	l := lexicon{abbreviations: map[string]*abbreviation{}, fullForms: map[string][]*pair{}}
	for _, row := range rows {
		l.add(&pair{Row: row, writable: writable[[2]string{row.Short.Key, row.Full.Key}]})
	}

	models, err := list.SenseModels(ctx)
	if err != nil {
		return lexicon{}, err
	}
	for key, encoded := range models {
		if a := l.abbreviations[key]; a != nil && len(a.meanings) > 1 {
			if err := a.setModel(encoded); err != nil {
				return lexicon{}, fmt.Errorf("%s: %s: %w", list.Path(), key, err)
			}
		}
	}
	return l, nil
}

func (l *lexicon) add(p *pair) {
	a := l.abbreviations[p.Short.Key]
	if a == nil {
		a = &abbreviation{key: p.Short.Key, docs: p.Short.Docs}
		l.abbreviations[a.key] = a
	}
	i := slices.IndexFunc(a.meanings, func(m *meaning) bool { return m.key == p.SenseKey })
	if i < 0 {
		i = len(a.meanings)
		a.meanings = append(a.meanings, &meaning{key: p.SenseKey})
	}
	p.meaning = a.meanings[i]
	p.meaning.pairs = append(p.meaning.pairs, p)
	p.meaning.docs += p.Full.Docs

	l.fullForms[p.Full.Key] = append(l.fullForms[p.Full.Key], p)
	for end := range p.Full.Key {
		if _, ok := l.fullForms[p.Full.Key[:end]]; !ok {
			l.fullForms[p.Full.Key[:end]] = nil
		}
	}
	if p.writable {
		l.writable++
	}
}

func (a *abbreviation) setModel(encoded []byte) error {
	a.model = new(sense.Model)
	if err := a.model.UnmarshalBinary(encoded); err != nil {
		return err
	}
	for _, name := range a.model.Senses() {
		a.classes = append(a.classes, slices.IndexFunc(a.meanings, func(m *meaning) bool {
			return slices.ContainsFunc(m.pairs, func(p *pair) bool { return p.Full.Key == name })
		}))
	}
	return nil
}

// rates estimates each abbreviation's share of running words. The segmenter
// then weighs it like any other word against the readings that overlap it.
func (l *lexicon) rates(articles int) map[string]float64 {
	const (
		wordsPerArticle = 500
		// A few articles on one subject would make their abbreviations look common everywhere.
		moreArticles = 5000
		minRate      = 2e-7
	)
	rates := map[string]float64{}
	for key, a := range l.abbreviations {
		if !isAlphanumeric(key) {
			rates[key] = max(minRate, float64(a.docs)/float64(articles+moreArticles)/wordsPerArticle)
		}
	}
	return rates
}

// isAlphanumeric reports whether s is a run of Latin letters and digits.
func isAlphanumeric(s string) bool {
	return s != "" && !strings.ContainsFunc(s, func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
}
