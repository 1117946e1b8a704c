package miner

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"
)

var updateGolden = flag.Bool("update", false, "rewrite testdata/sample.tsv")

func TestTheSampleGivesItsWholeList(t *testing.T) {
	const path = "testdata/sample.tsv"
	var got strings.Builder
	for _, p := range sampleResult(t).Pairs {
		fmt.Fprintf(&got, "%s\t%s\t%.2f\t%s\t%s\t%s\n", p.Short, p.Full, p.Score, p.Kind, p.Source, p.Sense)
	}
	if *updateGolden {
		if err := os.WriteFile(path, []byte(got.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if want, err := os.ReadFile(path); err != nil || got.String() != string(want) {
		t.Errorf("the list differs from %s (%v); if it is right, run with -update:\n%s", path, err, got.String())
	}
}
