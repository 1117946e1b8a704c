package review

import (
	"context"
	"errors"
	"iter"
	"slices"
	"strings"

	"github.com/suoxie/suoxie"
	"github.com/suoxie/suoxie/corpus"
	"github.com/suoxie/suoxie/internal/han"
	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/store"
)

// usesEach is how many sentences are found for an abbreviation, and for each of its pairs.
const usesEach = 3

// Wanted is an abbreviation with its candidate full forms, all as keys.
type Wanted struct {
	Short string   `json:"short"`
	Fulls []string `json:"fulls"`
}

// WantedBy returns what the cards want to know the uses of.
func WantedBy(cards []Card) []Wanted {
	wanted := make([]Wanted, len(cards))
	for i, card := range cards {
		wanted[i].Short = card.Short.Key
		for _, r := range card.Candidates() {
			wanted[i].Fulls = append(wanted[i].Fulls, r.Full.Key)
		}
	}
	return wanted
}

// Uses are sentences with an abbreviation, each from another article.
type Uses struct {
	Any []miner.Example
	// Both holds, for each full form, those from articles that use it too.
	Both map[string][]miner.Example
}

// FindUses returns the uses of each abbreviation, from one pass over the kept articles.
// If the list keeps none, it returns none.
func FindUses(ctx context.Context, list *store.Store, wanted []Wanted) ([]Uses, error) {
	found := make([]Uses, len(wanted))
	var shorts shortIndex
	for i, w := range wanted {
		found[i].Both = map[string][]miner.Example{}
		shorts.add(loose(w.Short), i)
	}
	for doc, err := range list.Articles(ctx) {
		if errors.Is(err, store.ErrNoArticles) {
			return nil, nil
		}
		if err != nil {
			return nil, err
		}
		text := loose(doc.Title + "\n" + doc.Text)
		for _, i := range slices.Compact(slices.Sorted(shorts.in(text))) {
			found[i].take(doc, text, wanted[i])
		}
	}
	return found, nil
}

func loose(text string) string { return strings.Map(store.Loosen, text) }

// take adds a sentence of the article wherever one is still lacking.
func (u *Uses) take(doc corpus.Document, text string, w Wanted) {
	if len(u.Any) < usesEach {
		u.Any = append(u.Any, bestUse(doc, w, "")...)
	}
	for _, full := range w.Fulls {
		if len(u.Both[full]) < usesEach && strings.Contains(text, loose(full)) {
			u.Both[full] = append(u.Both[full], bestUse(doc, w, full)...)
		}
	}
}

// bestUse returns at most one use of the abbreviation that is no part of a full form, as 清华 is
// of 清华大学. It prefers a sentence that holds full too.
func bestUse(doc corpus.Document, w Wanted, full string) (best []miner.Example) {
	for use := range suoxie.Uses(doc, append([]string{w.Short}, w.Fulls...)...) {
		if loose(use.Sentence[use.Start:use.End]) != loose(w.Short) {
			continue
		}
		if strings.Contains(loose(use.Sentence), loose(full)) {
			return []miner.Example{store.Redact(use)}
		}
		if best == nil {
			best = []miner.Example{store.Redact(use)}
		}
	}
	return best
}

// A shortIndex finds some hundred short strings in a text in one pass.
type shortIndex struct {
	// byFirst is indexed by the low 16 bits of a string's first character.
	byFirst [1 << 16][]indexed
}

type indexed struct {
	text  string
	place int
}

func (x *shortIndex) add(text string, place int) {
	first := uint16(han.First(text))
	x.byFirst[first] = append(x.byFirst[first], indexed{text, place})
}

// in yields the place of a string for each time that the text holds it.
func (x *shortIndex) in(text string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at, r := range text {
			for _, s := range x.byFirst[uint16(r)] {
				if strings.HasPrefix(text[at:], s.text) && !yield(s.place) {
					return
				}
			}
		}
	}
}
