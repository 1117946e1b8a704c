//go:build unix

package main

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"math/rand/v2"
	"os"

	"github.com/dustin/go-humanize"
)

func (b *bench) compare(smallName, largeName string, small, large func() (cost, error)) error {
	costs, err := b.measure(small, large)
	if err != nil {
		return err
	}
	row(smallName, costs[0])
	row(largeName, costs[1])
	row("ratio", costs[1].times(costs[0]))
	return nil
}

// bounded fails if mine goes past its bound.
func (b *bench) bounded() error {
	b.memory = cmp.Or(b.memory, "700MB")
	bound, err := humanize.ParseBytes(b.memory)
	if err != nil {
		return err
	}
	costs, err := b.measure(b.mine(b.paths...))
	if err != nil {
		return err
	}
	row("--memory "+b.memory, costs[0])
	if costs[0].peak > int64(bound) {
		return fmt.Errorf("the peak is past %s", b.memory)
	}
	return nil
}

// extremes mines each text at a quarter of its size too, so linear time gives a ratio of at most 4.
func (b *bench) extremes() error {
	// Zipf's law over common and rare characters, so that runs of them recur as words do.
	zipf := rand.NewZipf(rand.New(rand.NewPCG(1, 2)), 1.1, 10, 5000)
	for _, text := range []struct {
		name   string
		pieces int
		piece  func() string
	}{
		{"a 20 MB line without punctuation", 20_000_000 / 3, func() string { return string('一' + rune(zipf.Uint64()*4)) }},
		{"one phrase a million times", 1e6, func() string { return "中央研究院简称中研院" }},
		{"one sentence a million times", 1e6, func() string { return "中央研究院（中研院）。" }},
	} {
		var jobs []func() (cost, error)
		for _, pieces := range []int{text.pieces / 4, text.pieces} {
			path := b.file(fmt.Sprint(pieces, ".txt"))
			err := writeFile(path, func(w io.Writer) (err error) {
				for i := 0; i < pieces && err == nil; i++ {
					_, err = io.WriteString(w, text.piece())
				}
				return err
			})
			if err != nil {
				return err
			}
			jobs = append(jobs, b.mine(path))
		}
		fmt.Println(text.name)
		if err := b.compare("  a quarter", "  all", jobs[0], jobs[1]); err != nil {
			return err
		}
		fmt.Println()
	}
	return nil
}

func writeFile(path string, write func(io.Writer) error) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	w := bufio.NewWriter(file)
	return cmp.Or(write(w), w.Flush(), file.Close())
}
