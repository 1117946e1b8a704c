package expand

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/miner/sense"
	"github.com/suoxie/suoxie/store"
)

// A lexicon is a list arranged for finding its forms in folded text.
type lexicon struct {
	abbreviations map[string]*abbreviation
	// fullForms holds each full form's pairs, best first, and nil for each prefix of a full form.
	fullForms map[string][]*pair
	// nameEndings holds every start of what a name's abbreviation drops from its end: 银行 for 光大.
	nameEndings map[string]bool
	writable    int
}

type abbreviation struct {
	key      string
	docs     int
	meanings []*meaning
	// general holds the meanings that can apply to a text without their full form.
	general []*meaning
	// model is nil unless the miner found several senses. Its sense i is
	// meanings[classes[i]], or is no longer listed if that is -1.
	model   *sense.Model
	classes []int
}

// A meaning is one sense of an abbreviation.
type meaning struct {
	key   string
	pairs []*pair // best first
	use   float64 // that of its most used pair
}

type pair struct {
	store.Row
	meaning  *meaning
	writable bool
	// use is how much the corpus uses the abbreviation for this very wording.
	use float64
}

// isLocal reports whether a pair rests on a definition in a very few of the
// many articles that use the abbreviation. It may hold for those articles alone.
// Characters picked from across the full form are evidence of their own, as
// those of an acronym or of a plain word within it (《…意见》) are not.
func (p *pair) isLocal() bool {
	const manyArticles = 10
	enoughShare := 0.1
	if p.BothDocs >= manyArticles {
		enoughShare = 0.02
	}
	return p.Source == miner.Defined && p.Review != store.Accepted && float64(p.BothDocs) < enoughShare*float64(p.Short.Docs) &&
		(!isSubsequence(p.Short.Key, p.Full.Key) || strings.Contains(p.Full.Key, p.Short.Key))
}

// nameEnding returns the rest of a name that starts with its abbreviation, or else "".
func (p *pair) nameEnding() string {
	if ending, ok := strings.CutPrefix(p.Full.Key, p.Short.Key); ok && p.Kind == miner.Name {
		return ending
	}
	return ""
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
	l := lexicon{abbreviations: map[string]*abbreviation{}, fullForms: map[string][]*pair{}, nameEndings: map[string]bool{}}
	models, err := readModels(ctx, list)
	if err != nil {
		return lexicon{}, err
	}
	doubtful, err := doubtfulSenses(ctx, list, rows, models)
	if err != nil {
		return lexicon{}, err
	}
	for _, p := range byUse(append(rows, doubtful...)) {
		p.writable = writable[[2]string{p.Short.Key, p.Full.Key}]
		l.add(p)
	}
	for key, model := range models {
		if a := l.abbreviations[key]; a != nil && len(a.meanings) > 1 {
			a.setModel(model)
		}
	}
	return l, nil
}

func readModels(ctx context.Context, list *store.Store) (map[string]*sense.Model, error) {
	encoded, err := list.SenseModels(ctx)
	if err != nil {
		return nil, err
	}
	models := map[string]*sense.Model{}
	for key, data := range encoded {
		models[key] = new(sense.Model)
		if err := models[key].UnmarshalBinary(data); err != nil {
			return nil, fmt.Errorf("%s: %s: %w", list.Path(), key, err)
		}
	}
	return models, nil
}

// doubtfulSenses returns the near misses that the miner found likely enough to train a model on.
// They are never written, but where one fits best the abbreviation is left alone.
func doubtfulSenses(ctx context.Context, list *store.Store, listed []store.Row, models map[string]*sense.Model) ([]store.Row, error) {
	if len(models) == 0 {
		return nil, nil
	}
	known := map[[2]string]bool{}
	for _, row := range listed {
		known[[2]string{row.Short.Key, row.Full.Key}] = true
	}
	all, err := list.Rows(ctx, store.Filter{Unlisted: true})
	return slices.DeleteFunc(all, func(row store.Row) bool {
		model := models[row.Short.Key]
		return model == nil || row.Review == store.Rejected || known[[2]string{row.Short.Key, row.Full.Key}] ||
			!slices.Contains(model.Senses(), row.Full.Key)
	}), err
}

// byUse orders pairs for writing: the accepted, then those that most articles
// bear out. A score says that a wording is right, not that it is the usual one.
func byUse(rows []store.Row) []*pair {
	var pairs []*pair
	rivals := map[string][]*pair{}
	for _, row := range rows {
		p := &pair{Row: row}
		pairs, rivals[row.Short.Key] = append(pairs, p), append(rivals[row.Short.Key], p)
	}
	for _, p := range pairs {
		// The articles with 国际货币基金组织 may also have been counted for 货币基金组织.
		inLonger := 0
		for _, rival := range rivals[p.Short.Key] {
			if rival != p && rival.Score >= p.Score && strings.Contains(rival.Full.Key, p.Full.Key) {
				inLonger = max(inLonger, rival.BothDocs)
			}
		}
		p.use = p.Score * float64(max(0, p.BothDocs-inLonger)+2)
	}
	slices.SortStableFunc(pairs, func(a, b *pair) int {
		if accepted := a.Review == store.Accepted; accepted != (b.Review == store.Accepted) {
			if accepted {
				return -1
			}
			return 1
		}
		return cmp.Compare(b.use, a.use)
	})
	return pairs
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
	p.meaning.use = max(p.meaning.use, p.use)
	if !p.isLocal() && !slices.Contains(a.general, p.meaning) {
		a.general = append(a.general, p.meaning)
	}

	l.fullForms[p.Full.Key] = append(l.fullForms[p.Full.Key], p)
	for end := range p.Full.Key {
		if _, ok := l.fullForms[p.Full.Key[:end]]; !ok {
			l.fullForms[p.Full.Key[:end]] = nil
		}
	}
	ending := p.nameEnding()
	for start, r := range ending {
		if start > 0 {
			l.nameEndings[ending[:start]+string(r)] = true
		}
	}
	if p.writable {
		l.writable++
	}
}

func (a *abbreviation) setModel(model *sense.Model) {
	a.model = model
	for _, name := range a.model.Senses() {
		a.classes = append(a.classes, slices.IndexFunc(a.meanings, func(m *meaning) bool {
			return slices.ContainsFunc(m.pairs, func(p *pair) bool { return p.Full.Key == name })
		}))
	}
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
