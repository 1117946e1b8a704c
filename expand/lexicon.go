package expand

import (
	"cmp"
	"slices"
	"strings"

	"github.com/suoxie/suoxie/internal/han"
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
	// bonds holds the neighbouring characters of the abbreviations.
	bonds map[[2]rune]bool
	// cased spells each run of Latin letters and digits in the forms, by its lower case.
	cased    func() map[string]string
	writable int
}

type abbreviation struct {
	key         string
	docs        int
	longerNames []string
	pairs       []*pair
	meanings    []*meaning
	// explained is the part of its use that the meanings explain, and 1 if that is unknown.
	explained float64
	// model decodes the context model, or returns nil if there is none. Its sense i is
	// classes[i], which is nil if that is no longer listed.
	model   func() *sense.Model
	classes []*meaning
}

// isExplained reports whether the abbreviation's other uses are too few to look out for.
func (a *abbreviation) isExplained() bool {
	return a.explained >= sense.Explained && !a.meanings[0].isLocal()
}

// A meaning is one sense of an abbreviation.
type meaning struct {
	key   string
	pairs []*pair // best first
	use   float64 // its share if all senses have one, and else the use of its most used pair
	share float64 // 0 if unknown
}

func (m *meaning) isLocal() bool {
	return !slices.ContainsFunc(m.pairs, func(p *pair) bool { return !p.isLocal() })
}

type pair struct {
	store.Row
	meaning  *meaning
	writable bool
	// use is how much the corpus uses the abbreviation for this very wording.
	use float64
}

// isLocal stands in for the share where the list has none. It reports whether a pair rests on a
// definition in a very few of the many articles that use the abbreviation. It may hold for those articles alone.
// Characters picked from across the full form are evidence of their own, as
// those of an acronym or of a plain word within it (《…意见》) are not.
func (p *pair) isLocal() bool {
	const manyArticles = 10
	enoughShare := 0.1
	if p.BothDocs >= manyArticles {
		enoughShare = 0.02
	}
	return p.Share == 0 && p.Source == miner.Defined && p.Review != store.Accepted &&
		float64(p.BothDocs) < enoughShare*float64(p.Short.Docs) &&
		(!han.IsSubsequence(p.Short.Key, p.Full.Key) || strings.Contains(p.Full.Key, p.Short.Key))
}

// shortens reports whether the abbreviation can be written for the full form,
// without being taken for something else.
func (p *pair) shortens() bool {
	return p.writable && !p.isLocal() && (p.Review == store.Accepted || p.Share == 0 || p.Share >= minorShare)
}

// minorShare is the share under which a sense is not what its abbreviation usually means.
const minorShare = 0.2

// nameEnding returns the rest of a name that starts with its abbreviation, or else "".
func (p *pair) nameEnding() string {
	if ending, ok := strings.CutPrefix(p.Full.Key, p.Short.Key); ok && p.Kind == miner.Name {
		return ending
	}
	return ""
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
		a = &abbreviation{key: p.Short.Key, docs: p.Short.Docs, longerNames: p.Short.LongerNames, model: func() *sense.Model { return nil }}
		l.abbreviations[a.key] = a
		for runes := []rune(a.key); len(runes) > 1; runes = runes[1:] {
			l.bonds[[2]rune(runes)] = true
		}
	}
	i := slices.IndexFunc(a.meanings, func(m *meaning) bool { return m.key == p.SenseKey })
	if i < 0 {
		i = len(a.meanings)
		a.meanings = append(a.meanings, &meaning{key: p.SenseKey})
	}
	p.meaning = a.meanings[i]
	a.pairs, p.meaning.pairs = append(a.pairs, p), append(p.meaning.pairs, p)
	p.meaning.use, p.meaning.share = max(p.meaning.use, p.use), max(p.meaning.share, p.Share)
	if p.Review == store.Accepted || p.Listed && p.Share == 0 {
		a.explained = 1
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
