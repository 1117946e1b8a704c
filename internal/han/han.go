// Package han holds what several packages know about Chinese text: its classes of characters,
// subsequences, the words and marks that introduce a definition, and when two wordings name one thing.
package han

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Is reports whether r is a Han character.
func Is(r rune) bool { return r >= 0x4e00 && r <= 0x9fff || r >= 0x2e80 && unicode.Is(unicode.Han, r) }

// In reports whether the text holds a Han character.
func In(text string) bool { return strings.ContainsFunc(text, Is) }

// IsDigit reports whether r is an ASCII digit.
func IsDigit(r rune) bool { return r >= '0' && r <= '9' }

// IsLatin reports whether r is an ASCII letter.
func IsLatin(r rune) bool { return r >= 'A' && r <= 'Z' || r >= 'a' && r <= 'z' }

// IsAlphanumeric reports whether r is an ASCII letter or digit.
func IsAlphanumeric(r rune) bool { return IsDigit(r) || IsLatin(r) }

// EndsSentence reports whether a sentence ends with r.
func EndsSentence(r rune) bool {
	return r == '。' || r == '\n' || r == '！' || r == '？' || r == '!' || r == '?'
}

// First returns the text's first character.
func First(text string) rune {
	r, _ := utf8.DecodeRuneInString(text)
	return r
}

// Last returns the text's last character.
func Last(text string) rune {
	r, _ := utf8.DecodeLastRuneInString(text)
	return r
}

// Length counts the text's characters.
func Length(text string) int { return utf8.RuneCountInString(text) }

// IsAcronym accepts IMF, G20 and IoT, but not a foreign name such as Dior.
func IsAcronym(text string) bool {
	upper, lower := 0, 0
	for _, r := range text {
		switch {
		case IsLatin(r) && unicode.IsUpper(r):
			upper++
		case IsLatin(r):
			lower++
		case !IsDigit(r) && r != '&' && r != '-':
			return false
		}
	}
	return len(text) >= 2 && len(text) <= 8 && upper > lower && IsAlphanumeric(First(text)) && IsAlphanumeric(Last(text))
}
