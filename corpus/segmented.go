package corpus

import (
	"regexp"
	"slices"
	"strings"

	"github.com/suoxie/suoxie/internal/han"
)

// A wordLayout is how text that is already cut into words is written. The zero value is running text.
type wordLayout struct {
	separator string
	tagged    bool
}

// findLayout looks for Chinese words that stand apart, and whose punctuation does too,
// which tells them from a list of names. After such a text, a few words are enough for the next.
func findLayout(text string, last wordLayout) wordLayout {
	text = text[:min(len(text), 2048)]
	for _, separator := range []string{" ", "\t", "\u3000", "\u00A0", "|", "/"} {
		if strings.Count(text, separator)*40 < len(text) && separator != last.separator {
			continue
		}
		var fields, tagged, words, letters, singles, apart, attached int
		for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return r <= ' ' || r == han.First(separator) }) {
			word, hasTag := cutTag(field)
			fields, tagged = fields+1, tagged+count(hasTag)
			length, marked := han.Length(word), strings.ContainsAny(word, "，。、；！？")
			if !han.In(word) {
				apart += count(marked)
				continue
			}
			words, letters, singles, attached = words+1, letters+length, singles+count(length == 1), attached+count(marked)
		}
		layout := wordLayout{separator, tagged*5 >= fields*4 && words > 0}
		switch {
		case layout.tagged && (words >= 3 || layout == last):
			return layout
		case words == 0, letters > 3*words+4, attached*4 > apart:
		case layout == last, words >= 4 && apart > 0, words >= 10 && singles*6 >= words:
			return layout
		}
	}
	return wordLayout{}
}

// joinVertical gives the running text of a file with a word or a character on each line, perhaps
// before its tags, and an empty line after each sentence. Its punctuation has lines too, unlike a list's.
func joinVertical(text string) string {
	sample := text[:min(len(text), 2048)]
	if strings.Count(sample, "\n") < max(5, len(sample)/40) {
		return text
	}
	var lines, marks, long int
	for line := range strings.Lines(sample) {
		if fields := strings.Fields(line); len(fields) > 0 {
			word, _ := cutTag(fields[0])
			marked := strings.ContainsAny(word, "，。、；！？")
			lines, marks = lines+1, marks+count(marked && han.Length(word) == 1)
			long += count(len(onlyHan(word)) >= phraseBytes || marked && han.In(word) || slices.ContainsFunc(fields[1:], han.In))
		}
	}
	if marks == 0 || marks*50 < lines || long*20 > lines {
		return text
	}
	var b strings.Builder
	last := ""
	for line := range strings.Lines(text) {
		word := "\n"
		if fields := strings.Fields(line); len(fields) > 0 {
			word, _ = cutTag(fields[0])
		}
		if len(last)+len(word) > 2 && han.IsLatin(han.Last(last)) && han.IsLatin(han.First(word)) {
			b.WriteByte(' ')
		}
		b.WriteString(word)
		last = word
	}
	return b.String()
}

// cutTag takes the part of speech from a word as in 北京/ns, 北京_NR, 北京#NR and 北京(Nc),
// and the brackets from the words of a name as in [中央/n 电台/n]nt.
func cutTag(field string) (word string, tagged bool) {
	inTag := func(r rune) bool { return han.IsAlphanumeric(r) || r == '-' }
	word = strings.TrimRightFunc(field, inTag)
	switch {
	case strings.HasSuffix(field, ")") && strings.LastIndexByte(field, '(') > 0:
		word = field[:strings.LastIndexByte(field, '(')]
		if tag := field[len(word)+1:]; !han.IsLatin(han.First(tag)) || len(tag) != han.Length(tag) {
			return field, false
		}
		return word, true
	case len(word) > 2 && (strings.HasSuffix(word, "]") || strings.HasSuffix(word, "]/")) && han.IsAlphanumeric(han.Last(strings.TrimRight(word, "]/"))):
		field = strings.TrimRight(word, "]/")
		word = strings.TrimRightFunc(field, inTag)
	}
	if word == "" || !strings.ContainsRune("/_#", han.Last(word)) || len(word) < len(field) && !han.IsLatin(rune(field[len(word)])) {
		return field, false
	}
	if word = word[:len(word)-1]; len(word) > 1 {
		word = strings.TrimPrefix(word, "[")
	}
	return word, true
}

var (
	// lineID is how the People's Daily corpus numbers a paragraph.
	lineID = regexp.MustCompile(`^\d{8}-\d\d-\d{3}-\d{3}\b\S*`)
	// endTag is real markup, as the tagged word </w is not.
	endTag = regexp.MustCompile(`</[A-Za-z]+>`)
)

// join gives the running text. A space stays between Latin words, and where it was a word itself.
func (l wordLayout) join(text string) string {
	if l.separator == "" {
		return text
	}
	if l.tagged && strings.Contains(text, "</") && endTag.MatchString(text) {
		text = stripMarkup(text)
	}
	// Some programs write two spaces after every word.
	usualGap := 1 + count(strings.Count(text, l.separator+l.separator)*2*10 >= strings.Count(text, l.separator)*9)
	var b strings.Builder
	for line := range strings.SplitSeq(text, "\n") {
		line = strings.Trim(line[len(lineID.FindString(line[:min(len(line), 40)])):], " \r"+l.separator)
		last, gap := "", 0
		for word := range strings.SplitSeq(line, l.separator) {
			if gap++; word == "" {
				continue
			}
			if l.tagged {
				word, _ = cutTag(strings.Trim(word, " "))
			}
			before, after := han.Last(last), han.First(word)
			if gap > 2*usualGap {
				b.WriteString(strings.Repeat(" ", gap/usualGap/2))
			} else if word == "" || han.IsLatin(before) && han.IsLatin(after) || han.IsDigit(before) && han.IsDigit(after) {
				b.WriteByte(' ')
			}
			b.WriteString(word)
			last, gap = word, 0
		}
		b.WriteByte('\n')
	}
	return b.String()
}
