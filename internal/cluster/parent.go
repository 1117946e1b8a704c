package cluster

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
)

// A Parent is the [Scheduler] at the other end of two pipes. Each request is a line of JSON,
// and each reply is any number of lines and then an empty one.
type Parent struct {
	requests *json.Encoder
	replies  *bufio.Reader
	plans    string
}

type request struct {
	Do    string   `json:"do"` // load, rewrite or count
	Parts []string `json:"parts,omitempty"`
	Step  string   `json:"step,omitempty"`
	Plan  string   `json:"plan,omitempty"`
}

// NewParent returns a scheduler that writes requests and reads replies. It leaves the plans in
// the given folder, since a worker that takes over from a lost one needs the earlier ones too.
func NewParent(requests io.Writer, replies io.Reader, plans string) *Parent {
	return &Parent{json.NewEncoder(requests), bufio.NewReader(replies), plans}
}

// Load implements [Scheduler].
func (p *Parent) Load(ctx context.Context, parts []string) (io.ReadCloser, error) {
	return p.ask(ctx, request{Do: "load", Parts: parts})
}

// Rewrite implements [miner.Scheduler].
func (p *Parent) Rewrite(ctx context.Context, step string, plan io.Reader) error {
	reply, err := p.askForStep(ctx, "rewrite", step, plan)
	if err != nil {
		return err
	}
	defer reply.Close()
	_, err = io.Copy(io.Discard, reply)
	return err
}

// Count implements [miner.Scheduler].
func (p *Parent) Count(ctx context.Context, step string, plan io.Reader) (io.ReadCloser, error) {
	return p.askForStep(ctx, "count", step, plan)
}

func (p *Parent) askForStep(ctx context.Context, do, step string, plan io.Reader) (io.ReadCloser, error) {
	file, err := os.CreateTemp(p.plans, step+"-*.plan")
	if err != nil {
		return nil, err
	}
	_, err = io.Copy(file, plan)
	if err := cmp.Or(err, file.Close()); err != nil {
		return nil, err
	}
	return p.ask(ctx, request{Do: do, Step: step, Plan: file.Name()})
}

var errNoReply = errors.New("the scheduler stopped before it had replied")

func (p *Parent) ask(ctx context.Context, r request) (io.ReadCloser, error) {
	if err := p.requests.Encode(r); err != nil {
		return nil, err
	}
	reply, w := io.Pipe()
	go func() {
		defer context.AfterFunc(ctx, func() { w.CloseWithError(ctx.Err()) })()
		w.CloseWithError(p.copyReply(w))
	}()
	return reply, nil
}

func (p *Parent) copyReply(w io.Writer) error {
	for {
		line, err := p.replies.ReadBytes('\n')
		switch {
		case errors.Is(err, io.EOF):
			return errNoReply
		case err != nil || len(line) == 1:
			return err
		}
		if _, err := w.Write(line); err != nil {
			return err
		}
	}
}
