//go:build unix

package main

import (
	"context"
	"fmt"

	"github.com/suoxie/suoxie/corpus"
	"github.com/suoxie/suoxie/internal/cluster"
	"github.com/suoxie/suoxie/internal/cluster/clustertest"
	"github.com/suoxie/suoxie/miner"
)

// traffic prints figures that do not depend on the machine.
func (b *bench) traffic() error {
	size := 0
	err := b.eachDocument(func(d corpus.Document) error {
		size += len(d.Title) + 1 + len(d.Text)
		return nil
	})
	if err != nil {
		return err
	}
	input, err := corpus.Open(b.paths, corpus.Options{})
	if err != nil {
		return err
	}
	m, err := miner.New(miner.DefaultOptions())
	if err != nil {
		return err
	}
	var s clustertest.Scheduler
	if _, _, err := cluster.Mine(context.Background(), m, &s, input, b.workers); err != nil {
		return err
	}
	fmt.Printf("%.1f MB of text in %d partitions; kB for each MB of text:\n\n", float64(size)/1e6, len(s.Partitions))
	fmt.Printf("%-12s %8s %8s %8s %8s\n", "step", "plan", "shards", "shuffle", "reply")
	var total [4]int
	show := func(step string, bytes [4]int) {
		fmt.Printf("%-12s", step)
		for _, n := range bytes {
			fmt.Printf(" %8.1f", 1000*float64(n)/float64(size))
		}
		fmt.Println()
	}
	for _, t := range s.Traffic {
		bytes := [4]int{t.Plan, t.Shards, t.Shuffle, t.Reply}
		show(t.Step, bytes)
		for i, n := range bytes {
			total[i] += n
		}
	}
	show("total", total)
	return nil
}
