package miner

import (
	"math/bits"
	"strings"
	"unicode/utf8"
)

// consume returns what is left of short after text has supplied its characters in order.
// Nothing is left exactly when the longest common subsequence (LCS) of the two is all of short.
func consume(short, text string) string {
	want, size := utf8.DecodeRuneInString(short)
	for _, r := range text {
		if r == want && size > 0 {
			short = short[size:]
			want, size = utf8.DecodeRuneInString(short)
		}
	}
	return short
}

func isSubsequence(short, full string) bool { return consume(short, full) == "" }

// Align returns the indexes of the characters of full that short keeps, or nil if the longest
// common subsequence of the two is not all of short. Both must be folded alike.
func Align(short, full string) []int {
	return align([]rune(short), []rune(full), func(i int) bool { return i == 0 })
}

// align picks, among the ways to find short in full, the one a writer most likely meant:
// it keeps the first characters of words, draws on many words and keeps the last character.
func align(short, full []rune, startsWord func(int) bool) []int {
	type step struct{ gain, from int } // gain 0: no way
	if len(short) == 0 {
		return nil
	}
	steps := make([]step, len(short)*len(full))
	at := func(i, j int) *step { return &steps[i*len(full)+j] }
	for i, r := range short {
		for j := i; j < len(full); j++ {
			if full[j] != r {
				continue
			}
			gain := 1 + 3*int(count(startsWord(j))) + 2*int(count(j == len(full)-1))
			if i == 0 {
				*at(i, j) = step{gain: gain}
				continue
			}
			newWord := false
			for from := j - 1; from >= 0; from-- {
				newWord = newWord || startsWord(from+1)
				total := at(i-1, from).gain + gain + 2*int(count(newWord)) + int(count(from == j-1))
				if at(i-1, from).gain > 0 && total > at(i, j).gain {
					*at(i, j) = step{total, from}
				}
			}
		}
	}
	best, last := 0, len(short)-1
	for j := range full {
		if at(last, j).gain > at(last, best).gain {
			best = j
		}
	}
	if len(full) == 0 || at(last, best).gain == 0 {
		return nil
	}
	kept := make([]int, len(short))
	for i := last; i >= 0; i-- {
		kept[i], best = best, at(i, best).from
	}
	return kept
}

// An alignment says which characters of a full form an abbreviation keeps, a bit for each.
type alignment struct {
	kept, parts uint32
	length      int
}

// A wordCut is what an abbreviation keeps of one word of its full form.
type wordCut uint8

const (
	keptNone wordCut = iota
	keptWhole
	keptStart
	keptEnd
	keptOther
	wordCuts
)

// eachWord yields, for each word of the full form, the bits of its characters and how it was cut.
func (a alignment) eachWord(yield func(uint32, wordCut) bool) {
	for starts := a.parts | 1<<a.length; starts&(starts-1) != 0; starts &= starts - 1 {
		rest := starts & (starts - 1)
		first, next := starts&-starts, rest&-rest
		word := next - first
		cut := keptOther
		switch kept := a.kept & word; {
		case kept == 0:
			cut = keptNone
		case kept == word:
			cut = keptWhole
		case kept&first != 0 && kept&(next>>1) == 0:
			cut = keptStart
		case kept&(next>>1) != 0 && kept&first == 0:
			cut = keptEnd
		}
		if !yield(word, cut) {
			return
		}
	}
}

// A layout counts the full form's words by what became of them.
type layout struct {
	words                                   int
	cuts                                    [wordCuts]int
	first, last                             wordCut
	skippedFront, skippedInside, skippedEnd int
}

func (a alignment) layout() (l layout) {
	for _, cut := range a.eachWord {
		if l.words == 0 {
			l.first = cut
		}
		if cut == keptNone {
			l.skippedEnd++
		} else {
			if l.words == l.cuts[keptNone] {
				l.skippedFront = l.skippedEnd
			} else {
				l.skippedInside += l.skippedEnd
			}
			l.skippedEnd = 0
		}
		l.words++
		l.cuts[cut]++
		l.last = cut
	}
	return l
}

// consecutive reports whether the kept characters stand in a row.
func (a alignment) consecutive() bool {
	row := a.kept >> bits.TrailingZeros32(a.kept)
	return row&(row+1) == 0
}

func (a alignment) keepsLast() bool { return a.kept>>(a.length-1)&1 != 0 }

// pattern writes a full form with slashes between its words and the kept characters in brackets.
func pattern(short, full string, startsWord func(int) bool) string {
	runes := []rune(full)
	kept := make([]bool, len(runes)+1)
	for _, i := range align([]rune(short), runes, startsWord) {
		kept[i] = true
	}
	var text strings.Builder
	for i, r := range runes {
		if i > 0 && startsWord(i) {
			text.WriteByte('/')
		}
		if kept[i] && (i == 0 || !kept[i-1] || startsWord(i)) {
			text.WriteByte('[')
		}
		text.WriteRune(r)
		if kept[i] && (!kept[i+1] || startsWord(i+1)) {
			text.WriteByte(']')
		}
	}
	return text.String()
}
