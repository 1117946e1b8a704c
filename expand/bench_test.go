//go:build integration

package expand_test

import (
	"cmp"
	"flag"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/suoxie/suoxie/expand"
	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/segment"
	"github.com/suoxie/suoxie/store"
)

var lists = flag.String("lists", "", "a `folder` with sina.db, taiwan.db and cctv.db, to save mining them")

// minedList returns the list of a corpus, mined with default settings.
func minedList(b *testing.B, name string) *store.Store {
	path := filepath.Join(cmp.Or(*lists, b.TempDir()), name+".db")
	if *lists == "" {
		m, err := miner.New(miner.DefaultOptions())
		if err != nil {
			b.Fatal(err)
		}
		result, err := m.Mine(b.Context(), miner.Documents(readNews(b, name)))
		if err != nil {
			b.Fatal(err)
		}
		if err := store.Save(b.Context(), path, store.Create, result, store.Run{}); err != nil {
			b.Fatal(err)
		}
	}
	list, err := store.Open(b.Context(), path)
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { list.Close() })
	return list
}

func minedExpander(b *testing.B, name string) *expand.Expander {
	expander, err := expand.New(b.Context(), minedList(b, name), expand.DefaultOptions())
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(expander.Close)
	return expander
}

// BenchmarkStream times Lines against gojieba's own Tag, on one core, over every
// tenth article. They take turns, so that other load on the machine hits both.
func BenchmarkStream(b *testing.B) {
	const articlesPerTurn = 200
	var texts []string
	for i, d := range readNews(b, "sina") {
		if i%10 == 0 {
			texts = append(texts, d.Title+"\n"+d.Text+"\n")
		}
	}
	expander := minedExpander(b, "sina")
	segmenter, err := segment.New(segment.Options{})
	if err != nil {
		b.Fatal(err)
	}
	defer segmenter.Close()

	var tagging, expanding time.Duration
	megabytes := 0.0
	for b.Loop() {
		for turn := range slices.Chunk(texts, articlesPerTurn) {
			input := strings.Join(turn, "")
			megabytes += float64(len(input)) / 1e6
			start := time.Now()
			for _, text := range turn {
				segmenter.BaselineTag(text)
			}
			tagging += time.Since(start)
			start = time.Now()
			for piece, err := range expander.Lines(strings.NewReader(input)) {
				if err != nil {
					b.Fatal(err)
				}
				fmt.Fprint(io.Discard, expand.Apply(piece.Text, piece.Matches))
			}
			expanding += time.Since(start)
		}
	}
	b.ReportMetric(megabytes/tagging.Seconds(), "Tag-MB/s")
	b.ReportMetric(megabytes/expanding.Seconds(), "expand-MB/s")
	b.ReportMetric(tagging.Seconds()/expanding.Seconds(), "expand/Tag")
}

// An expansion is a change to a real article.
type expansion struct {
	// key is a row of testdata/judged.tsv without its verdict.
	key, snippet string
	lot          uint32
}

// BenchmarkJudgedExpansions draws 200 expansions and looks up their verdicts.
// It prints those that have none, with their surroundings, to be judged.
func BenchmarkJudgedExpansions(b *testing.B) {
	data, err := os.ReadFile("testdata/judged.tsv")
	if err != nil {
		b.Fatal(err)
	}
	verdicts := map[string]string{}
	for line := range strings.Lines(string(data)) {
		verdict, key, _ := strings.Cut(strings.TrimSpace(line), "\t")
		verdicts[key] = verdict
	}
	counts := map[string]float64{}
	for b.Loop() {
		clear(counts)
		for _, x := range slices.Concat(drawExpansions(b, "sina", 100), drawExpansions(b, "taiwan", 50), drawExpansions(b, "cctv", 50)) {
			counts[verdicts[x.key]]++
			if verdicts[x.key] == "" {
				fmt.Printf("?\t%s\t%q\n", x.key, x.snippet)
			}
		}
	}
	b.ReportMetric(counts["right"], "right")
	b.ReportMetric(counts["wrong"], "wrong")
	b.ReportMetric(counts[""], "unjudged")
}

// drawExpansions draws by hash among all the expansions in a tenth of the
// articles, so that a slightly different list gives nearly the same sample.
func drawExpansions(b *testing.B, name string, n int) []expansion {
	const margin = 60
	expander := minedExpander(b, name)
	var all []expansion
	for _, d := range readNews(b, name) {
		if fold := foldOf(d); *tuning && fold != 0 || !*tuning && fold != trainingFolds {
			continue
		}
		text := d.Title + "\n" + d.Text
		for piece, err := range expander.Lines(strings.NewReader(text)) {
			if err != nil {
				b.Fatal(err)
			}
			for _, m := range piece.Matches {
				start, end := int(piece.Offset)+m.Start, int(piece.Offset)+m.End
				place := fmt.Sprintf("%s\t%s\t%d", name, d.ID, start)
				all = append(all, expansion{
					key:     place + "\t" + m.Abbreviation + "\t" + m.FullForm,
					snippet: strings.ToValidUTF8(text[max(0, start-margin):start]+"【"+m.Abbreviation+"】"+text[end:min(len(text), end+margin)], ""),
					lot:     crc32.ChecksumIEEE([]byte(place)),
				})
			}
		}
	}
	slices.SortFunc(all, func(a, b expansion) int { return cmp.Compare(a.lot, b.lot) })
	if len(all) < n {
		b.Fatalf("%s gave only %d expansions", name, len(all))
	}
	return all[:n]
}
