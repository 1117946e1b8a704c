package miner

import (
	"testing"
)

func TestOnlyABoundThatIsTooLowGetsAWarning(t *testing.T) {
	for _, c := range []struct {
		tokens float64
		memory int64
		want   string
	}{
		{1e4, MinMemory, ""},
		{3e7, MinMemory, "this corpus needs about 900 MB of memory, so the run may pass its bound of 314 MB"},
		{3e7, 900e6, ""},
	} {
		got := ""
		opts := Options{Memory: c.memory, Warn: func(message string) { got = message }}
		if opts.warnOfMemory(c.tokens); got != c.want {
			t.Errorf("%g tokens in %d bytes: got %q, want %q", c.tokens, c.memory, got, c.want)
		}
	}
}
