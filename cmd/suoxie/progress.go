package main

import (
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/suoxie/suoxie/corpus"
	"github.com/suoxie/suoxie/miner"
)

// A progress bar follows the reading of a corpus and then each of the miner's rounds.
// It draws only on a terminal.
type progress struct {
	mu    sync.Mutex
	round miner.Progress
	// stop erases the bar.
	stop func()
}

func startProgress(w io.Writer, input *corpus.Corpus) *progress {
	p := &progress{stop: func() {}}
	if !isTerminal(w) {
		return p
	}
	stopping := make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() { p.draw(w, input, stopping) })
	p.stop = sync.OnceFunc(func() {
		close(stopping)
		drawing.Wait()
	})
	return p
}

// show suits miner.Options.Progress.
func (p *progress) show(round miner.Progress) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.round = round
}

// A bar that cannot be drawn is no reason to stop mining, so draw drops the errors.
func (p *progress) draw(w io.Writer, input *corpus.Corpus, stopping <-chan struct{}) {
	const steps = 1000
	bar := progressbar.NewOptions(steps, progressbar.OptionSetWriter(w), progressbar.OptionSetWidth(30),
		progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false))
	defer func() { _ = bar.Clear() }()
	started := time.Now()
	for tick := time.Tick(100 * time.Millisecond); ; {
		select {
		case <-stopping:
			return
		case <-tick:
		}
		name, done, total := p.state(input)
		bar.Describe(fmt.Sprintf("%6s  %-12s", time.Since(started).Round(time.Second), name))
		_ = bar.Set64(min(steps-1, steps*done/max(1, total))) // a full bar would draw no more
	}
}

func (p *progress) state(input *corpus.Corpus) (name string, done, total int64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.round.Round != "" {
		return p.round.Round, int64(p.round.Done), int64(p.round.Total)
	}
	if done, total = input.Progress(); total == 0 {
		return fmt.Sprintf("read %d MB", done/1e6), 0, 0
	}
	return "reading", done, total
}
