package expand

import (
	"slices"
	"strings"

	"github.com/suoxie/suoxie/internal/han"
	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/miner/sense"
	"github.com/suoxie/suoxie/segment"
	"github.com/suoxie/suoxie/store"
)

// isWanted reports whether a sense is worth writing out.
func (e *Expander) isWanted(m *meaning) bool {
	best := m.pairs[0]
	if e.opts.All || best.Review == store.Accepted {
		return true
	}
	// A search engine guesses nothing.
	return !e.isCeremonial(best) && (e.opts.Mode == Query || !e.isTransparent(best))
}

// isCeremonial reports whether a pair is a place's everyday name with its formal one. The everyday
// name stands whole in the formal one or keeps its last character, as 中美 and 北大 do not, and
// the segmenter knows it well. If it stands whole, it is enough that the corpus seldom writes the other.
func (e *Expander) isCeremonial(p *pair) bool {
	const wellKnown, known, seldom = 1000, 50, 4
	short, full := p.Short.Key, p.Full.Key
	if tag := e.segmenter.Tag(short); tag != "ns" && tag != "nrt" {
		// Whole words of another name that the corpus seldom writes: 华为 for 华为公司.
		cutsAWord := slices.ContainsFunc(wordsOf(p.Pattern), func(w word) bool { return w.kept != "" && !w.isWhole() })
		return !p.Ambiguous && tag != "j" && han.IsSubsequence(short, full) && !cutsAWord && p.Source == miner.Inferred && p.Short.Docs >= seldom*p.Full.Docs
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

// isTransparent reports whether a reader needs no full form: the short one is an everyday word,
// or its characters tell the full form's words, as they do of a phrase more than of a fixed term.
func (e *Expander) isTransparent(p *pair) bool {
	const everyday = 100 // in the segmenter's dictionary
	short, words := p.Short.Key, wordsOf(p.Pattern)
	first, last := words[0], words[len(words)-1]
	switch {
	case !han.IsSubsequence(short, p.Full.Key) || !han.In(short):
		return false
	case len(words) == 2 && e.isPlace(first.text) && han.Length(last.kept) > 1 && (last.isWhole() || e.isPlace(last.text)):
		return true // only a place is clipped: 俄国防部, 辽宁沈阳
	case strings.HasPrefix(p.Full.Key, string(han.First(short))+"姓"):
		return true // a surname and what the person is
	case len(words) > 2 && han.IsJoiner(words[1].text) && e.segmenter.Tag(short) != "j":
		return !e.isPlace(first.text) // 中日, but not 防控
	case p.Ambiguous && p.Kind == miner.Name:
		return false // a reader must be told which
	case han.Length(p.Full.Key) == han.Length(short)+1 && (han.Length(short) > 3 || strings.HasPrefix(p.Full.Key, short)):
		return true // one character adds nothing: 国庆节, 行政院院长
	case strings.Contains(p.Full.Key, short) && han.Length(short) == 2 && e.segmenter.DictionaryFrequency(short) >= 10*everyday && e.segmenter.Tag(short) == "n":
		return true // an everyday noun, which seldom means the name that holds it: 苹果
	case p.Kind == miner.Name, p.Source != miner.Inferred, e.segmenter.Tag(short) == "j":
		return false
	case len(words) > 1 && han.Length(last.text) > 2 && isProper(e.segmenter.Tag(last.text)) && e.segmenter.Tag(first.text) != "v": // a name after all: 皇家/马德里
		return false
	case slices.ContainsFunc(words, func(w word) bool { return w.kept == "" && han.Length(w.text) > 1 }): // 非遗 hides 文化
		return e.segmenter.DictionaryFrequency(short) >= everyday
	}
	// A fixed term starts with a noun. A phrase starts with a verb (暂停), a time (昨晚) or a quantity (多地).
	tag := e.segmenter.Tag(first.text)
	isPhrase := !sense.IsNoun(segment.Token{Text: first.text, Tag: tag}) || first.isWhole()
	initials := !slices.ContainsFunc(words, func(w word) bool { return !strings.HasPrefix(w.text, w.kept) })
	frequency := e.segmenter.DictionaryFrequency(short)
	return isPhrase || frequency >= everyday || frequency > 0 && !initials
}

func isProper(tag string) bool { return tag == "ns" || strings.HasPrefix(tag, "nr") }

// A word is one of a full form, and the characters that the abbreviation keeps of it.
type word struct{ text, kept string }

func (w word) isWhole() bool { return w.text == w.kept }

// wordsOf reads a pattern such as [中]央/[研]究[院].
func wordsOf(pattern string) (words []word) {
	for part := range strings.SplitSeq(pattern, "/") {
		var w word
		for part != "" {
			dropped, rest, _ := strings.Cut(part, "[")
			kept, rest, _ := strings.Cut(rest, "]")
			w, part = word{w.text + dropped + kept, w.kept + kept}, rest
		}
		words = append(words, w)
	}
	return words
}
