package miner

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"runtime"

	"github.com/pbnjay/memory"
)

// DefaultMinScore is the score from which a pair is listed. See docs/figures.md for what it gives.
const DefaultMinScore = 0.89

// MinMemory is the smallest memory bound: the segmenter's dictionary and a few shards need that much.
const MinMemory = 300 << 20

// Options configure a Miner. Start from [DefaultOptions].
type Options struct {
	// UserDicts are files of extra words for the segmenter; see segment.Options.
	UserDicts []string
	// Workers is the number of shards worked on at once. Zero means one for each core.
	Workers int
	// Memory is the bytes that the run should stay within, by spilling to a temporary file.
	// Zero means half of the machine's. To hold the garbage collector to it too, a program
	// passes [Miner.HeapLimit] to debug.SetMemoryLimit.
	Memory int64
	// MinScore is the score from which a pair is listed.
	MinScore float64
	// Examples is the number of example sentences kept for each form.
	Examples int
	// Model scores the candidates. Nil means the embedded model.
	Model *Model
	// Known is what the user already has. Its full forms become candidates whatever their
	// frequency, and its pairs are listed where the corpus uses them.
	Known []KnownPair
	// Accepted pairs change no score. Each is counted, spelled and given examples and a sense
	// as a listed pair is, and stands among the near misses if it is not listed.
	Accepted []KnownPair
	// Progress, if set, is called as the rounds advance, never concurrently.
	Progress func(Progress)
	// Warn, if set, is told as soon as the corpus is segmented if it needs more than Memory.
	Warn func(message string)
}

// A KnownPair is a pair that a user vouches for, in any script, or a full form alone.
type KnownPair struct {
	// Short is empty for a name whose abbreviation is not known.
	Short, Full string
	// Kind is empty where the model is to tell.
	Kind Kind
	// Wrong says that the pair must not be listed.
	Wrong bool
}

// Progress says that a round has read Done of Total shards. The "terms" round runs three times.
type Progress struct {
	Round       string
	Done, Total int
}

// DefaultOptions returns the settings of the suoxie command.
func DefaultOptions() Options { return Options{MinScore: DefaultMinScore, Examples: 3} }

// complete checks the options and fills in what they leave open.
func (o *Options) complete() error {
	switch {
	case o.Workers < 0 || o.Examples < 0:
		return errors.New("the numbers of workers and examples cannot be negative")
	case !(o.MinScore >= 0 && o.MinScore <= 1):
		return fmt.Errorf("the minimum score %v is not between 0 and 1", o.MinScore)
	case o.Memory != 0 && o.Memory < MinMemory:
		return fmt.Errorf("mining needs at least %d MB of memory", MinMemory>>20)
	}
	o.Memory = cmp.Or(o.Memory, max(MinMemory, int64(memory.TotalMemory()/2)))
	// A worker holds a shard and its tally.
	const workerMemory = 128 << 20
	o.Workers = min(cmp.Or(o.Workers, runtime.GOMAXPROCS(0)), int(o.Memory/workerMemory))
	if o.Progress == nil {
		o.Progress = func(Progress) {}
	}
	return nil
}

// fixedMemory is what a run needs beside its shards and rows: the dictionary, the merged
// counts of a few hundred megabytes of text, and room for the garbage collector.
const fixedMemory = 600 << 20

// maxBudget is the most that shards take, and half of what rows do, however high the bound.
// Reading the rest back from the system's file cache costs little.
const maxBudget = 64 << 20

// budgets shares the memory between the shards and the rows that wait to be merged.
func (o *Options) budgets() (shards, rows int64) {
	spare := max(0, o.Memory-fixedMemory)
	return min(spare/8, maxBudget), min(spare/8, 2*maxBudget)
}

// memoryNeeded estimates, in whole hundreds of megabytes, the least bound that holds for a corpus.
// The curve is fitted to news of 5 to 80 million tokens.
func memoryNeeded(tokens float64) int64 {
	megabytes := 200 + 35*math.Pow(tokens/1e6, 0.88)
	return int64(math.Ceil(megabytes/100)) * 100e6
}

// warnOfMemory says so if the bound is too low for a corpus.
func (o *Options) warnOfMemory(tokens float64) {
	if need := memoryNeeded(tokens); need > o.Memory && o.Warn != nil {
		o.Warn(fmt.Sprintf("this corpus needs about %d MB of memory, so the run may pass its bound of %d MB", need/1e6, o.Memory/1e6))
	}
}
