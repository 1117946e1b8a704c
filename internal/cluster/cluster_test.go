package cluster_test

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/suoxie/suoxie/corpus"
	"github.com/suoxie/suoxie/internal/cluster"
	"github.com/suoxie/suoxie/internal/cluster/clustertest"
	"github.com/suoxie/suoxie/miner"
)

// faulty damages the shards or the receipts once the corpus is loaded.
type faulty struct {
	clustertest.Scheduler
	damage func(shards [][]byte, receipts []string)
}

func (f *faulty) Load(ctx context.Context, parts []string) (io.ReadCloser, error) {
	reply, err := f.Scheduler.Load(ctx, parts)
	if err != nil {
		return nil, err
	}
	text, err := io.ReadAll(reply)
	receipts := strings.SplitAfter(string(text), "\n")
	f.damage(f.Partitions, receipts)
	return io.NopCloser(strings.NewReader(strings.Join(receipts, ""))), err
}

func mine(t *testing.T, s cluster.Scheduler, paths ...string) error {
	t.Helper()
	m, err := miner.New(miner.DefaultOptions())
	if err != nil {
		t.Fatal(err)
	}
	input, err := corpus.Open(paths, corpus.Options{})
	if err != nil {
		t.Fatal(err)
	}
	_, _, err = cluster.Mine(t.Context(), m, s, input, 2)
	return err
}

var sample = []string{"../../testdata/sample/simplified.jsonl", "../../testdata/sample/traditional.jsonl"}

func TestALostOrDamagedLineFailsTheJob(t *testing.T) {
	for want, damage := range map[string]func([][]byte, []string){
		"40 articles were read and 20 mined": func(shards [][]byte, _ []string) { shards[1] = nil },
		"cut off or damaged":                 func(shards [][]byte, _ []string) { shards[1] = shards[1][:len(shards[1])-9] },
		"only 1 of the input's 2 parts":      func(_ [][]byte, receipts []string) { receipts[0] = "" },
		"once too often":                     func(_ [][]byte, receipts []string) { receipts[0] = receipts[1] },
		"line 2 is no whole receipt":         func(_ [][]byte, receipts []string) { receipts[1] = receipts[1][:100] },
	} {
		if err := mine(t, &faulty{damage: damage}, sample...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAFaultInAFileReachesTheDriverWithItsHint(t *testing.T) {
	path := filepath.Join(t.TempDir(), "news.jsonl.gz")
	if err := os.WriteFile(path, []byte("\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\x03"), 0o600); err != nil {
		t.Fatal(err)
	}
	err := mine(t, new(clustertest.Scheduler), sample[0], path)
	var hinted interface{ Hint() string }
	if !errors.As(err, &hinted) || hinted.Hint() == "" || err.Error() != path+": the file is cut off" {
		t.Errorf("got %v", err)
	}
}

func TestAReplyEndsOnlyWithAnEmptyLine(t *testing.T) {
	parent := cluster.NewParent(io.Discard, strings.NewReader("1\ta\n\n2\tb\n"), t.TempDir())
	for _, whole := range []bool{true, false} {
		reply, err := parent.Count(t.Context(), "words", strings.NewReader("plan"))
		if err != nil {
			t.Fatal(err)
		}
		if text, err := io.ReadAll(reply); (err == nil) != whole || len(text) != 4 {
			t.Errorf("got %q, %v", text, err)
		}
	}
}

func TestCancellingEndsTheWaitForAReply(t *testing.T) {
	silent, w := io.Pipe()
	defer w.Close()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	err := cluster.NewParent(io.Discard, silent, t.TempDir()).Rewrite(ctx, "segment", strings.NewReader("plan"))
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
