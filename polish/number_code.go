package polish

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/suoxie/suoxie/polish/internal/inflect"
)

var (
	// Words that announce a number which is read digit by digit.
	codeLabels = strings.Fields(`tel telefon telefonu telefonem kom faks faksu fax infolinia infolinię infolinii wew sms
		nip pesel regon krs isbn issn iban pin kod kodem kodu konto konta sygn`)
	postcode = regexp.MustCompile(`^\d\d-\d\d\d$`)
	// Seven digits or more in short groups, as telephone numbers have.
	grouped = regexp.MustCompile(`^\d{2,4}([-–\pZ]\d{1,4})*$`)
)

// isCode reports whether the digits at token i are, or are part of, a telephone
// number, a postcode or an identifier.
func (p passage) isCode(i int) bool {
	text := p[i].text
	switch {
	case strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) && r != 'x' }): // an address on the web
		return true
	case p.glued(i) && (p.word(i-1).Shape.IsWord() && p[i-1].sense == nil || p.is(i-1, "#_/") ||
		p.is(i-1, hyphens) && p.glued(i-1) && p.word(i-2).Shape.IsWord() && !p.isCandidate(i-2)): // "COVID-19"
		return true
	case p.glued(i+1) && (p.word(i+1).Shape.IsWord() && p[i+1].sense == nil && !p.hasLetter(i) || p.is(i+1, "_") || p.is(i+1, "/") && !p.isUnit(i+2)): // "5G"
		return true
	case p.isUnit(i + 1), yearFirst.MatchString(text), dayFirst.MatchString(text) && len(text) > 5:
		return false
	case postcode.MatchString(text) && (text[0] == '0' || p.isCapitalized(i+1)):
		return true
	}
	first, digits := p.digitRun(i)
	if digits >= 7 && (first != i || p.word(i+1).Shape.IsNumber() || p.is(first-1, "+") ||
		p.word(i).Shape != inflect.Range && !strings.HasSuffix(text, "000") && p.word(i+1).Noun&plural == 0) {
		return true
	}
	if p.is(first-1, ":.") || slices.Contains([]string{"nr", "numer", "numerem"}, p.word(first-1).Text) {
		first--
	}
	label, _, _ := strings.Cut(p.word(first-1).Text, ".")
	return slices.Contains(codeLabels, label) && (p.isCandidate(first-1) || p.word(i+1).Noun&plural == 0) && p.word(i).Shape != inflect.Clock
}

// hasLetter reports whether number i is a house's or an article's, with a letter: "Długa 5a".
func (p passage) hasLetter(i int) bool {
	return len(p[i+1].text) == 1 && (p.isCandidate(i-1) || p.isHouseNumber(i) && p.word(i+1).Shape == inflect.Lower)
}

// digitRun returns the start of the groups of digits around token i, as in
// "(12) 307 06 55", and the number of their digits.
func (p passage) digitRun(i int) (first, digits int) {
	isGroup := func(j int) bool {
		isYear := p.word(j).Shape == inflect.Year && (p.leadingNumber(j-1) < 0 || p.leadingNumber(j+1) < 0 || len(p[j-1].text) != 4)
		return j >= 0 && j < len(p) && isDigit(rune(p[j].text[0])) && !isYear && len(p[j].text) > 1 &&
			(grouped.MatchString(p[j].text) || spanOf(p[j].text, isDigit) == len(p[j].text))
	}
	if first = i; !isGroup(i) {
		return i, 0
	}
	for first > i-inflect.Reach && (isGroup(first-1) || p.is(first-1, ")") && isGroup(first-2)) {
		first--
	}
	for j := first; j < i+inflect.Reach && (isGroup(j) || p.is(j, ")") && isGroup(j+1)); j++ {
		for _, r := range p[j].text {
			if isDigit(r) {
				digits++
			}
		}
	}
	if p.is(first-1, "(") {
		first--
		if digits < 7 {
			first = i
		}
	}
	return first, digits
}
