package candidate

import (
	"math/bits"
	"slices"
	"unicode/utf8"

	"github.com/suoxie/suoxie/internal/han"
	"github.com/suoxie/suoxie/miner/internal/align"
	"github.com/suoxie/suoxie/miner/internal/measure"
	"github.com/suoxie/suoxie/miner/internal/term"
	"github.com/suoxie/suoxie/miner/internal/text"
)

// A Rule refuses a proposal before any evidence is counted. A definition overrides the rules,
// and a frequent short form may bend them.
type Rule struct {
	Name    string
	rejects func(*Proposal) bool
	Gloss   measure.Gloss
}

// PairRules are tried in this order.
var PairRules = []Rule{
	// 银行 in 中国商业银行
	{"shared-head", isSharedHead, measure.Gloss{"the short form is only the ending that many full forms share", "短词只是许多全称共有的词尾", "短詞只是許多全稱共有的詞尾"}},
	// 北京 in 北京市
	{"one-shorter", isOneCharTrimmed, measure.Gloss{"the short form drops only one character", "短词只少了一个字", "短詞只少了一個字"}},
	// 经济 in 经济形势
	{"loose-phrase", isPartOfAPhrase, measure.Gloss{"the short form is an ordinary word inside a phrase", "短词只是短语中的普通词", "短詞只是片語中的普通詞"}},
	// 上市 in 上海市第一中级人民法院
	{"too-sparse", isTooSparse, measure.Gloss{"too many words of the full form leave no character", "全称中被整词略去的太多", "全稱中被整詞略去的太多"}},
	// 2大 for 20大
	{"splits-number", splitsAlphanums, measure.Gloss{"it keeps only a part of a number or a Latin word", "只保留了数字或外文词的一部分", "只保留了數字或外文詞的一部分"}},
}

// BrokenRule returns the place in PairRules of the first rule that the proposal breaks, or -1.
func (p *Proposal) BrokenRule() int {
	return slices.IndexFunc(PairRules, func(r Rule) bool { return r.rejects(p) })
}

// isSharedHead is the paper's consecutive-character rule, for the end of the full form.
// Dropping only a place name may leave an abbreviation: 人民银行 for 中国人民银行.
func isSharedHead(p *Proposal) bool {
	return p.Consecutive() && p.KeepsLast() && (p.ShortForm.Length < 3 || p.FullForm.FirstTag != text.TagPlace || p.SkippedFront > 1)
}

func isOneCharTrimmed(p *Proposal) bool {
	return p.Consecutive() && p.FullForm.Length == p.ShortForm.Length+1
}

// isPartOfAPhrase refuses consecutive characters, unless they could be a name's distinctive
// word (清华) or straddle two words (对外贸易).
func isPartOfAPhrase(p *Proposal) bool {
	if !p.Consecutive() {
		return false
	}
	const commonWord = 12 // the dictionary has seen it four thousand times
	straddles := p.Cuts[align.KeptWhole] < p.Words-p.Cuts[align.KeptNone]
	if straddles {
		return p.FullForm.IsOneOff() || p.ShortForm.TokenCount() > 1 || p.Cuts[align.KeptNone] > 1
	}
	return p.FullForm.Support() < 2 || p.UsesAlone() < 2 || p.SkippedFront > 1 || p.SkippedEnd > 2 || p.ShortForm.TokenCount() > 2 ||
		p.ShortForm.Commonness > commonWord || !p.FullForm.LastTag.IsNominal()
}

// UsesAlone counts a consecutive short form's uses outside the full form.
func (p *Proposal) UsesAlone() float64 {
	start := p.Kept & -p.Kept
	tokens := p.FullForm.Tokens | 1<<p.Length
	if tokens&start != 0 && tokens&(p.Kept+start) != 0 { // it is counted in the full form too
		return max(0, float64(p.ShortForm.Count)-float64(p.FullForm.Count))
	}
	return float64(p.ShortForm.Count)
}

func isTooSparse(p *Proposal) bool {
	skipped, length := p.Cuts[align.KeptNone], int(p.ShortForm.Length)
	if p.FullForm.IsOneOff() { // found by following this or another short form
		return skipped > length-1 || p.SkippedFront+p.SkippedEnd > 0
	}
	return skipped > length || p.SkippedFront > 2 || p.SkippedEnd > 3
}

// splitsAlphanums refuses to keep only a part of a number or of a Latin word.
func splitsAlphanums(p *Proposal) bool {
	if !hasAlphanums(p.FullForm.Text) || !hasAlphanums(p.ShortForm.Text) {
		return false
	}
	var inside uint32 // characters that continue a number or a Latin word
	i, previous := 0, false
	for _, r := range p.FullForm.Text {
		inside |= measure.Count(previous && han.IsAlphanumeric(r)) << i
		i, previous = i+1, han.IsAlphanumeric(r)
	}
	return bits.OnesCount32((p.Kept^p.Kept<<1)&inside) > 0
}

// hasAlphanums reads bytes, since it is asked millions of times and they are all ASCII.
func hasAlphanums(key string) bool {
	for i := range len(key) {
		if key[i] < utf8.RuneSelf && han.IsAlphanumeric(rune(key[i])) {
			return true
		}
	}
	return false
}

// meetingsNeeded returns how many articles must use both forms. A close alignment of forms
// that are not rare needs none.
func (p *Proposal) meetingsNeeded() uint8 {
	skipped, short, full := p.Cuts[align.KeptNone], p.ShortForm, p.FullForm
	switch {
	case p.Consecutive() && p.Cuts[align.KeptWhole]+skipped == p.Words:
		return 2
	case p.Consecutive() || p.Cuts[align.KeptWhole]+skipped == p.Words:
		return 1
	case short.Docs < 2 || full.Support() < 2 || full.Support() < 3 && full.TokenCount() > 2:
		return 1
	case skipped == 0 || short.Length > 2 && skipped <= 2 && p.SkippedEnd == 0:
		return 0
	}
	return 1
}

// RuleAgainst returns the name of a rule that two folded forms break whatever the corpus, or "".
func RuleAgainst(short, full string) string {
	length, fullLength := han.Length(short), han.Length(full)
	switch {
	case !han.IsSubsequence(short, full) || short == full:
		return "not-subsequence"
	case length < 2 || length > term.MaxShortLength || fullLength > term.MaxFullLength:
		return "length"
	}
	return ""
}
