package corpus

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/suoxie/suoxie/internal/han"
)

const closers = "”’」』）)】》\"'"

// unwrap trims the lines of text, drops the empty ones, and joins those that
// an editor or a teletype broke at a fixed width.
func unwrap(text string) string {
	margin := findMargin(text)
	var b strings.Builder
	b.Grow(len(text))
	var last string
	blank := false
	for line := range strings.Lines(text) {
		trimmed := strings.TrimSpace(line)
		if trimmed == "" {
			blank = true
			continue
		}
		if last != "" {
			b.WriteString(margin.between(last, line, blank))
		}
		b.WriteString(trimmed)
		last, blank = line, false
	}
	return b.String()
}

// A margin is the width at which a text is wrapped, or zero if it is not.
type margin struct {
	width   int
	measure func(string) int
	// indent is that of the lines inside a paragraph.
	indent int
	// spaced is set if an empty line follows every line.
	spaced bool
}

// findMargin looks for a width at which lines stop in mid-sentence and which
// hardly any line passes. Headlines, lists and verse have none, or no prose.
func findMargin(text string) margin {
	const longest, sample = 600, 2000 // bytes in a wrapped line; lines
	var lines []string
	var breaks []lineBreak
	blank, long := false, 0
	for line := range strings.Lines(text) {
		trimmed := strings.TrimSpace(line)
		if trimmed == "" {
			blank = true
			continue
		}
		if n := len(lines); n > 0 && endsInWord(lines[n-1]) {
			breaks = append(breaks, lineBreak{lines[n-1], line, blank})
		}
		blank, long = false, long+count(len(trimmed) > longest)
		if lines = append(lines, trimmed); len(lines) == sample {
			break
		}
	}
	if len(breaks) == 0 || long*20 > len(lines) || !strings.ContainsAny(text, "。！？") {
		return margin{}
	}
	// Some programs count characters, others columns.
	var best margin
	var most []lineBreak
	for _, measure := range []func(string) int{utf8.RuneCountInString, columns} {
		m := margin{measure: measure}
		if full := m.fit(lines, breaks); len(full) > len(most) {
			best, most = m, full
		}
	}
	if len(most) == 0 {
		return margin{}
	}
	indents, spaced := make([]int, len(most)), 0
	for i, b := range most {
		indents[i], spaced = indent(b.next), spaced+count(b.blank)
	}
	slices.Sort(indents)
	best.indent, best.spaced = indents[len(indents)/2], len(most) > 3 && spaced*10 >= len(most)*9
	return best
}

// A lineBreak follows a line that ends in mid-sentence.
type lineBreak struct {
	line, next string
	blank      bool
}

// fit sets the width, and returns the breaks that fall at it, or none if the
// text is not wrapped there.
func (m *margin) fit(lines []string, breaks []lineBreak) (full []lineBreak) {
	widths := make([]int, len(breaks))
	for i, b := range breaks {
		widths[i] = m.measure(b.line)
	}
	m.width = slices.Sorted(slices.Values(widths))[len(widths)-1-len(widths)/20]
	char, prose := m.measure("字"), 0
	for i, b := range breaks {
		if m.width-2*char <= widths[i] && widths[i] <= m.width {
			full = append(full, b)
			prose += count(strings.ContainsAny(b.line, "，。；"))
		}
	}
	wide := m.width >= 10*char
	if len(full) < 3 { // A line or two might be headlines or captions.
		wide = 20*char <= m.width && m.width <= 80*char && len(full)*4 >= len(lines)
	}
	if !wide || len(full)*5 < len(breaks) || prose*3 < len(full) {
		return nil
	}
	beyond := 0
	for _, line := range lines {
		if beyond += count(m.measure(line) > m.width+m.slack()); beyond*20 > len(lines) {
			return nil
		}
	}
	return full
}

// slack allows for an indent and for punctuation that may not start a line.
func (m margin) slack() int { return max(m.measure("字字"), m.width/10) }

func (m margin) reaches(line string) bool {
	return m.width > 0 && max(m.measure(line)-m.width, m.width-m.measure(line)) <= m.slack()
}

// between returns what stands between two lines in the unwrapped text.
func (m margin) between(line, next string, blank bool) string {
	if m.width == 0 {
		return "\n"
	}
	trimmed := strings.TrimSpace(line)
	if !m.reaches(trimmed) || blank && !m.spaced || indent(next) > m.indent+1 {
		return "\n"
	}
	last := han.Last(trimmed)
	first := han.First(strings.TrimSpace(next))
	atWord := m.measure(trimmed) < m.width || strings.HasSuffix(line, " \n")
	switch {
	case strings.ContainsRune("。！？!?", last) && !strings.ContainsRune(closers, first):
		return "\n" // Perhaps a paragraph's end, and no word is split.
	case atWord && unicode.Is(unicode.Latin, last) && unicode.Is(unicode.Latin, first):
		return " "
	}
	return ""
}

func endsInWord(line string) bool {
	last := han.Last(line)
	return unicode.IsLetter(last) || unicode.IsDigit(last)
}

// columns measures s as a Chinese terminal does: all but ASCII is wide.
func columns(s string) (n int) {
	for _, r := range s {
		n += 1 + count(r >= utf8.RuneSelf)
	}
	return n
}

func indent(line string) int {
	return columns(line[:len(line)-len(strings.TrimLeftFunc(line, unicode.IsSpace))])
}

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}
