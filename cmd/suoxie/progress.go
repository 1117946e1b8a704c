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

const steps = 1000

// A progress bar follows the reading of a corpus and then each of the miner's rounds.
// It draws only on a terminal.
type progress struct {
	mu    sync.Mutex
	round miner.Progress
	bar   *progressbar.ProgressBar // nil if none is drawn
	// stop erases the bar.
	stop func()
}

func startProgress(w io.Writer, input *corpus.Corpus) *progress {
	p := &progress{stop: func() {}}
	if !isTerminal(w) {
		return p
	}
	p.bar = progressbar.NewOptions(steps, progressbar.OptionSetWriter(w), progressbar.OptionSetWidth(30),
		progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false))
	stopping := make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() { p.draw(input, stopping) })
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

// pause erases the bar, and keeps it off the line while write runs.
func (p *progress) pause(write func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.bar != nil {
		_ = p.bar.Clear()
	}
	write()
}

// A bar that cannot be drawn is no reason to stop mining, so draw drops the errors.
func (p *progress) draw(input *corpus.Corpus, stopping <-chan struct{}) {
	defer p.pause(func() {})
	started := time.Now()
	for tick := time.Tick(100 * time.Millisecond); ; {
		select {
		case <-stopping:
			return
		case <-tick:
		}
		p.mu.Lock()
		name, done, total := p.state(input)
		p.bar.Describe(fmt.Sprintf("%6s  %-12s", time.Since(started).Round(time.Second), name))
		_ = p.bar.Set64(min(steps-1, steps*done/max(1, total))) // a full bar would draw no more
		p.mu.Unlock()
	}
}

func (p *progress) state(input *corpus.Corpus) (name string, done, total int64) {
	if p.round.Round != "" {
		return p.round.Round, int64(p.round.Done), int64(p.round.Total)
	}
	if done, total = input.Progress(); total == 0 {
		return fmt.Sprintf("read %d MB", done/1e6), 0, 0
	}
	return "reading", done, total
}
