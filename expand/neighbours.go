package expand

import (
	"slices"
	"strings"

	"github.com/suoxie/suoxie/internal/han"
	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/segment"
)

// fits reports whether the words on both sides of token i allow a pair's full form.
func (e *Expander) fits(p *passage, i int, candidate *pair) bool {
	if e.contradicts(p, i, candidate) || p.insideAnother(i, candidate) || p.takesPrefix(i, candidate) {
		return false
	}
	if i+1 == len(p.tokens) {
		return true
	}
	next := p.tokens[i+1]
	return !isCoined(p.tokens[i+1:]) && !e.startsName(candidate, next) && !e.endsOtherwise(candidate, next.Text) &&
		!splitsLastWord(candidate, next.Text) && !e.takesSuffix(candidate, next)
}

// contradicts reports whether a place is named before token i while the full
// form begins with another: 美国证监会 is not 中国证券监督管理委员会.
func (e *Expander) contradicts(p *passage, i int, candidate *pair) bool {
	if i == 0 || !e.isPlace(p.tokens[i-1].Text) {
		return false
	}
	dropped, _, ok := strings.Cut(candidate.Full.Key, string(han.First(candidate.Short.Key)))
	return ok && !strings.HasSuffix(p.before(i), dropped) && (e.isPlace(dropped) || slices.Contains(nationalWords, dropped))
}

// insideAnother reports whether token i is in a listed full form, where a term or the start of a
// name is no abbreviation: 货币基金 in 国际货币基金组织, 恒生 in 恒生指数.
func (p *passage) insideAnother(i int, candidate *pair) bool {
	return p.inFullForm[i] && (candidate.Kind != miner.Name || candidate.nameEnding() != "")
}

// takesSuffix reports whether a noun of one character follows and makes a longer word: 卫健/委, 国防部/长.
// A name keeps its sense before such a noun (北大/人) unless its last character is needed for it.
func (e *Expander) takesSuffix(candidate *pair, next segment.Token) bool {
	const common = 1000 // in the segmenter's dictionary
	if !isCharacter(next.Text) || !han.In(next.Text) {
		return false
	}
	return e.segmenter.DictionaryFrequency(string(han.Last(candidate.Short.Key))+next.Text) >= common ||
		candidate.Kind != miner.Name && strings.HasPrefix(next.Tag, "n")
}

// takesPrefix reports whether a noun of one character goes before a term, and makes a longer one: 沪/深港.
func (p *passage) takesPrefix(i int, candidate *pair) bool {
	if i == 0 || candidate.Kind == miner.Name || !isCharacter(p.tokens[i-1].Text) {
		return false
	}
	before := p.tokens[i-1]
	return (before.Tag == "j" || strings.HasPrefix(before.Tag, "n")) && !strings.Contains(divisions, before.Text)
}

// isCoined reports whether tokens start with two characters that make no word, the first of which
// is no word alone either. They are then the rest of a name that the corpus did not have: 科大/讯/飞.
func isCoined(tokens []segment.Token) bool {
	return len(tokens) > 1 && tokens[0].Tag == "ng" && isCharacter(tokens[0].Text) &&
		isCharacter(tokens[1].Text) && strings.HasPrefix(tokens[1].Tag, "n")
}

// startsName reports whether a place's everyday name has a noun after it.
// The two are often a name of their own: 中国银行 is no 中华人民共和国银行.
func (e *Expander) startsName(candidate *pair, next segment.Token) bool {
	return (strings.HasPrefix(next.Tag, "n") || next.Tag == "j") && e.isCeremonial(candidate)
}

// nationalWords stand where a place does in the name of a national body.
var nationalWords = []string{"国家", "全国", "中央", "中华"}

const divisions = "省市县区州"

func (e *Expander) isPlace(word string) bool {
	return strings.ContainsRune(divisions, han.Last(word)) || e.segmenter.Tag(word) == "ns"
}

// endsOtherwise reports whether the start of a name is followed by what ends other listed names.
// It then names a sister body: 光大集团 is not 光大银行.
func (e *Expander) endsOtherwise(candidate *pair, next string) bool {
	ending := candidate.nameEnding()
	return ending != "" && e.lexicon.nameEndings[next] && !strings.Contains(ending, next)
}

// splitsLastWord reports whether the text goes on to spell the full form's last word, and the
// segmenter left that one character over: 债基金 is 债 and 基金, not 债基 and 金.
func splitsLastWord(candidate *pair, next string) bool {
	return han.Length(next) == 1 && strings.HasSuffix(candidate.Full.Key, string(han.Last(candidate.Short.Key))+next)
}
