package expand

import (
	"slices"
	"strings"

	"github.com/suoxie/suoxie/internal/han"
	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/store"
)

// isWanted reports whether a sense is worth writing out.
func (e *Expander) isWanted(m *meaning) bool {
	best := m.pairs[0]
	if e.opts.All || best.Review == store.Accepted {
		return true
	}
	// A search engine guesses nothing.
	return !e.isCeremonial(best) && (e.opts.Mode == Query || slices.ContainsFunc(m.pairs, e.isSalient))
}

// isSalient reports whether readers take the short form for an abbreviation, or may for all that
// the list knows. A name needs less, and least if it is no everyday word: 民众党, but not 国务院.
func (e *Expander) isSalient(p *pair) bool {
	const ofTerm, ofName, ofRareName, everyday = 0.55, 0.35, 0.2, 500
	switch {
	case p.Salience == 0:
		return true
	case p.Kind != miner.Name:
		return p.Salience >= ofTerm && !p.isDoubtful()
	case e.segmenter.DictionaryFrequency(p.Short.Key) < everyday:
		return p.Salience >= ofRareName
	}
	// 中央 is a word of its own, however many of its articles have 中共中央.
	isOwnWord := p.Score < sureScore && strings.Contains(p.Full.Key, p.Short.Key)
	return p.Salience >= ofName && !p.isDoubtful() && !isOwnWord
}

// sureScore is more than the miner gives a pair for being common.
const sureScore = 0.92

// isDoubtful reports whether a pair may owe its place to how common the short form is, with few of
// its articles to bear it out. Were it wrong, it would show in every one of them.
func (p *pair) isDoubtful() bool {
	const few = 30 // one article in so many
	return p.Score < sureScore && few*p.BothDocs < p.Short.Docs
}

// isCeremonial reports whether a pair is a place's everyday name with its formal one. The everyday
// name stands whole in the formal one or keeps its last character, as 中美 and 北大 do not, and
// the segmenter knows it well. If it stands whole, it is enough that the corpus seldom writes the other.
func (e *Expander) isCeremonial(p *pair) bool {
	const wellKnown, known, seldom = 1000, 50, 4
	short, full := p.Short.Key, p.Full.Key
	if tag := e.segmenter.Tag(short); tag != "ns" && tag != "nrt" {
		return false
	}
	frequency := e.segmenter.DictionaryFrequency(short)
	switch {
	case strings.HasSuffix(full, short): // the full form only says where it is
		return true
	case strings.Contains(full, short):
		return frequency >= wellKnown || frequency >= known && p.Short.Docs >= seldom*p.Full.Docs
	}
	return han.Last(full) == han.Last(short) && frequency >= wellKnown
}
