package polish

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/suoxie/suoxie/polish/internal/inflect"
)

// An amount is a number in digits.
type amount struct {
	whole    int64
	fraction string // the digits after the comma
}

var amountPattern = regexp.MustCompile(`^([1-9]\d{0,2}(?:[.\pZ]\d{3}){1,4}|0|[1-9]\d{0,14})(?:[,.](\d{1,12}))?$`)

func parseAmount(text string) (amount, bool) {
	m := amountPattern.FindStringSubmatch(text)
	if m == nil {
		return amount{}, false
	}
	var a amount
	if atoi(m[2]) > 0 {
		a.fraction = m[2]
	}
	for _, r := range m[1] {
		if isDigit(r) {
			a.whole = 10*a.whole + int64(r-'0')
		}
	}
	return a, true
}

// A span is a number, or the two ends of a range with the dash between them.
type span struct {
	ends []amount
	dash string
}

// cutRange splits "5-7" at its dash.
func cutRange(text string) (ends []string, dash string) {
	for _, dash := range []string{"-", "–"} {
		if from, to, ok := strings.Cut(text, dash); ok {
			return []string{from, to}, dash
		}
	}
	return []string{text}, ""
}

// span parses token i.
func (p passage) span(i int) (s span, ok bool) {
	if p.isRoman(i) {
		return span{ends: []amount{{whole: romanValue(p[i].text)}}}, true
	}
	ends, dash := cutRange(p[i].text)
	for _, end := range ends {
		if len(end) == 2 && p.isMonth(i+1) {
			end = strings.TrimPrefix(end, "0") // "05 maja"
		}
		a, ok := parseAmount(end)
		if !ok {
			return span{}, false
		}
		s.ends = append(s.ends, a)
	}
	s.dash = dash
	return s, true
}

func (s span) last() amount { return s.ends[len(s.ends)-1] }

// within reports whether both ends are whole numbers from low to high.
func (s span) within(low, high int64) bool {
	return s.ends != nil && !slices.ContainsFunc(s.ends, func(a amount) bool { return a.fraction != "" || a.whole < low || a.whole > high })
}

func (s span) spell(each func(amount) string) string {
	if len(s.ends) == 1 {
		return each(s.ends[0])
	}
	return each(s.ends[0]) + s.dash + each(s.ends[1])
}

// isRoman reports whether token i is a Roman numeral, and no initial or conjunction.
func (p passage) isRoman(i int) bool {
	if i < 0 || i >= len(p) || spanOf(p[i].text, func(r rune) bool { return r == 'I' || r == 'V' || r == 'X' }) != len(p[i].text) {
		return false
	}
	if len(p[i].text) > 1 {
		return p.word(i).Shape == inflect.Roman
	}
	return !p.isDot(i+1) && !p.amongCapitals(i) && (p[i].text != "I" || i > 0 && !p.is(i-1, ".!?:-–—…"+quotes) || p.isCandidate(i+1) && p[i+1].sense != nil && p[i+1].sense.kind == kindTime)
}

func romanValue(text string) (n int64) {
	values := map[byte]int64{'I': 1, 'V': 5, 'X': 10}
	for i := range len(text) {
		if value := values[text[i]]; i+1 < len(text) && value < values[text[i+1]] {
			n -= value
		} else {
			n += value
		}
	}
	return n
}

func atoi(digits string) int64 {
	n, _ := strconv.ParseInt(digits, 10, 64)
	return n
}
