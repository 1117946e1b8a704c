//go:build unix

package main

import (
	"context"
	"fmt"
	"iter"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"strconv"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/suoxie/suoxie/corpus"
	"github.com/suoxie/suoxie/internal/rounds"
	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/segment"
	"github.com/suoxie/suoxie/store"
)

func (b *bench) speed() error {
	size := 0
	costs, err := b.measure(func() (c cost, err error) {
		out, err := b.inner("tag").Output()
		if err == nil {
			_, err = fmt.Sscan(string(out), &size, &c.wall, &c.cpu)
		}
		return c, err
	}, b.mine(b.paths...))
	if err != nil {
		return err
	}
	tag, mine := costs[0], costs[1]
	fmt.Printf("%.1f MB of text, %d threads, the median of %d runs\n\n", float64(size)/1e6, b.workers, b.runs)
	row("Tag alone", tag)
	row("suoxie mine", mine)
	row("ratio", mine.times(tag))
	fmt.Println("\nOne more run, by round. Each includes the merging and scoring that follow it.")
	timed := b.inner("rounds")
	timed.Stdout = os.Stdout
	return timed.Run()
}

func (b *bench) inner(mode string) *exec.Cmd {
	cmd := exec.Command(b.self, append([]string{mode, "-dir", b.dir, "-workers", strconv.Itoa(b.workers), "-memory", b.memory, "-polish", b.polish, "--"}, b.paths...)...)
	cmd.Stderr = os.Stderr
	return cmd
}

// eachDocument reads the corpus as mine does.
func (b *bench) eachDocument(use func(corpus.Document) error) error {
	input, err := corpus.Open(b.paths, corpus.Options{})
	if err != nil {
		return err
	}
	for doc, err := range input.Documents(context.Background()) {
		if err == nil {
			err = use(doc)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// tag prints the bytes of text, and the wall and CPU nanoseconds that Tag takes over them.
// The clock starts when the text is in memory and the dictionary is loaded.
func (b *bench) tag() error {
	var texts []string
	size := 0
	err := b.eachDocument(func(d corpus.Document) error {
		texts = append(texts, d.Title+"\n"+d.Text)
		size += len(texts[len(texts)-1])
		return nil
	})
	if err != nil {
		return err
	}
	segmenter, err := segment.New(segment.Options{})
	if err != nil {
		return err
	}
	defer segmenter.Close()
	segmenter.BaselineTag("") // loads the dictionary
	runtime.GC()
	started, cpu := time.Now(), ownCPU()
	err = rounds.Parallel(context.Background(), b.workers, len(texts), func(share iter.Seq[int]) error {
		for i := range share {
			segmenter.BaselineTag(texts[i])
		}
		return nil
	})
	fmt.Printf("%d %d %d\n", size, time.Since(started), ownCPU()-cpu)
	return err
}

// rounds mines through the library, which tells when each round starts.
func (b *bench) rounds() error {
	name, started, cpu := "read", time.Now(), ownCPU()
	next := func(round string) {
		row(name, cost{wall: time.Since(started), cpu: ownCPU() - cpu})
		name, started, cpu = round, time.Now(), ownCPU()
	}
	opts := miner.DefaultOptions()
	opts.Workers = b.workers
	opts.Progress = func(p miner.Progress) {
		if p.Done == 0 {
			next(p.Round)
		}
	}
	if b.memory != "" {
		size, err := humanize.ParseBytes(b.memory)
		if err != nil {
			return err
		}
		opts.Memory = int64(size)
	}
	m, err := miner.New(opts)
	if err != nil {
		return err
	}
	debug.SetMemoryLimit(m.HeapLimit())
	input, err := corpus.Open(b.paths, corpus.Options{})
	if err != nil {
		return err
	}
	ctx := context.Background()
	result, err := m.Mine(ctx, input.Documents(ctx))
	if err != nil {
		return err
	}
	next("save")
	defer next("")
	return store.Save(ctx, b.file("rounds.db"), store.Create, result, store.Run{Examples: opts.Examples})
}
