package evidence

import (
	"math"
	"math/bits"

	"github.com/suoxie/suoxie/miner/internal/contexts"
	"github.com/suoxie/suoxie/miner/internal/measure"
	"github.com/suoxie/suoxie/miner/internal/text"
)

// lettering asks, for each character that the short form keeps of a word, how readily it means
// that word: 研 nearly always means 研究, but 国 seldom 国际.
type lettering struct {
	// The word's share among the uses of all words with the character, in the corpus and near the short form.
	meaning, meaningNearby extremes
	// letterLift is how much more often than by chance any word with the character stands near the short form.
	letterLift extremes
	// freedom is how often the character is a word by itself.
	freedom extremes
	// surprise is how seldom chance would bring all the kept characters together in the corpus, as a log.
	surprise float32
}

// extremes are the least and the most of some values.
type extremes struct{ least, most float32 }

var noExtremes = extremes{measure.Absent, measure.Absent}

func (x *extremes) add(value float64) {
	if *x == noExtremes {
		x.least = float32(value)
	}
	x.least, x.most = min(x.least, float32(value)), max(x.most, float32(value))
}

func (e *Evidence) readLetters(short *contexts.Focus) {
	v, l := e.vocabulary, lettering{noExtremes, noExtremes, noExtremes, noExtremes, -float32(math.Log(e.vocabulary.Tokens))}
	once, place := 1/v.Tokens, 0
	for word, kept := range e.wordsKept {
		id, isCut := v.ID(word), bits.OnesCount32(kept)*len("一") < len(word)
		for _, r := range word {
			rate := v.LetterRate[text.Letter(r)]
			if kept&1 != 0 {
				l.surprise -= float32(math.Log(float64(rate) + once))
			}
			if kept&1 != 0 && isCut {
				nearby := float64(short.Letters[place])
				l.meaning.add((rateOf(v, id) + once) / (float64(rate) + 5*once))
				l.meaningNearby.add((short.Window.Count(id) + 0.1) / (nearby + 1))
				l.letterLift.add(math.Log((nearby + 0.5) / (short.ByChance(rate) + 0.5)))
				l.freedom.add((rateOf(v, v.ID(string(r))) + once) / (float64(rate) + 5*once))
			}
			place, kept = place+int(kept&1), kept>>1
		}
	}
	e.lettering = l
}

// rateOf returns a word's share of all tokens, or 0 if it is too rare for an id.
func rateOf(v *text.Vocabulary, id text.WordID) float64 {
	return float64(v.Rate[id]) * measure.Is(id != 0)
}

var letterGroup = measure.Group[Evidence]{
	Name: "characters",
	Measures: []pairMeasure{
		measure.Amount("least-meaning", func(e *Evidence) float64 { return float64(e.meaning.least) },
			"how readily the least telling character means its word", "指向最弱的字表示所取之词的程度", "指向最弱的字表示所取之詞的程度"),
		measure.Amount("best-meaning", func(e *Evidence) float64 { return float64(e.meaning.most) },
			"how readily the most telling character means its word", "指向最强的字表示所取之词的程度", "指向最強的字表示所取之詞的程度"),
		measure.Amount("least-meaning-nearby", func(e *Evidence) float64 { return float64(e.meaningNearby.least) },
			"how readily the least telling character means its word near the short form", "在短词附近，指向最弱的字表示所取之词的程度", "在短詞附近，指向最弱的字表示所取之詞的程度"),
		measure.Amount("best-meaning-nearby", func(e *Evidence) float64 { return float64(e.meaningNearby.most) },
			"how readily the most telling character means its word near the short form", "在短词附近，指向最强的字表示所取之词的程度", "在短詞附近，指向最強的字表示所取之詞的程度"),
		measure.Amount("least-character-lift", func(e *Evidence) float64 { return float64(e.letterLift.least) },
			"how often words with its least related character stand near the short form", "含关联最弱之字的词在短词附近出现的程度", "含關聯最弱之字的詞在短詞附近出現的程度"),
		measure.Amount("best-character-lift", func(e *Evidence) float64 { return float64(e.letterLift.most) },
			"how often words with its most related character stand near the short form", "含关联最强之字的词在短词附近出现的程度", "含關聯最強之字的詞在短詞附近出現的程度"),
		measure.Amount("surprise", func(e *Evidence) float64 { return float64(e.surprise) },
			"how unlikely a phrase holds these characters by chance", "短语碰巧含有这些字的可能性有多小", "片語碰巧含有這些字的可能性有多小"),
		measure.Amount("least-freedom", func(e *Evidence) float64 { return float64(e.freedom.least) },
			"how often its most bound character is a word alone", "最不自由的字单独成词的程度", "最不自由的字單獨成詞的程度"),
		measure.Amount("most-freedom", func(e *Evidence) float64 { return float64(e.freedom.most) },
			"how often its freest character is a word alone", "最自由的字单独成词的程度", "最自由的字單獨成詞的程度"),
	},
}
