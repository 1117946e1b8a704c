package define

import (
	"slices"
	"strings"

	"github.com/suoxie/suoxie/internal/han"
	"github.com/suoxie/suoxie/internal/scorecard"
	"github.com/suoxie/suoxie/miner/internal/align"
	"github.com/suoxie/suoxie/miner/internal/formation"
	"github.com/suoxie/suoxie/miner/internal/measure"
)

// EdgeWordsStage judges where a full form starts by the words there.
var EdgeWordsStage = measure.NewWordStage("edge-words", (*Reading).pair, func(r *Reading, marks []scorecard.Mark) []scorecard.Mark {
	add := func(template rune, word string) {
		if word != r.Short {
			marks = append(marks, scorecard.Mark{Template: template, Text: word})
		}
	}
	words, before := r.FullWords(), r.before().Text
	first := strings.TrimSuffix(r.Full, r.shorter)
	add('b', before)
	add('B', string(han.Last(before)))
	add('f', first)
	add('F', string(han.First(first)))
	for _, w := range words[1:max(1, len(words)-1)] {
		add('i', w.Text)
	}
	return marks
})

// FormationStage judges a definition by its words and characters alone.
var FormationStage = measure.NewWordStage("definition-words", (*Definition).pair, func(d *Definition, marks []scorecard.Mark) []scorecard.Mark {
	return formation.Spelled(d.Marks(marks), d.Short, d.Full)
})

// Marks appends the features of the pair's words and characters.
func (d *Definition) Marks(marks []scorecard.Mark) []scorecard.Mark {
	return formation.Marks(marks, d.Short, d.Full, uint32(d.labelPlace()), d.wordsKept)
}

// wordsKept yields each word of the full form, with a bit for each of its kept characters.
func (r *Reading) wordsKept(yield func(string, uint32) bool) {
	full := []rune(r.Full)
	kept := align.Kept([]rune(r.Short), full, r.StartsWord)
	start, mask := 0, uint32(0)
	for i := range full {
		if mask |= measure.Count(slices.Contains(kept, i)) << (i - start); i+1 == len(full) || r.StartsWord(i+1) {
			if !yield(string(full[start:i+1]), mask) {
				return
			}
			start, mask = i+1, 0
		}
	}
}
