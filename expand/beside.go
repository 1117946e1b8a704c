package expand

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	openers = "（(［[【〔"
	quotes  = "“”‘’「」『』《》〈〉\"' \t　"
	// links are the other marks that can stand between the two forms of a definition.
	links = "：:=＝—－-/／"
)

// namingWords introduce an abbreviation, and glossWords a full form. A word comes before its own parts.
var (
	namingWords = []string{"以下简称", "英文简称", "下文简称", "下简称", "以下称", "简称", "下称", "缩写", "俗称", "又称", "通称", "略称"}
	glossWords  = []string{"的全称", "全称", "全名", "也就是", "即"}
)

// A foreign name may share the brackets of a definition: 国际货币基金组织（International Monetary Fund，IMF）.
const foreignName = `(?:英文名?称?[:：]?)?\p{Latin}[\p{Latin}\d .,'’&-]*`

var (
	foreignNameBefore = regexp.MustCompile(`([（(])\s*` + foreignName + `[，,；;]\s*$`)
	foreignNameAfter  = regexp.MustCompile(`^\s*[，,；;]\s*` + foreignName + `([）)])`)
	foreignNameFirst  = regexp.MustCompile(`^\s*([（(])\s*` + foreignName + `[，,；;]\s*`)
)

// around returns the text on either side of tokens[from:to], as far as a definition can
// reach, without a foreign name that stands between the two forms.
func (p *passage) around(from, to int) (before, after string) {
	const reach = 300
	before, after = p.before(from), p.after(to)
	before, after = before[max(0, len(before)-reach):], after[:min(len(after), reach)]
	if strings.ContainsAny(before, "（(") {
		before, after = foreignNameBefore.ReplaceAllString(before, "$1"), foreignNameAfter.ReplaceAllString(after, "$1")
	}
	return before, foreignNameFirst.ReplaceAllString(after, "$1")
}

// explained reports whether the text already says what the abbreviation at
// token i stands for, right there, so that a full form would be said twice.
func (p *passage) explained(i int, a *abbreviation) bool {
	before, after := p.around(i, i+1)
	if isNamed(before) || isBracketed(before, after) {
		return true
	}
	left, right := trimLinkRight(before), trimLinkLeft(after)
	for _, m := range a.meanings {
		for _, candidate := range m.pairs {
			full := candidate.Full.Key
			if strings.HasSuffix(left, full) || strings.HasPrefix(right, full) {
				return true
			}
			// 清华 in 清华大学 is no abbreviation.
			if head, tail, ok := strings.Cut(full, a.key); ok && strings.HasSuffix(before, head) && strings.HasPrefix(after, tail) {
				return true
			}
		}
	}
	return false
}

// defines reports whether a full form stands beside an abbreviation of it.
func (p *passage) defines(f fullForm) bool {
	before, after := p.around(f.from, f.to)
	left, right := trimLinkRight(before), trimLinkLeft(after)
	return isNamed(after[:len(after)-len(right)]) || slices.ContainsFunc(f.pairs, func(candidate *pair) bool {
		return strings.HasSuffix(left, candidate.Short.Key) || strings.HasPrefix(right, candidate.Short.Key)
	})
}

// isNamed reports whether before ends by announcing an abbreviation: 以下简称“.
func isNamed(before string) bool {
	before = strings.TrimRight(before, quotes+links)
	before = strings.TrimSuffix(before, "为")
	return slices.ContainsFunc(namingWords, func(word string) bool { return strings.HasSuffix(before, word) })
}

// isBracketed reports whether a word stands alone in brackets, as it does after its full form.
func isBracketed(before, after string) bool {
	opener, _ := utf8.DecodeLastRuneInString(strings.TrimRight(before, quotes))
	closer, _ := utf8.DecodeRuneInString(strings.TrimLeft(after, quotes))
	return strings.ContainsRune("（(", opener) && strings.ContainsRune("）)", closer)
}

// trimLinkLeft removes from the start of s what can link the two forms of a
// definition. A comma does so only before a word such as 简称 or 即.
func trimLinkLeft(s string) string {
	s = strings.TrimLeft(s, openers+quotes+links)
	for _, word := range slices.Concat(namingWords, glossWords) {
		if rest, ok := strings.CutPrefix(strings.TrimLeft(s, "，, "), word); ok {
			return strings.TrimLeft(strings.TrimPrefix(strings.TrimPrefix(rest, "为"), "是"), quotes+links)
		}
	}
	return s
}

// trimLinkRight is trimLinkLeft for the end of s.
func trimLinkRight(s string) string {
	s = strings.TrimRight(s, openers+quotes+links)
	for _, word := range slices.Concat(namingWords, glossWords) {
		if rest, ok := strings.CutSuffix(strings.TrimSuffix(strings.TrimSuffix(s, "为"), "是"), word); ok {
			return strings.TrimRight(rest, "，,"+openers+quotes)
		}
	}
	return s
}
