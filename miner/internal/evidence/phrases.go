package evidence

import (
	"math"

	"github.com/suoxie/suoxie/miner/internal/contexts"
	"github.com/suoxie/suoxie/miner/internal/measure"
	"github.com/suoxie/suoxie/miner/internal/term"
	"github.com/suoxie/suoxie/miner/internal/text"
)

// A substitution says how the short form fares in the full form's place beside its neighbours:
// 研究开发费用 speaks for 研发 if the corpus has 研发费用. It uses the counts of all terms,
// since a sample of a common word's contexts lacks most of its phrases.
type substitution struct {
	// lift is the mean log of how much more often than by chance the phrases occur, and best the highest.
	lift, best float32
	// found counts the phrases that occur well beyond chance.
	found float32
}

// substitute tries the short form beside each neighbour. join returns the id of such a phrase.
func (e *Evidence) substitute(neighbours contexts.Vector, counts *term.Table, join func(text.WordID) uint64) substitution {
	const smoothing, beyondChance = 0.5, 1.5
	v, s := e.vocabulary, substitution{best: measure.Absent}
	var total float32
	for id, uses := range neighbours.Sample(24) {
		if v.Hashes[id] == 0 || v.Roles[id] == text.Stop {
			continue
		}
		expected := float64(v.Rate[id]) * float64(e.ShortForm.Count)
		lift := float32(math.Log((counts.CountOf(join(id)) + smoothing) / (expected + smoothing)))
		s.lift, total = s.lift+float32(uses)*lift, total+float32(uses)
		s.best, s.found = max(s.best, lift), s.found+float32(measure.Count(lift > beyondChance))
	}
	if s.lift /= max(1, total); total == 0 {
		s.lift = measure.Absent
	}
	return s
}

func (e *Evidence) tryPhrases(full *contexts.Profile, counts *term.Table) {
	v, short := e.vocabulary, text.Hash(e.ShortForm.Text)
	e.afterLeft = e.substitute(full.Left, counts, func(id text.WordID) uint64 {
		return v.Hashes[id]*text.BasePowers[e.ShortForm.Length] + short
	})
	e.beforeRight = e.substitute(full.Right, counts, func(id text.WordID) uint64 {
		return short*text.BasePowers[v.Spellings[id].Length] + v.Hashes[id]
	})
}

var phraseGroup = measure.Group[Evidence]{
	Name: "phrases",
	Measures: []pairMeasure{
		measure.Amount("left-phrases", func(e *Evidence) float64 { return float64(e.afterLeft.lift) },
			"how readily the words before the full form precede the abbreviation", "全称的前邻词与简称搭配的程度", "全稱的前鄰詞與簡稱搭配的程度"),
		measure.Amount("right-phrases", func(e *Evidence) float64 { return float64(e.beforeRight.lift) },
			"how readily the words after the full form follow the abbreviation", "全称的后邻词与简称搭配的程度", "全稱的後鄰詞與簡稱搭配的程度"),
		measure.Amount("best-left-phrase", func(e *Evidence) float64 { return float64(e.afterLeft.best) },
			"the firmest phrase that ends in either form", "以两者结尾的最固定的搭配", "以兩者結尾的最固定的搭配"),
		measure.Amount("best-right-phrase", func(e *Evidence) float64 { return float64(e.beforeRight.best) },
			"the firmest phrase that starts with either form", "以两者开头的最固定的搭配", "以兩者開頭的最固定的搭配"),
		measure.Amount("shared-phrases", func(e *Evidence) float64 { return float64(e.afterLeft.found + e.beforeRight.found) },
			"phrases in which either form stands", "两者可以互换的搭配数", "兩者可以互換的搭配數"),
	},
}
