package script

import (
	_ "embed"
	"strings"
	"unicode/utf8"
)

// foldPairs has one line for each Han character that folds: it and its fold.
//
//go:embed fold.txt
var foldPairs string

const (
	pageBits = 8
	pageSize = 1 << pageBits
	// tableEnd is the end of Unicode's last plane of ideographs.
	tableEnd = 0x40000
)

// shifts holds what to add to each rune to fold it. The pages in which
// nothing folds are one shared page of zeros.
var shifts = loadShifts()

func loadShifts() (pages [tableEnd / pageSize]*[pageSize]rune) {
	zeros := new([pageSize]rune)
	for i := range pages {
		pages[i] = zeros
	}
	set := func(from, to rune) {
		if pages[from>>pageBits] == zeros {
			pages[from>>pageBits] = new([pageSize]rune)
		}
		pages[from>>pageBits][from%pageSize] = to - from
	}
	for pair := range strings.FieldsSeq(foldPairs) {
		from, size := utf8.DecodeRuneInString(pair)
		to, _ := utf8.DecodeRuneInString(pair[size:])
		set(from, to)
	}
	for _, span := range [][2]rune{{'0', '9'}, {'A', 'Z'}, {'a', 'z'}} {
		for r := span[0]; r <= span[1]; r++ {
			set(r+'Ａ'-'A', r)
		}
	}
	return pages
}

// FoldRune returns the Simplified form of a Traditional, Hong Kong or Taiwan
// character, the ASCII form of a full-width letter or digit, and any other rune
// as it is. Letters keep their case, and folding twice changes nothing more.
func FoldRune(r rune) rune {
	if uint32(r) >= tableEnd {
		return r
	}
	return r + shifts[r>>pageBits][r&(pageSize-1)]
}

// Fold applies FoldRune to each rune of s. The result has as many runes as s,
// but not always as many bytes. Bytes that are not UTF-8 are kept.
func Fold(s string) string {
	var folded strings.Builder
	copied := 0
	for i, r := range s {
		to := FoldRune(r)
		if to == r {
			continue
		}
		if copied == 0 {
			folded.Grow(len(s))
		}
		folded.WriteString(s[copied:i])
		folded.WriteRune(to)
		copied = i + utf8.RuneLen(r)
	}
	if copied == 0 {
		return s
	}
	folded.WriteString(s[copied:])
	return folded.String()
}
