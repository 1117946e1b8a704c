// Package formation writes the features by which a model learns how words shorten: which
// characters a word keeps, and what abbreviations look like. A feature names words or
// characters of the full form, or a character of the short form, and never the short form itself.
package formation

import (
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/suoxie/suoxie/internal/han"
	"github.com/suoxie/suoxie/internal/scorecard"
	"github.com/suoxie/suoxie/miner/internal/measure"
)

// The templates of marks.
const (
	wordInPlace    = 'w' // a word, the characters that it keeps, and its place
	wordCut        = 'x' // the same anywhere
	wordUsed       = 'u' // a word, whether it keeps any character, and its place
	character      = 'c' // a character, whether it is kept, and its place in its word
	fullEnd        = 'e' // the full form's first or last character, and whether it is kept
	shortInPlace   = 's' // a character of the short form, and its place
	shortCharacter = 't' // the same anywhere
	letterOfWord   = 'l' // a word, and a letter of an acronym
	row            = 'r' // up to three characters in a row, and which of them are kept
	rowAtEnd       = 'z' // the full form's first or last two characters
	crossed        = 'y' // the last characters of both forms
	outline        = 'o' // no text: the kind of pair, and the lengths
)

// place tells the first, an inner, the last and the only item apart.
func place(first, last bool) uint32 { return measure.Count(first) | measure.Count(last)<<1 }

// Marks appends the features of a pair. words yields each word of the full form, with a bit for
// each kept character. class, below 16, sets kinds of pair apart whose words weigh differently.
func Marks(marks []scorecard.Mark, short, full string, class uint32, words iter.Seq2[string, uint32]) []scorecard.Mark {
	add := func(template rune, text string, detail uint32) {
		if text != short {
			marks = append(marks, scorecard.Mark{Template: template, Text: text, Detail: detail})
		}
	}
	acronym, offset := !han.In(short), 0
	for word, kept := range words {
		at := place(offset == 0, offset+len(word) == len(full))
		add(wordInPlace, word, (kept<<2|at)<<4|class)
		add(wordCut, word, kept)
		add(wordUsed, word, measure.Count(kept != 0)<<2|at)
		for i, r := range word {
			end := i + utf8.RuneLen(r)
			add(character, word[i:end], kept&1<<2|place(i == 0, end == len(word)))
			if edge := place(offset+i == 0, offset+end == len(full)); edge != 0 {
				add(fullEnd, word[i:end], (kept&1<<2|edge)<<4|class)
			}
			kept >>= 1
		}
		for i := 0; acronym && i < len(short); i++ {
			add(letterOfWord, word, uint32(short[i]))
		}
		offset += len(word)
	}
	length := uint32(min(han.Length(short), 5))
	for i, r := range short {
		end := i + utf8.RuneLen(r)
		add(shortInPlace, short[i:end], min(length, 3)<<2|place(i == 0, end == len(short)))
		add(shortCharacter, short[i:end], class)
	}
	add(outline, "", (uint32(min(han.Length(full), 12))<<3|length)<<4|class)
	return marks
}

// Spelled appends features that need no segmenter, so that they can be learned from every label.
// They take the short form's characters where the full form first has them.
func Spelled(marks []scorecard.Mark, short, full string) []scorecard.Mark {
	add := func(template rune, text string, detail uint32) {
		if text != short {
			marks = append(marks, scorecard.Mark{Template: template, Text: text, Detail: detail})
		}
	}
	var starts [3]int // of this character and the two before
	var kept, length uint32
	rest := short
	for i, r := range full {
		end := i + utf8.RuneLen(r)
		after, found := strings.CutPrefix(rest, full[i:end])
		starts, kept, length, rest = [3]int{i, starts[0], starts[1]}, kept<<1|measure.Count(found), length+1, after
		for n := range min(length, 3) {
			add(row, full[starts[n]:end], kept&(2<<n-1))
		}
		if length == 2 || end == len(full) {
			add(rowAtEnd, full[starts[1]:end], (kept&3)<<2|place(length == 2, end == len(full)))
		}
	}
	size := uint32(min(han.Length(short), 4))
	add(shortInPlace, string(han.First(short)), size<<2|place(true, false))
	add(shortInPlace, string(han.Last(short)), size<<2|place(false, true))
	add(crossed, string(han.Last(full)), uint32(han.Last(short)))
	add(outline, "", min(length, 12)<<3|size)
	return marks
}
