package expand

import (
	"math"
	"slices"
	"unicode/utf8"

	"github.com/suoxie/suoxie/internal/han"
	"github.com/suoxie/suoxie/segment"
)

// replace returns tokens with each stretch that cut gives new words for replaced by them.
// cut is offered the tokens from each place on, and says how many it takes.
func (e *Expander) replace(text string, tokens []segment.Token, cut func([]segment.Token) (words []string, taken int)) []segment.Token {
	var changed []segment.Token
	copied := 0
	for i := 0; i < len(tokens); i++ {
		words, taken := cut(tokens[i:])
		if words == nil {
			continue
		}
		changed = append(changed, tokens[copied:i]...)
		end := tokens[i].Start
		for _, word := range words {
			start := end
			for range word {
				_, size := utf8.DecodeRuneInString(text[end:])
				end += size
			}
			changed = append(changed, segment.Token{Text: word, Tag: e.segmenter.Tag(word), Start: start, End: end})
		}
		copied = i + taken
		i = copied - 1
	}
	if changed == nil {
		return tokens
	}
	return append(changed, tokens[copied:]...)
}

// openCompounds splits the dictionary's compounds that hold an abbreviation as
// a word, such as 全国人大 and 环保部门.
func (e *Expander) openCompounds(text string, tokens []segment.Token) []segment.Token {
	return e.replace(text, tokens, func(rest []segment.Token) ([]string, int) { return e.partsAround(rest[0].Text), 1 })
}

// partsAround returns the parts of word if one is an abbreviation and none is a
// single character, or else nil. So 北大荒 and 北/大西洋 stay whole. A verb may be single: 坐/公车.
func (e *Expander) partsAround(word string) []string {
	const minBytes, maxBytes = 3 * len("字"), 16 * len("字")
	if len(word) < minBytes || len(word) > maxBytes || e.lexicon.abbreviations[word] != nil {
		return nil
	}
	if verb, object := word[:len("字")], word[len("字"):]; e.lexicon.abbreviations[object] != nil && e.segmenter.Tag(verb) == "v" {
		return []string{verb, object}
	}
	if len(word) == minBytes {
		return nil
	}
	parts := e.segmenter.Parts(word)
	if slices.ContainsFunc(parts, isCharacter) {
		if len(parts) == 2 {
			return e.mend(parts[0], parts[1])
		}
		return nil
	}
	const distinctive = 200 // a rarer word makes a name of the whole: 北大/方正
	if last := parts[len(parts)-1]; e.lexicon.abbreviations[last] == nil && e.segmenter.Frequency(last) < distinctive {
		return nil
	}
	var opened []string
	found := false
	for _, part := range parts {
		if inner := e.partsAround(part); inner != nil {
			opened, found = append(opened, inner...), true
		} else {
			opened, found = append(opened, part), found || e.lexicon.abbreviations[part] != nil
		}
	}
	if !found {
		return nil
	}
	return opened
}

func isCharacter(word string) bool { return len(word) <= utf8.UTFMax && han.Length(word) == 1 }

// recut mends the segmenter's cuts through abbreviations.
func (e *Expander) recut(text string, tokens []segment.Token) []segment.Token {
	return e.replace(text, tokens, func(rest []segment.Token) ([]string, int) {
		if len(rest) < 2 {
			return nil, 0
		}
		return e.mend(rest[0].Text, rest[1].Text), 2
	})
}

// mend moves a cut that leaves one character of an abbreviation stranded, or returns nil:
// 北/大学生 becomes 北大/学生. What is left of the other word must be a word, and the new reading
// nearly as likely as the old, which 比赛/中大/部分 is not.
func (e *Expander) mend(a, b string) []string {
	const nearly = 1.0 / 8
	if len(a)+len(b) < 4*len("字") || isCharacter(a) == isCharacter(b) || !e.lexicon.bonds[[2]rune{han.Last(a), han.First(b)}] ||
		e.lexicon.abbreviations[a] != nil || e.lexicon.abbreviations[b] != nil {
		return nil
	}
	both := a + b
	for at := range both {
		short, other := both[:at], both[at:]
		if isCharacter(b) {
			short, other = other, short
		}
		if e.lexicon.abbreviations[short] != nil && han.Length(other) > 1 && e.segmenter.Frequency(other) > 0 &&
			e.likelihood(short, other) >= nearly*e.likelihood(a, b) {
			return []string{both[:at], both[at:]}
		}
	}
	return nil
}

// likelihood is in proportion to the probability of two words in a row.
func (e *Expander) likelihood(a, b string) float64 {
	return math.Max(1, float64(e.segmenter.Frequency(a))) * math.Max(1, float64(e.segmenter.Frequency(b)))
}
