// Package clustertest has a scheduler that works in one process, for tests and measurements.
package clustertest

import (
	"bytes"
	"context"
	"io"
	"slices"
	"strings"

	"github.com/suoxie/suoxie/internal/cluster"
	"github.com/suoxie/suoxie/miner"
)

// A Scheduler implements [cluster.Scheduler], with a partition for each part of the corpus.
type Scheduler struct {
	// Partitions hold the shards, one a line.
	Partitions [][]byte
	// Traffic has a row for each step so far.
	Traffic []Traffic
}

// Traffic is the bytes that one step moved.
type Traffic struct {
	Step string
	// Plan goes to every worker, Shards stay there, Shuffle goes between workers and Reply comes back.
	Plan, Shards, Shuffle, Reply int
}

// Load implements [cluster.Scheduler].
func (s *Scheduler) Load(ctx context.Context, parts []string) (io.ReadCloser, error) {
	var receipts bytes.Buffer
	size := 0
	for _, part := range parts {
		var out bytes.Buffer
		if err := cluster.Pack(ctx, strings.NewReader(part), &out); err != nil {
			return nil, err
		}
		receipt := bytes.Index(out.Bytes(), []byte("receipt\t"))
		s.Partitions = append(s.Partitions, out.Next(receipt))
		receipts.Write(out.Bytes())
		size += receipt
	}
	s.Traffic = append(s.Traffic, Traffic{Step: "load", Shards: size, Shuffle: size, Reply: receipts.Len()})
	return io.NopCloser(&receipts), nil
}

// Rewrite implements [miner.Scheduler].
func (s *Scheduler) Rewrite(_ context.Context, step string, planFile io.Reader) error {
	plan, mapped, err := s.mapAll(step, planFile)
	s.Partitions = mapped
	s.Traffic = append(s.Traffic, Traffic{Step: step, Plan: len(plan), Shards: len(bytes.Join(mapped, nil))})
	return err
}

// Count implements [miner.Scheduler].
func (s *Scheduler) Count(_ context.Context, step string, planFile io.Reader) (io.ReadCloser, error) {
	plan, mapped, err := s.mapAll(step, planFile)
	if err != nil {
		return nil, err
	}
	shuffled := bytes.Join(slices.SortedFunc(bytes.Lines(bytes.Join(mapped, nil)), bytes.Compare), nil)
	var merged bytes.Buffer
	err = miner.MergeStep(step, bytes.NewReader(plan), bytes.NewReader(shuffled), &merged)
	s.Traffic = append(s.Traffic, Traffic{Step: step, Plan: len(plan), Shuffle: len(shuffled), Reply: merged.Len()})
	return io.NopCloser(&merged), err
}

func (s *Scheduler) mapAll(step string, planFile io.Reader) (plan []byte, mapped [][]byte, err error) {
	if plan, err = io.ReadAll(planFile); err != nil {
		return nil, nil, err
	}
	for _, shards := range s.Partitions {
		var out bytes.Buffer
		if err := miner.MapStep(step, bytes.NewReader(plan), bytes.NewReader(shards), &out); err != nil {
			return nil, nil, err
		}
		mapped = append(mapped, out.Bytes())
	}
	return plan, mapped, nil
}
