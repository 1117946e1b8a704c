package export

import (
	"math"
	"regexp"
	"strings"

	"github.com/suoxie/suoxie/internal/han"
	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/segment"
)

// jiebaTotal is the sum of the frequencies in jieba's stock dictionary, rounded down so that
// a frequency worked out from it is a little too high rather than too low.
const jiebaTotal = 60_000_000

// A stockJieba tells how jieba's own dictionary treats a term. Meilisearch cuts with the same one.
type stockJieba struct{ *segment.Segmenter }

func loadJieba() (stockJieba, error) {
	segmenter, err := segment.New(segment.Options{})
	return stockJieba{segmenter}, err
}

var unitPattern = regexp.MustCompile(`[0-9A-Za-z]+|\S`)

// cut returns the likeliest cut of term into dictionary words and single characters,
// and that cut's probability. Unlike the Segmenter it guesses no new words.
func (j stockJieba) cut(term string) (words []string, probability float64) {
	type path struct {
		next int
		log  float64
	}
	units := unitPattern.FindAllString(term, -1)
	best := make([]path, len(units)+1)
	for start := len(units) - 1; start >= 0; start-- {
		best[start].log = math.Inf(-1)
		word := ""
		for end := start + 1; end <= len(units); end++ {
			word += units[end-1]
			frequency := j.Frequency(word)
			if frequency == 0 && end > start+1 {
				continue
			}
			if log := math.Log(float64(max(frequency, 1))/jiebaTotal) + best[end].log; log >= best[start].log {
				best[start] = path{end, log}
			}
		}
	}
	for start := 0; start < len(units); start = best[start].next {
		words = append(words, strings.Join(units[start:best[start].next], ""))
	}
	return words, math.Exp(best[0].log)
}

// frequency is the least that keeps term in one piece, so that it takes characters from
// neighbouring words as seldom as possible. A word that jieba knows well enough keeps its own.
func (j stockJieba) frequency(term string) int {
	const rarestStockWord = 3
	words, probability := j.cut(term)
	if known := j.Frequency(term); len(words) == 1 && known > 0 {
		return known
	}
	return max(int(probability*jiebaTotal)+1, rarestStockWord)
}

// tokens counts a term's tokens in Meilisearch 1.15 and later, which cuts each Chinese word again:
// into a dictionary word of two characters, or else of three, or else one character, and so on.
// Earlier versions make no more tokens than that.
func (j stockJieba) tokens(term string) (n int) {
	words, _ := j.cut(term)
	for _, word := range words {
		for rest := []rune(word); len(rest) > 0; n++ {
			switch {
			case len(rest) == 1, !han.In(word):
				rest = nil
			case j.Frequency(string(rest[:2])) > 0:
				rest = rest[2:]
			case len(rest) > 2 && j.Frequency(string(rest[:3])) > 0:
				rest = rest[3:]
			default:
				rest = rest[1:]
			}
		}
	}
	return n
}

// tag keeps the part of speech of a word that jieba knows.
func (j stockJieba) tag(term string, kind miner.Kind) string {
	switch {
	case j.Frequency(term) > 0:
		return j.Tag(term)
	case kind == miner.Name:
		return "nz"
	}
	return "n"
}
