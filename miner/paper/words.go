package paper

import (
	"context"
	"iter"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/suoxie/suoxie/internal/han"
	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/miner/sense"
	"github.com/suoxie/suoxie/segment"
)

// A Word is a term: one segmented noun, all in Han characters.
type Word struct {
	// Text is folded to Simplified.
	Text, Tag string
	// Train and Test count its occurrences in the two parts of the corpus, which
	// are both the whole unless some articles are held out.
	Train, Test int
}

func (w Word) length() int { return utf8.RuneCountInString(w.Text) }

func isTerm(t segment.Token) bool {
	return sense.IsNoun(t) && utf8.RuneCountInString(t.Text) >= 2 &&
		!strings.ContainsFunc(t.Text, func(r rune) bool { return !han.Is(r) })
}

// countWords returns the terms of the articles, sorted.
func countWords(ctx context.Context, articles iter.Seq2[miner.Article, error], opts Options) ([]Word, error) {
	counts := map[string]*Word{}
	for article, err := range articles {
		if err != nil {
			return nil, err
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		train, test := opts.roles(article)
		for _, t := range article.Tokens {
			w := counts[t.Text]
			if w == nil {
				if !isTerm(t) {
					continue
				}
				w = &Word{Text: strings.Clone(t.Text), Tag: t.Tag} // or it would keep the article in memory
				counts[w.Text] = w
			}
			if train {
				w.Train++
			}
			if test {
				w.Test++
			}
		}
	}
	words := make([]Word, 0, len(counts))
	for _, text := range slices.Sorted(maps.Keys(counts)) {
		words = append(words, *counts[text])
	}
	return words, nil
}

// classify applies the length rules of section 3.2. A word of four or five
// characters is an abbreviation if a word of six or more holds it. Only those
// count: in section 3.3, 商品检验 stays a full form beside 商品检验局.
func classify(words []Word) (shorts, fulls []Word) {
	long := newIndex(slices.DeleteFunc(slices.Clone(words), func(w Word) bool { return w.length() < 6 }))
	for _, w := range words {
		if n := w.length(); n <= 3 || n <= 5 && len(long.holding(w)) > 0 {
			shorts = append(shorts, w)
		} else {
			fulls = append(fulls, w)
		}
	}
	return shorts, fulls
}

// An index lists words under every two characters that they hold in that order.
type index map[[2]rune][]Word

func newIndex(words []Word) index {
	x := index{}
	for _, w := range words {
		runes := []rune(w.Text)
		for i, first := range runes {
			for _, second := range runes[i+1:] {
				key := [2]rune{first, second}
				if list := x[key]; len(list) == 0 || list[len(list)-1] != w {
					x[key] = append(list, w)
				}
			}
		}
	}
	return x
}

// holding returns the words whose LCS with short is all of short, which is to
// say that short is a subsequence of them.
func (x index) holding(short Word) []Word {
	var words []Word
	for _, w := range x[[2]rune([]rune(short.Text))] {
		if miner.Align(short.Text, w.Text) != nil {
			words = append(words, w)
		}
	}
	return words
}
