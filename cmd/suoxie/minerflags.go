package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/segment"
	"github.com/suoxie/suoxie/store"
)

// minerFlags set up a miner.
type minerFlags struct {
	opts  miner.Options
	model string
	// userDict is the text of the user dictionaries: an earlier run's, or else what newMiner read.
	userDict string
}

// register adds the flags of any command that segments a corpus.
func (f *minerFlags) register(cmd *cobra.Command) {
	f.opts = miner.DefaultOptions()
	flags := cmd.Flags()
	flags.Var((*count)(&f.opts.Workers), "workers", "work on `N` cores (default: all)")
	flags.Var((*memorySize)(&f.opts.Memory), "memory", "stay within `SIZE` of memory, such as 700MB or 4GB (default: half of the machine's)")
	flags.StringArrayVar(&f.opts.UserDicts, "user-dict", nil, "teach the segmenter the words in `FILE`, one a line; may be repeated")
}

// registerListing adds, after register, the flags of a command that makes a list.
func (f *minerFlags) registerListing(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.Var((*probability)(&f.opts.MinScore), "min-score", "list the pairs that score at least `P`, from 0 to 1")
	flags.Var((*count)(&f.opts.Examples), "examples", "keep `N` example sentences of each form; 0 leaves no article text in the list")
	flags.StringVar(&f.model, "model", "", "score pairs with the model in `FILE`, made by train (default: the built-in one)")
}

// newMiner returns a miner and a function to call when it has done its work.
// It holds the whole process to the miner's memory bound.
func (f *minerFlags) newMiner(progress func(miner.Progress)) (m *miner.Miner, done func(), err error) {
	opts := f.opts
	opts.Progress = progress
	if opts.Model, err = loadModel(f.model); err != nil {
		return nil, nil, err
	}
	done = func() {}
	if len(opts.UserDicts) > 0 {
		f.userDict, err = readUserDicts(opts.UserDicts)
	} else if f.userDict != "" {
		var path string
		path, err = writeTemporary(f.userDict)
		opts.UserDicts, done = []string{path}, func() { os.Remove(path) }
	}
	if err == nil {
		m, err = miner.New(opts)
	}
	if err != nil {
		done()
		return nil, nil, err
	}
	debug.SetMemoryLimit(min(m.HeapLimit(), debug.SetMemoryLimit(-1)))
	// The heap is mostly arrays without pointers, so collecting often costs little.
	debug.SetGCPercent(25)
	return m, done, nil
}

// describeRun returns what the list records about a run with these flags.
func (f *minerFlags) describeRun(cmd *cobra.Command, inputs []string) store.Run {
	run := store.Run{
		Version: version(), Method: methodEvidence, MinScore: f.opts.MinScore, Examples: f.opts.Examples,
		Inputs: inputs, UserDict: f.userDict, Settings: map[string]string{},
	}
	cmd.Flags().Visit(func(flag *pflag.Flag) { run.Settings[flag.Name] = flag.Value.String() })
	delete(run.Settings, "db")
	return run
}

// loadModel returns nil, which means the built-in model, for an empty path.
func loadModel(path string) (*miner.Model, error) {
	if path == "" {
		return nil, nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	model, err := miner.LoadModel(file)
	if err != nil {
		return nil, withHint(fmt.Errorf("%s: %w", path, err), "--model takes a file that `suoxie train` wrote")
	}
	return model, nil
}

func readUserDicts(paths []string) (string, error) {
	var all strings.Builder
	for _, path := range paths {
		// The segmenter reads the file again, and would find a pipe empty.
		if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
			return "", fmt.Errorf("user dictionary %s: not a regular file", path)
		}
		text, err := segment.ReadUserDict(path)
		if err != nil {
			return "", err
		}
		all.WriteString(strings.TrimSpace(text) + "\n")
	}
	return all.String(), nil
}

func writeTemporary(text string) (path string, err error) {
	file, err := os.CreateTemp("", "suoxie-")
	if err != nil {
		return "", err
	}
	_, err = file.WriteString(text)
	return file.Name(), cmp.Or(err, file.Close())
}

// A memorySize is a flag's number of bytes, written with a unit.
type memorySize int64

func (m *memorySize) Type() string { return "string" }

func (m *memorySize) String() string {
	if *m == 0 {
		return ""
	}
	return humanize.Bytes(uint64(*m))
}

func (m *memorySize) Set(text string) error {
	size, err := humanize.ParseBytes(text)
	switch {
	case err != nil || int64(size) < 0:
		return errors.New("want a size such as 700MB or 4GB")
	case size < miner.MinMemory:
		return fmt.Errorf("want at least %s, with its unit", humanize.IBytes(miner.MinMemory))
	}
	*m = memorySize(size)
	return nil
}
