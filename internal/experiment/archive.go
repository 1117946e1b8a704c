package experiment

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/suoxie/suoxie/internal/score"
	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/segment"
	"github.com/suoxie/suoxie/segment/script"
)

// An Archive is a segmented corpus in memory, at four bytes a word, since the
// experiments read it dozens of times. Its articles are in the order of their
// hashes, so any leading part of it is a random sample.
type Archive struct {
	words    []segment.Token
	articles []article
}

type article struct {
	hash     uint64
	category string
	words    []uint32
}

// Load reads the articles into an archive.
func Load(articles iter.Seq2[miner.Article, error]) (Archive, error) {
	var a Archive
	ids := map[string]uint32{}
	for in, err := range articles {
		if err != nil {
			return Archive{}, err
		}
		words := make([]uint32, len(in.Tokens))
		for i, t := range in.Tokens {
			id, ok := ids[t.Text]
			if !ok {
				id = uint32(len(a.words))
				a.words = append(a.words, segment.Token{Text: strings.Clone(t.Text), Tag: t.Tag})
				ids[a.words[id].Text] = id
			}
			words[i] = id
		}
		a.articles = append(a.articles, article{in.Hash, script.Fold(strings.Clone(in.Category)), words})
	}
	slices.SortFunc(a.articles, func(x, y article) int { return cmp.Compare(x.hash, y.hash) })
	return a, nil
}

// Categories returns the articles' categories, folded to Simplified, the largest first.
func (a Archive) Categories() []string {
	sizes := map[string]int{}
	for _, art := range a.articles {
		sizes[art.category]++
	}
	delete(sizes, "")
	return slices.SortedFunc(maps.Keys(sizes), func(x, y string) int { return cmp.Or(cmp.Compare(sizes[y], sizes[x]), cmp.Compare(x, y)) })
}

// in keeps the articles of some categories, or all if none is named.
func (a Archive) in(categories ...string) Archive {
	if len(categories) > 0 {
		a.articles = slices.DeleteFunc(slices.Clone(a.articles), func(art article) bool { return !slices.Contains(categories, art.category) })
	}
	return a
}

func (a Archive) first(n int) Archive {
	a.articles = a.articles[:min(n, len(a.articles))]
	return a
}

// all yields the articles. Their tokens last until the next one.
func (a Archive) all(yield func(miner.Article, error) bool) {
	var tokens []segment.Token
	for _, art := range a.articles {
		tokens = tokens[:0]
		for _, id := range art.words {
			tokens = append(tokens, a.words[id])
		}
		if !yield(miner.Article{Hash: art.hash, Tokens: tokens}, nil) {
			return
		}
	}
}

// Unjudged returns the results' pairs that have no label, each with two uses of its abbreviation.
func (a Archive) Unjudged(results []Result) map[score.Pair][]miner.Example {
	pairs, uses := map[score.Pair][]miner.Example{}, map[string][]miner.Example{}
	for _, r := range results {
		for _, row := range r.Unjudged {
			pairs[row.Pair], uses[row.Short] = nil, nil
		}
	}
	a.findUses(uses, 2)
	for pair := range pairs {
		pairs[pair] = uses[pair.Short]
	}
	return pairs
}

// findUses gives each word in found its uses in up to n articles.
func (a Archive) findUses(found map[string][]miner.Example, n int) {
	const around = 12
	join := func(tokens []segment.Token) string {
		var text strings.Builder
		for _, t := range tokens {
			text.WriteString(t.Text)
		}
		return text.String()
	}
	for art := range a.all {
		seen := map[string]bool{}
		for i, t := range art.Tokens {
			if uses, wanted := found[t.Text]; wanted && len(uses) < n && !seen[t.Text] {
				seen[t.Text] = true
				before := join(art.Tokens[max(i-around, 0):i])
				sentence := before + join(art.Tokens[i:min(i+1+around, len(art.Tokens))])
				found[t.Text] = append(uses, miner.Example{Sentence: sentence, Start: len(before), End: len(before) + len(t.Text)})
			}
		}
	}
}
