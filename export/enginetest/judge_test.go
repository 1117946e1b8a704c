//go:build integration

package enginetest

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/suoxie/suoxie/corpus"
)

var unjudgedPath = flag.String("unjudged", "", "write the sampled hits that lack a judgement to this `file`, with their text")

const (
	sampledHits = 100
	// leastJudged is the fewest verdicts from which precision is worth guarding.
	leastJudged = 30
)

// A hit is an article that a query finds only with synonyms.
type hit struct {
	query    string
	synonyms []string
	article  *corpus.Document
	lot      uint64
}

func byLot(a, b hit) int { return cmp.Compare(a.lot, b.lot) }

func (h hit) key() string { return h.query + "\t" + h.article.ID }

// oneForEachQuery keeps each query's first hit, in the order of the queries' own lots,
// so that a query with many hits counts no more than one with few.
func oneForEachQuery(hits []hit) (firsts []hit) {
	seen := map[string]bool{}
	for _, h := range hits {
		if !seen[h.query] {
			seen[h.query], firsts = true, append(firsts, h)
		}
	}
	slices.SortFunc(firsts, func(a, b hit) int { return cmp.Compare(lot(a.query), lot(b.query)) })
	return firsts
}

type judgements struct {
	right    map[string]bool
	unjudged map[string]hit
}

func readJudgements(t *testing.T) judgements {
	data, err := os.ReadFile("testdata/judged.tsv")
	check(t, err)
	j := judgements{map[string]bool{}, map[string]hit{}}
	for line := range strings.Lines(string(data)) {
		switch verdict, key, _ := strings.Cut(strings.TrimSpace(line), "\t"); verdict {
		case "right", "wrong":
			j.right[key] = verdict == "right"
		default:
			if !strings.HasPrefix(line, "#") {
				t.Fatalf("judged.tsv: %q", line)
			}
		}
	}
	return j
}

type tally struct{ right, judged, sampled int }

func (t tally) share() float64 { return float64(t.right) / float64(t.judged) }

func (t tally) String() string {
	return fmt.Sprintf("%d/%d (%d unjudged)", t.right, t.judged, t.sampled-t.judged)
}

func (j judgements) precision(hits []hit) (t tally) {
	for _, h := range hits[:min(len(hits), sampledHits)] {
		t.sampled++
		right, ok := j.right[h.key()]
		if !ok {
			j.unjudged[h.key()] = h
			continue
		}
		t.judged++
		if right {
			t.right++
		}
	}
	return t
}

// writeUnjudged mixes all engines and directions, and shows no score, so that judging is blind.
func (j judgements) writeUnjudged(t *testing.T) {
	if *unjudgedPath == "" {
		return
	}
	var out strings.Builder
	for _, h := range slices.SortedFunc(maps.Values(j.unjudged), byLot) {
		fmt.Fprintf(&out, "%s\t%s\n", h.key(), h.passages())
	}
	check(t, os.WriteFile(*unjudgedPath, []byte(out.String()), 0o600))
}

// passages shows the first places where a synonym stands, even split by marks, or else how the article begins.
func (h hit) passages() string {
	text := strings.Join(strings.Fields(h.article.Text), " ")
	patterns := make([]string, len(h.synonyms))
	for i, synonym := range h.synonyms {
		patterns[i] = strings.Join(strings.Split(synonym, ""), `[^\pL\pN]*`)
	}
	found := regexp.MustCompile(`(?i).{0,12}(?:`+strings.Join(patterns, "|")+`).{0,10}`).FindAllString(text, 2)
	if len(found) == 0 {
		return fmt.Sprintf("%.40s", text)
	}
	return strings.Join(found, " … ")
}
