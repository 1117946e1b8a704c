package main

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/suoxie/suoxie/miner"
)

// minerFlags set up the miner of any command that segments a corpus.
type minerFlags struct{ opts miner.Options }

func (f *minerFlags) register(cmd *cobra.Command) {
	f.opts = miner.DefaultOptions()
	flags := cmd.Flags()
	flags.Var((*count)(&f.opts.Workers), "workers", "work on `N` cores (default: all)")
	flags.Var((*memorySize)(&f.opts.Memory), "memory", "stay within `SIZE` of memory, such as 700MB or 4GB (default: half of the machine's)")
	flags.StringArrayVar(&f.opts.UserDicts, "user-dict", nil, "teach the segmenter the words in `FILE`, one a line; may be repeated")
}

// newMiner holds the whole process to the memory bound of the miner that it returns.
func (f *minerFlags) newMiner(progress func(miner.Progress)) (*miner.Miner, error) {
	opts := f.opts
	opts.Progress = progress
	m, err := miner.New(opts)
	if err != nil {
		return nil, err
	}
	debug.SetMemoryLimit(min(m.HeapLimit(), debug.SetMemoryLimit(-1)))
	// The heap is mostly arrays without pointers, so collecting often costs little.
	debug.SetGCPercent(25)
	return m, nil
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
