package define

import (
	"slices"
	"strings"

	"github.com/suoxie/suoxie/internal/han"
	"github.com/suoxie/suoxie/miner/internal/text"
)

// wordsBefore returns the words that end the tokens and could be a full form, and whether
// quotes enclose exactly those.
func wordsBefore(s *text.Shard, tokens []uint32) (words []SiteWord, enclosed bool) {
	tokens = withoutAsides(s, tokens)
	if start := opener(s, tokens, han.OpeningQuotes, han.ClosingQuotes); start >= 0 {
		words = siteWords(s, withoutAsides(s, tokens[start+1:len(tokens)-1]))
		for len(words) > 0 && strings.TrimSpace(words[0].Text) == "" {
			words = words[1:]
		}
		return words, true
	}
	start := len(tokens)
	for start > 0 && len(tokens)-start < maxSiteWords {
		w := &s.Words[tokens[start-1]]
		if w.Tag != text.TagMark || start < len(tokens) && strings.ContainsAny(s.Text(w), "·•‧-&+") && s.Words[tokens[start]].Tag != text.TagMark {
			start--
			continue
		}
		// A company's name may hold its place in brackets: 星澜科技（北京）有限公司.
		inner := opener(s, tokens[:start], han.OpeningBrackets, han.ClosingBrackets)
		if inner <= 0 || start-inner != 3 || s.Words[tokens[inner+1]].Tag != text.TagPlace {
			break
		}
		start = inner
	}
	return siteWords(s, tokens[start:]), false
}

// withoutAsides drops spaces and brackets, such as a stock code, from the end of the tokens.
func withoutAsides(s *text.Shard, tokens []uint32) []uint32 {
	for dropped := 0; len(tokens) > 0 && dropped < 4; dropped++ {
		if text := s.Text(&s.Words[tokens[len(tokens)-1]]); text != "\n" && strings.TrimSpace(text) == "" {
			tokens = tokens[:len(tokens)-1]
		} else if start := opener(s, tokens, han.OpeningBrackets, han.ClosingBrackets); start >= 0 {
			tokens = tokens[:start]
		} else {
			break
		}
	}
	return tokens
}

// opener returns the token that opens the mark which the last token closes, or -1.
func opener(s *text.Shard, tokens []uint32, opening, closing string) int {
	if len(tokens) == 0 {
		return -1
	}
	kind := slices.Index([]rune(closing), han.First(s.Text(&s.Words[tokens[len(tokens)-1]])))
	if kind < 0 {
		return -1
	}
	if opening != han.OpeningBrackets { // writers mix the widths of brackets, but not the kinds of quote
		opening = string([]rune(opening)[kind])
	}
	for i := len(tokens) - 2; i >= max(0, len(tokens)-maxDefinedLength); i-- {
		if strings.ContainsRune(opening, han.First(s.Text(&s.Words[tokens[i]]))) {
			return i
		}
	}
	return -1
}

func siteWords(s *text.Shard, tokens []uint32) []SiteWord {
	words := make([]SiteWord, len(tokens))
	for i, t := range tokens {
		w := &s.Words[t]
		words[i] = SiteWord{Text: strings.Clone(s.Text(w)), Tag: w.Tag, Role: w.Role, Commonness: w.Commonness, Parts: w.Parts}
	}
	return words
}
