package corpus

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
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

// findMargin looks for a width that most unfinished lines reach and hardly any
// line passes. Headlines, lists and verse have none, or have no sentences.
func findMargin(text string) margin {
	const longest, sample = 600, 2000 // bytes in a wrapped line; lines
	var lines, open, following []string
	long, spaced := 0, 0
	wasOpen, blank := false, false
	for line := range strings.Lines(text) {
		trimmed := strings.TrimSpace(line)
		if trimmed == "" {
			blank = true
			continue
		}
		if wasOpen {
			open, following = append(open, lines[len(lines)-1]), append(following, line)
			spaced += count(blank)
		}
		long += count(len(trimmed) > longest)
		wasOpen, blank = !endsSentence(trimmed), false
		if lines = append(lines, trimmed); len(lines) == sample {
			break
		}
	}
	if len(open)*4 < len(lines) || long*10 > len(lines) || !strings.ContainsAny(text, "。！？") {
		return margin{}
	}
	// Some programs count characters, others columns.
	var best margin
	most := 0
	for _, measure := range []func(string) int{utf8.RuneCountInString, columns} {
		m := margin{measure: measure}
		if reached := m.fit(lines, open); reached > most {
			best, most = m, reached
		}
	}
	if most == 0 {
		return margin{}
	}
	best.indent = medianOf(following, indent)
	best.spaced = len(open) > 3 && spaced*10 >= len(open)*9
	return best
}

// fit sets the width from the unfinished lines, and returns how many reach
// it, or 0 if the text is not wrapped there.
func (m *margin) fit(lines, open []string) int {
	m.width = medianOf(open, m.measure)
	reached, prose, beyond := 0, 0, 0
	for _, line := range open {
		if m.reaches(line) {
			reached++
			prose += count(strings.ContainsAny(line, "，。；"))
		}
	}
	for _, line := range lines {
		beyond += count(m.measure(line) > m.width+m.slack())
	}
	narrowest := m.measure(strings.Repeat("字", 10))
	if reached < 3 {
		narrowest *= 2 // A line or two might be headlines.
	}
	if m.width < narrowest || reached*2 < len(open) || prose*3 < reached || beyond*10 > len(lines) {
		return 0
	}
	return reached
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
	last, _ := utf8.DecodeLastRuneInString(trimmed)
	first, _ := utf8.DecodeRuneInString(strings.TrimSpace(next))
	atWord := m.measure(trimmed) < m.width || strings.HasSuffix(line, " \n")
	switch {
	case strings.ContainsRune("。！？!?", last) && !strings.ContainsRune(closers, first):
		return "\n" // Perhaps a paragraph's end, and no word is split.
	case atWord && unicode.Is(unicode.Latin, last) && unicode.Is(unicode.Latin, first):
		return " "
	}
	return ""
}

func endsSentence(line string) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(line, closers))
	return strings.ContainsRune("。！？!?…", last)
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

func medianOf(lines []string, measure func(string) int) int {
	if len(lines) == 0 {
		return 0
	}
	values := make([]int, len(lines))
	for i, line := range lines {
		values[i] = measure(line)
	}
	slices.Sort(values)
	return values[len(values)/2]
}

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}
