// Package text turns documents into shards of tokens: it drops repeated articles and
// sentences, segments the rest once, and counts the words.
package text

import (
	"context"

	"github.com/suoxie/suoxie/internal/rounds"
)

// A Corpus is segmented text without its repeats, which rounds can read again and again.
type Corpus struct {
	Shards     rounds.Shards[Shard]
	Workers    int
	Words      rounds.Table[WordCounts]
	Vocabulary *Vocabulary
}

// Steps are the package's rounds, for a cluster's workers.
var Steps = []rounds.Step{findRepeats, segmentShards, countWords}

// Segment rewrites packed shards to segmented ones.
func Segment(ctx context.Context, shards rounds.Shards[Shard], workers int, userDicts []string) (*Corpus, error) {
	owners, err := findRepeats.Run(ctx, shards, new(NoPlan))
	if err != nil {
		return nil, err
	}
	if err := segmentShards.Run(ctx, shards, &segmentPlan{Repeats: newRepeats(owners), UserDicts: userDicts}); err != nil {
		return nil, err
	}
	words, err := countWords.Run(ctx, shards, new(NoPlan))
	if err != nil {
		return nil, err
	}
	return &Corpus{Shards: shards, Workers: workers, Words: words, Vocabulary: newVocabulary(words)}, nil
}
