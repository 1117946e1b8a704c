package miner

import (
	"math/bits"
	"strings"
	"unicode/utf8"
)

// A proposal is a short and a full form whose LCS is the whole short form.
type proposal struct {
	shortForm, fullForm *form
	alignment
	layout
}

// A rule refuses a proposal before any evidence is counted. A definition overrides the rules.
type rule struct {
	name    string
	rejects func(*proposal) bool
}

var pairRules = []rule{
	{"shared-head", isSharedHead},      // 银行 in 中国商业银行
	{"one-shorter", isOneCharTrimmed},  // 北京 in 北京市
	{"loose-phrase", isPartOfAPhrase},  // 经济 in 经济形势
	{"too-sparse", isTooSparse},        // 上市 in 上海市第一中级人民法院
	{"splits-number", splitsAlphanums}, // 2大 for 20大
}

func brokenRule(p *proposal) string {
	for _, r := range pairRules {
		if r.rejects(p) {
			return r.name
		}
	}
	return ""
}

// isSharedHead is the paper's consecutive-character rule, for the end of the full form.
// Dropping only a place name may leave an abbreviation: 人民银行 for 中国人民银行.
func isSharedHead(p *proposal) bool {
	return p.consecutive() && p.keepsLast() && (p.shortForm.Length < 3 || p.fullForm.FirstTag != tagPlace || p.skippedFront > 1)
}

func isOneCharTrimmed(p *proposal) bool {
	return p.consecutive() && p.fullForm.Length == p.shortForm.Length+1
}

// isPartOfAPhrase refuses consecutive characters, unless they could be a name's distinctive
// word (清华) or straddle two words (对外贸易).
func isPartOfAPhrase(p *proposal) bool {
	if !p.consecutive() {
		return false
	}
	const commonWord = 12 // the dictionary has seen it four thousand times
	straddles := p.cuts[keptWhole] < p.words-p.cuts[keptNone]
	if straddles {
		return p.fullForm.Count < 2 || p.shortForm.tokenCount() > 1 || p.cuts[keptNone] > 1
	}
	return p.fullForm.Docs < 2 || p.usesAlone() < 2 || p.skippedFront > 1 || p.skippedEnd > 2 || p.shortForm.tokenCount() > 2 ||
		p.shortForm.Commonness > commonWord || !p.fullForm.LastTag.isNominal()
}

// usesAlone counts a consecutive short form's uses outside the full form.
func (p *proposal) usesAlone() float64 {
	start := p.kept & -p.kept
	tokens := p.fullForm.Tokens | 1<<p.length
	if tokens&start != 0 && tokens&(p.kept+start) != 0 { // it is counted in the full form too
		return max(0, float64(p.shortForm.Count)-float64(p.fullForm.Count))
	}
	return float64(p.shortForm.Count)
}

func (t tag) isNominal() bool {
	return t >= tagUnknown && t <= tagProper || t == tagVerbalNoun || t == tagIdiom
}

func isTooSparse(p *proposal) bool {
	skipped, length := p.cuts[keptNone], int(p.shortForm.Length)
	if p.fullForm.Count < 2 { // found by following this or another short form
		return skipped > length-1 || p.skippedFront+p.skippedEnd > 0
	}
	return skipped > length || p.skippedFront > 2 || p.skippedEnd > 3
}

// splitsAlphanums refuses to keep only a part of a number or of a Latin word.
func splitsAlphanums(p *proposal) bool {
	if !strings.ContainsFunc(p.shortForm.Text, isAlphanumeric) {
		return false
	}
	var inside uint32 // characters that continue a number or a Latin word
	i, previous := 0, false
	for _, r := range p.fullForm.Text {
		inside |= count(previous && isAlphanumeric(r)) << i
		i, previous = i+1, isAlphanumeric(r)
	}
	return bits.OnesCount32((p.kept^p.kept<<1)&inside) > 0
}

// meetingsNeeded returns how many articles must use both forms. A close alignment of forms
// that are not rare needs none.
func (p *proposal) meetingsNeeded() uint32 {
	skipped, short, full := p.cuts[keptNone], p.shortForm, p.fullForm
	switch {
	case p.consecutive() && p.cuts[keptWhole]+skipped == p.words:
		return 2
	case p.consecutive() || p.cuts[keptWhole]+skipped == p.words:
		return 1
	case short.Docs < 2 || full.Docs < 2 || full.Docs < 3 && full.tokenCount() > 2:
		return 1
	case skipped == 0 || short.Length > 2 && skipped <= 2 && p.skippedEnd == 0:
		return 0
	}
	return 1
}

// RuleAgainst returns the name of a rule that two folded forms break whatever the corpus, or "".
func RuleAgainst(short, full string) string {
	length, fullLength := utf8.RuneCountInString(short), utf8.RuneCountInString(full)
	switch {
	case !isSubsequence(short, full) || short == full:
		return "not-subsequence"
	case length < 2 || length > maxShortLength || fullLength > maxFullLength:
		return "length"
	case strings.Contains(full, short) && fullLength == length+1:
		return "one-shorter"
	case strings.HasSuffix(full, short) && length < 3:
		return "shared-head"
	}
	return ""
}
