package export

import (
	"math"
	"regexp"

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

// cut returns the number of words in the likeliest cut of term into dictionary words
// and single characters, and that cut's probability. Unlike the Segmenter it guesses no new words.
func (j stockJieba) cut(term string) (words int, probability float64) {
	type path struct {
		words int
		log   float64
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
				best[start] = path{best[end].words + 1, log}
			}
		}
	}
	return best[0].words, math.Exp(best[0].log)
}

// frequency is the least that keeps term in one piece, so that it takes characters from
// neighbouring words as seldom as possible. A word that jieba knows well enough keeps its own.
func (j stockJieba) frequency(term string) int {
	const rarestStockWord = 3
	words, probability := j.cut(term)
	if known := j.Frequency(term); words == 1 && known > 0 {
		return known
	}
	return max(int(probability*jiebaTotal)+1, rarestStockWord)
}

// words counts the tokens of a term in Meilisearch.
func (j stockJieba) words(term string) int {
	words, _ := j.cut(term)
	return words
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
