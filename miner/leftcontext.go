package miner

import (
	"slices"
	"strings"
)

// wordsBefore returns the words that end the tokens and could be a full form, and whether
// quotes enclose exactly those.
func (s *shard) wordsBefore(tokens []uint32) (words []siteWord, enclosed bool) {
	tokens = s.withoutAsides(tokens)
	if start := s.opener(tokens, openingQuotes, closingQuotes); start >= 0 {
		words = s.siteWords(s.withoutAsides(tokens[start+1 : len(tokens)-1]))
		for len(words) > 0 && strings.TrimSpace(words[0].Text) == "" {
			words = words[1:]
		}
		return words, true
	}
	start := len(tokens)
	for start > 0 && len(tokens)-start < maxSiteWords {
		w := &s.Words[tokens[start-1]]
		if w.Tag != tagMark || start < len(tokens) && strings.ContainsAny(s.text(w), "·•‧-&+") && s.Words[tokens[start]].Tag != tagMark {
			start--
			continue
		}
		// A company's name may hold its place in brackets: 星澜科技（北京）有限公司.
		inner := s.opener(tokens[:start], openingBrackets, closingBrackets)
		if inner <= 0 || start-inner != 3 || s.Words[tokens[inner+1]].Tag != tagPlace {
			break
		}
		start = inner
	}
	return s.siteWords(tokens[start:]), false
}

// withoutAsides drops spaces and brackets, such as a stock code, from the end of the tokens.
func (s *shard) withoutAsides(tokens []uint32) []uint32 {
	for dropped := 0; len(tokens) > 0 && dropped < 4; dropped++ {
		if text := s.text(&s.Words[tokens[len(tokens)-1]]); text != "\n" && strings.TrimSpace(text) == "" {
			tokens = tokens[:len(tokens)-1]
		} else if start := s.opener(tokens, openingBrackets, closingBrackets); start >= 0 {
			tokens = tokens[:start]
		} else {
			break
		}
	}
	return tokens
}

// opener returns the token that opens the mark which the last token closes, or -1.
func (s *shard) opener(tokens []uint32, opening, closing string) int {
	if len(tokens) == 0 {
		return -1
	}
	kind := slices.Index([]rune(closing), firstRune(s.text(&s.Words[tokens[len(tokens)-1]])))
	if kind < 0 {
		return -1
	}
	if opening != openingBrackets { // writers mix the widths of brackets, but not the kinds of quote
		opening = string([]rune(opening)[kind])
	}
	for i := len(tokens) - 2; i >= max(0, len(tokens)-maxDefinedLength); i-- {
		if strings.ContainsRune(opening, firstRune(s.text(&s.Words[tokens[i]]))) {
			return i
		}
	}
	return -1
}

func (s *shard) siteWords(tokens []uint32) []siteWord {
	words := make([]siteWord, len(tokens))
	for i, t := range tokens {
		w := &s.Words[t]
		words[i] = siteWord{Text: strings.Clone(s.text(w)), Tag: w.Tag, Role: w.Role, Commonness: w.Commonness, Parts: w.Parts}
	}
	return words
}
