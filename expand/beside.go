package expand

import (
	"regexp"
	"slices"
	"strings"

	"github.com/suoxie/suoxie/internal/han"
)

var quotes = han.OpeningQuotes + han.ClosingQuotes + " \t　"

const (
	// links are the other marks that can stand between the two forms of a definition.
	links  = "：:=＝—－-/／"
	commas = "，,"
	// naming announces an abbreviation, and cue either form.
	naming = `(?:(?:` + han.Hereafter + `|英文)?` + han.Called + `|` + han.Hereafter + `称)` + han.Copula
	cue    = `(?:` + naming + `|(?:` + han.AlsoCalled + `|` + han.InFull + `)` + han.Copula + `)`
	// cueBytes is more than the longest cue takes.
	cueBytes = 8 * len("字")
)

var (
	namingLast, namingFirst = regexp.MustCompile(naming + `$`), regexp.MustCompile(`^` + naming)
	cueLast, cueFirst       = regexp.MustCompile(cue + `$`), regexp.MustCompile(`^` + cue)

	foreignNameBefore = regexp.MustCompile(`([（(])\s*` + han.ForeignName + `[，,；;]\s*$`)
	foreignNameAfter  = regexp.MustCompile(`^\s*[，,；;]\s*` + han.ForeignName + `([）)])`)
	foreignNameFirst  = regexp.MustCompile(`^\s*([（(])\s*` + han.ForeignName + `[，,；;]\s*`)
)

// around returns the text on either side of tokens[from:to], as far as a definition can
// reach, without a foreign name that stands between the two forms.
func (p *passage) around(from, to int) (before, after string) {
	const reach = 300
	before, after = last(p.before(from), reach), p.after(to)
	after = after[:min(len(after), reach)]
	if strings.ContainsAny(before, "（(") {
		after = foreignNameAfter.ReplaceAllString(after, "$1")
		if strings.ContainsRune(commas+"；;", han.Last(strings.TrimSpace(before))) {
			before = foreignNameBefore.ReplaceAllString(before, "$1")
		}
	}
	return before, foreignNameFirst.ReplaceAllString(after, "$1")
}

func last(s string, bytes int) string { return s[max(0, len(s)-bytes):] }

// explained reports whether the text already says what the abbreviation at
// token i stands for, right there, so that a full form would be said twice.
func (p *passage) explained(i int, a *abbreviation) bool {
	before, after := p.around(i, i+1)
	if namingLast.MatchString(last(strings.TrimRight(before, quotes+links), cueBytes)) || isBracketed(before, after) {
		return true
	}
	left, right := trimLinkRight(before), trimLinkLeft(after)
	return slices.ContainsFunc(a.pairs, func(candidate *pair) bool {
		return strings.HasSuffix(left, candidate.Full.Key) || strings.HasPrefix(right, candidate.Full.Key)
	})
}

// defines reports whether a full form stands beside an abbreviation of it.
func (p *passage) defines(f fullForm) bool {
	before, after := p.around(f.from, f.to)
	left, right := trimLinkRight(before), trimLinkLeft(after)
	return namingFirst.MatchString(strings.TrimLeft(after, han.OpeningBrackets+quotes+links+commas)) ||
		slices.ContainsFunc(f.pairs, func(candidate *pair) bool {
			return strings.HasSuffix(left, candidate.Short.Key) || strings.HasPrefix(right, candidate.Short.Key)
		})
}

// isBracketed reports whether a word stands alone in brackets, as it does after its full form.
func isBracketed(before, after string) bool {
	return strings.ContainsRune("（(", han.Last(strings.TrimRight(before, quotes))) &&
		strings.ContainsRune("）)", han.First(strings.TrimLeft(after, quotes)))
}

// trimLinkLeft removes from the start of s what can link the two forms of a
// definition. A comma does so only before a word such as 简称 or 即.
func trimLinkLeft(s string) string {
	s = strings.TrimLeft(s, han.OpeningBrackets+quotes+links)
	rest := strings.TrimLeft(s, commas+" ")
	if word := cueFirst.FindString(rest); word != "" {
		return strings.TrimLeft(rest[len(word):], quotes+links)
	}
	return s
}

// trimLinkRight is trimLinkLeft for the end of s.
func trimLinkRight(s string) string {
	s = strings.TrimRight(s, han.OpeningBrackets+quotes+links)
	if word := cueLast.FindString(last(s, cueBytes)); word != "" {
		return strings.TrimRight(s[:len(s)-len(word)], commas+han.OpeningBrackets+quotes)
	}
	return s
}
