package corpus

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/suoxie/suoxie/internal/han"
)

// clean gives the text that a reader sees, a paragraph on each line.
func (s *source) clean(text string) string {
	text = joinVertical(text)
	layout := findLayout(text, s.layout)
	if layout != (wordLayout{}) {
		s.layout = layout
	}
	return unwrap(normalize(stripMarkup(layout.join(text))))
}

// cleanLine is clean for a title.
func cleanLine(text string) string {
	words := strings.FieldsFunc(normalize(stripMarkup(text)), func(r rune) bool { return r == ' ' || r == '\n' })
	return strings.TrimSpace(strings.Join(words, " "))
}

// normalize drops what is invisible and gives digits, letters, spaces and
// line ends their plain forms. Chinese punctuation stays as it is.
func normalize(s string) string {
	var b strings.Builder
	copied := 0
	for i := 0; i < len(s); {
		c := s[i]
		// Nearly all text is printable ASCII or U+4000 to U+9FFF.
		if 0xE4 <= c && c <= 0xE9 && i+2 < len(s) && s[i+1]&0xC0 == 0x80 && s[i+2]&0xC0 == 0x80 {
			i += 3
			continue
		}
		if ' ' <= c && c < 0x7F || c == '\n' {
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(s[i:])
		plain := plainRune(r)
		if r == utf8.RuneError && size == 1 || strings.HasPrefix(s[i:], "\r\n") {
			plain = dropped
		}
		if plain != r {
			if copied == 0 {
				b.Grow(len(s))
			}
			b.WriteString(s[copied:i])
			if plain != dropped {
				b.WriteRune(plain)
			}
			copied = i + size
		}
		i += size
	}
	if copied == 0 {
		return s
	}
	b.WriteString(s[copied:])
	return b.String()
}

const dropped rune = -1

func plainRune(r rune) rune {
	switch {
	case '０' <= r && r <= '９', 'Ａ' <= r && r <= 'Ｚ', 'ａ' <= r && r <= 'ｚ':
		return r - '０' + '0'
	case '\u3000' <= r && r <= '\u3020', '！' <= r && r <= '～', '‐' <= r && r <= '‧':
		return r // the common punctuation, ahead of the table look-ups
	case r == '\r', r == '\v', r == '\f', r == '\u0085', r == '\u2028', r == '\u2029':
		return '\n'
	case unicode.IsSpace(r):
		return ' '
	case unicode.In(r, unicode.Cc, unicode.Cf, unicode.Variation_Selector), r == '\u034F':
		return dropped
	}
	return r
}

func onlyHan(s string) string {
	return strings.Map(func(r rune) rune {
		if han.Is(r) {
			return r
		}
		return dropped
	}, s)
}
