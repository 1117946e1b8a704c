package polish

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/suoxie/suoxie/polish/internal/inflect"
	"github.com/suoxie/suoxie/polish/nkjp"
)

// A token is a word, a number or a mark. Once abbreviations are matched, it
// may be a whole abbreviation with its full stop.
type token struct {
	text       string // without that full stop
	start, end int    // with it
	dotted     bool
	senses     []*sense // that the spelling allows
	word       *inflect.Word
	// A currency that was moved past this many tokens is written at byte from.
	moved, from int

	sense       *sense // the one chosen, if any
	probability float64
	tag         nkjp.Tag // once its form is chosen
	endsHere    bool     // the full stop also ends the sentence
}

var (
	// A number keeps its groups, fraction and range: "10 000", "2,5", "10-18".
	number = regexp.MustCompile(`^(\d{1,3}(\pZ\d{3})+\b|\d+)([-–.,:/x×](\d{1,3}(\pZ\d{3})+\b|\d+))*`)
	// HTML's hard space, and a terminal's colour codes, which end in "0m".
	invisible = regexp.MustCompile(`^(&nbsp;|\x1b\[[\d;]{0,40}[a-zA-Z])`)
	// Addresses, paths, markup and identifiers hold no abbreviations.
	opaque = regexp.MustCompile(`://|^\W*www\.|\w@\w|\w_\w|\w=|\\\w|^[~.]*/\w+/|^[#@]\w`)
)

func tokenize(text string) []token {
	var tokens []token
	for at, chunkEnd := 0, 0; at < len(text); {
		r, size := utf8.DecodeRuneInString(text[at:])
		if isSpace(r) {
			at += size
			continue
		}
		if r == '&' || r == '\x1b' {
			if skipped := len(invisible.FindString(text[at:])); skipped > 0 {
				at += skipped
				continue
			}
		}
		whole := false // also for a run without spaces that a window may have cut
		if at >= chunkEnd {
			chunkEnd = at + spanOf(text[at:], func(r rune) bool { return !isSpace(r) })
			chunk := text[at:chunkEnd]
			whole = len(chunk) >= margin || strings.ContainsAny(chunk, `/@_=\#w`) && strings.ContainsAny(chunk, `/@_=\#.`) && opaque.MatchString(chunk)
		}
		switch {
		case whole:
			size = chunkEnd - at
		case isDigit(r):
			size = len(number.FindString(text[at:]))
		case unicode.IsLetter(r):
			size = spanOf(text[at:], inWord)
		}
		tokens = append(tokens, token{text: text[at : at+size], start: at, end: at + size})
		at += size
	}
	return tokens
}

// spanOf returns the length of the prefix whose runes all pass a test.
func spanOf(text string, test func(rune) bool) int {
	return len(text) - len(strings.TrimLeftFunc(text, test))
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func isSpace(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b' }

func inWord(r rune) bool {
	const softHyphen = '\u00ad'
	return unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r) || r == softHyphen
}
