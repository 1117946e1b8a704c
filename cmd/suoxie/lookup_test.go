package main

import (
	"context"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/suoxie/suoxie/internal/listtest"
)

// A silentInput is a terminal on which Ctrl-C is pressed as soon as a program waits for it.
type silentInput struct {
	interrupt func()
	closed    <-chan struct{}
}

func (in silentInput) Read([]byte) (int, error) {
	in.interrupt()
	<-in.closed
	return 0, io.EOF
}

func TestTheFirstInterruptEndsAWaitForDecisionsOrQueries(t *testing.T) {
	path := listtest.Open(t, "北大 北京大学").Path()
	for _, command := range []string{"lookup -", "decisions import -", "review --queries -"} {
		ctx, interrupt := context.WithCancel(t.Context())
		var stderr strings.Builder
		code := Run(ctx, append(strings.Fields(command), "--db", path), silentInput{interrupt, t.Context().Done()}, io.Discard, &stderr)
		if code != exitFailure || stderr.String() != "suoxie: interrupted\n" {
			t.Errorf("%s: exit code %d, %s", command, code, &stderr)
		}
	}
}

func BenchmarkLookupLog(b *testing.B) {
	path := listtest.Open(b, "北大 北京大学").Path()
	for _, terms := range []int{10_000, 100_000} {
		var log strings.Builder
		for i := range terms {
			fmt.Fprintf(&log, "查询词%d\n", i)
		}
		b.Run(fmt.Sprint(terms), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if code := Run(b.Context(), []string{"lookup", "-", "--db", path}, strings.NewReader(log.String()), io.Discard, b.Output()); code != exitOK {
					b.Fatalf("exit code %d", code)
				}
			}
		})
	}
}
