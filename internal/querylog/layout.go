package querylog

import (
	"encoding/csv"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/suoxie/suoxie/internal/han"
	"github.com/suoxie/suoxie/store"
)

const (
	sampleLines = 200
	// mostHeadings is how many lines of title and header may stand above the counts.
	mostHeadings = 5
	separators   = "\t,;|，"
)

// A layout says where a line has its term and its count. The zero layout is a bare term.
type layout struct {
	// separator is a space for a count at either end of the line, as `uniq -c` writes it.
	separator   rune
	term, count int
}

// findLayout returns the first layout that most lines of the sample have, and the number of
// headings above them.
func findLayout(sample []line) (_ layout, headings int) {
	for _, separator := range separators + " " {
		for _, l := range layoutsWith(separator, sample) {
			fits := func(line line) bool {
				_, _, ok := l.parse(line.text)
				return ok
			}
			headings, fitting := slices.IndexFunc(sample, fits), 0
			for _, line := range sample {
				if fits(line) {
					fitting++
				}
			}
			body := len(sample) - headings
			enough := 2*fitting > body && headings <= min(mostHeadings, fitting+1)
			if separator == ' ' { // queries such as "iphone 15" end in a number too
				enough = enough && fitting > 1+headings && 10*fitting >= 9*body
			}
			if fitting > 0 && enough {
				return l, l.endOfHeader(sample[:headings])
			}
		}
	}
	return layout{}, 0
}

// endOfHeader counts the lines down to the first that names the column of counts. What follows
// that is a faulty row, and no heading.
func (l layout) endOfHeader(headings []line) int {
	for i, line := range headings {
		if fields := l.fields(line.text); l.separator != ' ' && len(fields) > max(l.term, l.count) && fields[l.term] != "" && fields[l.count] != "" {
			return i + 1
		}
	}
	return len(headings)
}

// layoutsWith takes the column with the most Chinese for the terms. Their counts are likelier
// after it than before it, where a number may be a rank.
func layoutsWith(separator rune, sample []line) (layouts []layout) {
	if separator == ' ' {
		return []layout{{' ', 1, 0}, {' ', 0, 1}}
	}
	words := []int{0}
	for _, line := range sample {
		for i, field := range (layout{separator: separator}).fields(line.text) {
			if i == len(words) {
				words = append(words, 0)
			}
			if han.In(field) {
				words[i] += 2
			} else if strings.ContainsFunc(field, unicode.IsLetter) {
				words[i]++
			}
		}
	}
	term := slices.Index(words, slices.Max(words))
	for count := term + 1; count < len(words); count++ {
		layouts = append(layouts, layout{separator, term, count})
	}
	for count := term - 1; count >= 0; count-- {
		layouts = append(layouts, layout{separator, term, count})
	}
	return layouts
}

func (l layout) parse(text string) (term string, times int, ok bool) {
	if l.separator == 0 {
		return text, 1, true
	}
	fields := l.fields(text)
	if len(fields) <= max(l.term, l.count) {
		return "", 0, false
	}
	times, ok = parseCount(fields[l.count])
	return fields[l.term], times, ok
}

func (l layout) fields(text string) []string {
	switch {
	case l.separator == ' ':
		text, index := strings.TrimSpace(text), strings.IndexFunc
		if l.count > 0 {
			index = strings.LastIndexFunc
		}
		if at := index(text, unicode.IsSpace); at >= 0 {
			return []string{text[:at], text[at:]}
		}
		return []string{text, ""} // the count of the empty query
	case strings.Contains(text, `"`):
		r := csv.NewReader(strings.NewReader(text))
		r.Comma = l.separator
		if fields, err := r.Read(); err == nil {
			return fields
		}
	}
	return strings.Split(text, string(l.separator))
}

// A count may have its thousands set apart, or decimals that are zero.
var countPattern = regexp.MustCompile(`^(\d{1,3}(?:[,.' \x{A0}\x{202F}]\d{3})+|\d{1,9})(?:[.,]0{1,2})?$`)

func parseCount(field string) (int, bool) {
	field = store.Key(field) // for full-width digits
	if n, err := strconv.ParseFloat(field, 64); err == nil && strings.ContainsAny(field, "eE") {
		return int(n), n >= 0 && n < 1e9
	}
	m := countPattern.FindStringSubmatch(field)
	if m == nil {
		return 0, false
	}
	n, err := strconv.Atoi(strings.Join(strings.FieldsFunc(m[1], func(r rune) bool { return !han.IsDigit(r) }), ""))
	return n, err == nil
}
