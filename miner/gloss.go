package miner

import (
	_ "embed"
	"strings"
	"sync"
)

// Text is one phrase in three languages.
type Text struct{ English, Simplified, Traditional string }

//go:embed glosses.tsv
var glossFile string

var glosses = sync.OnceValue(func() map[string]Text {
	table := map[string]Text{}
	for line := range strings.Lines(glossFile) {
		if cells := strings.Split(strings.TrimSpace(line), "\t"); len(cells) == 4 {
			table[cells[0]] = Text{cells[1], cells[2], cells[3]}
		}
	}
	return table
})

// Gloss puts an [Evidence.Feature] or a [Pair.StoppedBy] in plain words. An unknown name stands for itself.
func Gloss(featureOrRule string) Text {
	if text, found := glosses()[featureOrRule]; found {
		return text
	}
	return Text{featureOrRule, featureOrRule, featureOrRule}
}
