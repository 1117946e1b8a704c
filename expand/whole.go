package expand

import (
	"regexp"
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/suoxie/suoxie/internal/han"
	"github.com/suoxie/suoxie/miner"
)

// keepsWhole reports whether the abbreviation at token i is part of something that a change would
// break: an address, a title or a longer name.
func (p *passage) keepsWhole(i int, a *abbreviation) bool {
	inside := func(name string) bool {
		head, tail, ok := strings.Cut(name, a.key)
		return ok && strings.HasSuffix(p.before(i), head) && strings.HasPrefix(p.after(i+1), tail)
	}
	// 《环保法》 is a title's own abbreviation.
	isTitle := func(candidate *pair) bool {
		return candidate.Kind == miner.Name && p.overlap(p.titles(), i, i+1) == stretch{p.offsets[i] - len("《"), p.offsets[i+1] + len("》")}
	}
	return p.inAddress(i, i+1) || p.inTitle(i, i+1) && !slices.ContainsFunc(a.pairs, isTitle) ||
		slices.ContainsFunc(a.longerNames, inside) ||
		slices.ContainsFunc(a.pairs, func(candidate *pair) bool { return inside(candidate.Full.Key) }) // 清华 in 清华大学
}

// A stretch is a range of bytes.
type stretch struct{ start, end int }

// overlap returns the first of the ordered stretches that tokens[from:to] reaches into, or else an empty one.
func (p *passage) overlap(stretches []stretch, from, to int) stretch {
	i := sort.Search(len(stretches), func(i int) bool { return stretches[i].end > p.offsets[from] })
	if i < len(stretches) && stretches[i].start < p.offsets[to] {
		return stretches[i]
	}
	return stretch{}
}

func (p *passage) inTitle(from, to int) bool { return p.overlap(p.titles(), from, to).end > 0 }

var title = regexp.MustCompile(`《[^《》\n。]*(?:《[^《》\n。]*》[^《》\n。]*)*》`)

func findTitles(text string) []stretch { return appendMatches(nil, title, text, 0) }

func appendMatches(stretches []stretch, pattern *regexp.Regexp, text string, offset int) []stretch {
	for _, at := range pattern.FindAllStringIndex(text, -1) {
		stretches = append(stretches, stretch{offset + at[0], offset + at[1]})
	}
	return stretches
}

// inAddress reports whether tokens[from:to] is in a web or mail address, a path or a file name,
// starts an account's name (@北大), or is Latin text in a code such as GDP-2.
func (p *passage) inAddress(from, to int) bool {
	const marks = "./\\_-@=&?#:+%"
	if isAlphanumeric(p.tokens[from].Text) {
		before, after := p.before(from), p.after(to)
		left, right := strings.TrimRight(before, marks), strings.TrimLeft(after, marks)
		if len(left) < len(before) && han.IsAlphanumeric(han.Last(left)) || len(right) < len(after) && han.IsAlphanumeric(han.First(right)) {
			return true
		}
	}
	return strings.HasSuffix(p.before(from), "@") || p.overlap(p.addresses(), from, to).end > 0
}

const (
	label = `[\p{Han}\w-]+`
	// hanLabel stops short of Latin letters, with which an address starts in running text.
	hanLabel = `\p{Han}[\p{Han}\d_-]*`
)

// address finds addresses in a run of text without spaces or Chinese punctuation.
// Chinese may follow a slash, so nothing but the end of the run ends a path.
var address = regexp.MustCompile(`(?i)` + strings.Join([]string{
	`(?:[a-z][a-z\d+.-]*://|www\.|mailto:).*`,
	`(?:[\w.+-]+|` + hanLabel + `)@` + label + `(?:\.` + label + `)+`,
	`(?:^|[(=:])(?:~|\.\.?)?[/\\]+` + label + `[/\\.].*|\b[a-z]:[/\\].*`,                           // a path from its root
	`(?:` + label + `[/\\])*(?:[a-z\d][\w-]*|` + hanLabel + `)(?:\.[a-z][a-z\d]+)+\b(?:[/?#:].*)?`, // a host or a file
}, "|"))

func findAddresses(text string) []stretch {
	var found []stretch
	for at := 0; ; {
		mark := strings.IndexAny(text[at:], "./\\@")
		if mark < 0 {
			return found
		}
		mark += at
		start, end := at, len(text)
		if i := strings.LastIndexFunc(text[at:mark], endsAddress); i >= 0 {
			_, size := utf8.DecodeRuneInString(text[at+i:])
			start = at + i + size
		}
		if i := strings.IndexFunc(text[mark:], endsAddress); i >= 0 {
			end = mark + i
		}
		// Most such runs hold only a decimal point.
		if run := text[start:end]; strings.ContainsFunc(run, han.IsLatin) || strings.ContainsAny(run, "/\\@") {
			found = appendMatches(found, address, run, start)
		}
		at = end
	}
}

func endsAddress(r rune) bool {
	if r < utf8.RuneSelf {
		return r <= ' ' || r == '"' || r == '\'' || r == '<' || r == '>'
	}
	return !han.Is(r) && (unicode.IsSpace(r) || unicode.IsPunct(r) && r != '·')
}

// isAlphanumeric reports whether s is a run of Latin letters and digits.
func isAlphanumeric(s string) bool {
	return s != "" && !strings.ContainsFunc(s, func(r rune) bool { return !han.IsAlphanumeric(r) })
}
