// Package align says which characters of a full form an abbreviation keeps, and how that cuts its words.
package align

import (
	"math/bits"
	"strings"

	"github.com/suoxie/suoxie/miner/internal/measure"
)

// Kept picks, among the ways to find short in full, the one a writer most likely meant:
// it keeps the first characters of words, draws on many words and keeps the last character.
func Kept(short, full []rune, startsWord func(int) bool) []int {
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
			gain := 1 + 3*int(measure.Count(startsWord(j))) + 2*int(measure.Count(j == len(full)-1))
			if i == 0 {
				*at(i, j) = step{gain: gain}
				continue
			}
			newWord := false
			for from := j - 1; from >= 0; from-- {
				newWord = newWord || startsWord(from+1)
				total := at(i-1, from).gain + gain + 2*int(measure.Count(newWord)) + int(measure.Count(from == j-1))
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

// An Alignment says which characters of a full form an abbreviation keeps, a bit for each.
type Alignment struct {
	Kept, Parts uint32
	Length      int
}

// A WordCut is what an abbreviation keeps of one word of its full form.
type WordCut uint8

// The ways to cut a word, and their number.
const (
	KeptNone WordCut = iota
	KeptWhole
	KeptStart
	KeptEnd
	KeptOther
	WordCuts
)

// EachWord yields, for each word of the full form, the bits of its characters and how it was cut.
func (a Alignment) EachWord(yield func(uint32, WordCut) bool) {
	for starts := a.Parts | 1<<a.Length; starts&(starts-1) != 0; starts &= starts - 1 {
		rest := starts & (starts - 1)
		first, next := starts&-starts, rest&-rest
		word := next - first
		cut := KeptOther
		switch kept := a.Kept & word; {
		case kept == 0:
			cut = KeptNone
		case kept == word:
			cut = KeptWhole
		case kept&first != 0 && kept&(next>>1) == 0:
			cut = KeptStart
		case kept&(next>>1) != 0 && kept&first == 0:
			cut = KeptEnd
		}
		if !yield(word, cut) {
			return
		}
	}
}

// A Layout counts the full form's words by what became of them.
type Layout struct {
	Words                                   int
	Cuts                                    [WordCuts]int
	First, Last                             WordCut
	SkippedFront, SkippedInside, SkippedEnd int
}

// Layout counts the words by their cuts.
func (a Alignment) Layout() (l Layout) {
	for _, cut := range a.EachWord {
		if l.Words == 0 {
			l.First = cut
		}
		if cut == KeptNone {
			l.SkippedEnd++
		} else {
			if l.Words == l.Cuts[KeptNone] {
				l.SkippedFront = l.SkippedEnd
			} else {
				l.SkippedInside += l.SkippedEnd
			}
			l.SkippedEnd = 0
		}
		l.Words++
		l.Cuts[cut]++
		l.Last = cut
	}
	return l
}

// Consecutive reports whether the kept characters stand in a row.
func (a Alignment) Consecutive() bool {
	row := a.Kept >> bits.TrailingZeros32(a.Kept)
	return row&(row+1) == 0
}

// KeepsLast reports whether the full form's last character is kept.
func (a Alignment) KeepsLast() bool { return a.Kept>>(a.Length-1)&1 != 0 }

// Pattern writes a full form with slashes between its words and the kept characters in brackets.
func Pattern(short, full string, startsWord func(int) bool) string {
	runes := []rune(full)
	kept := make([]bool, len(runes)+1)
	for _, i := range Kept([]rune(short), runes, startsWord) {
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
