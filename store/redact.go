package store

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/suoxie/suoxie/miner"
)

// personal matches narrowed text. Its first group is context, which stays.
var personal = regexp.MustCompile(`()[\w.%+-]+@[\w.-]*|` + // e-mail, also where a sentence's margin cut it
	`(?:(^|[^\d.])(?:` +
	`\d{17}[\dXx]|[A-Z][12]\d{8}|` + // identity cards
	`\(?(?:\+|00)\d{2,3}\)?[ -]?\d[\d -]{5,12}\d|` + // with a country code
	`(?:86-?)?1[3-9]\d[ -]?\d{4}[ -]?\d{4}|` + // mainland mobiles
	`\(?0\d{1,3}\)?[ -]?\d{3,4}[ -]?\d{3,4}|` + // Taiwan's mobiles, and numbers with an area code
	`(?:[3-9]\d|2[1-9])\d\d \d{4}` + // Hong Kong's
	`)\b|` +
	`((?i:电话|電話|手机号|手機號|致电|致電|热线|熱線|传真|傳真|微信|联系|聯繫|聯絡|QQ|tel|whatsapp)\D{0,4})\d[\d -]{5,}\d)` +
	`(?:[、､,/; ]+\d[\d-]{5,}\d)*`) // further numbers

const mask = "***"

// Redact masks the telephone numbers, identity numbers and e-mail addresses around an example's form.
// [Save] does so to every example, since lists are shared.
func Redact(e miner.Example) miner.Example {
	if e.Start < 0 || e.Start > e.End || e.End > len(e.Sentence) {
		return e
	}
	before, form := redact(e.Sentence[:e.Start]), e.Sentence[e.Start:e.End]
	e.Sentence, e.Start, e.End = before+form+redact(e.Sentence[e.End:]), len(before), len(before)+len(form)
	return e
}

func redact(text string) string {
	const shortestNumber = 7
	digits := 0
	for _, r := range text {
		if r >= '0' && r <= '9' || r >= '０' && r <= '９' {
			digits++
		}
	}
	if digits < shortestNumber && !strings.Contains(text, "@") && !strings.Contains(text, "＠") {
		return text
	}
	original := []rune(text)
	narrow := strings.Map(narrowed, text)
	place := func(offset int) int { return len([]rune(narrow[:offset])) }
	var out strings.Builder
	copied := 0
	for _, m := range personal.FindAllStringSubmatchIndex(narrow, -1) {
		out.WriteString(string(original[copied:place(max(m[3], m[5], m[7]))]) + mask)
		copied = place(m[1])
	}
	return out.String() + string(original[copied:])
}

func narrowed(r rune) rune {
	if unicode.Is(unicode.Pd, r) {
		return '-'
	}
	if p := width.LookupRune(r); p.Kind() == width.EastAsianFullwidth && p.Narrow() != 0 {
		return p.Narrow()
	}
	return r
}
