//go:build integration

package expand_test

import (
	"cmp"
	"fmt"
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

// minedList returns the list of a corpus from the folder SUOXIE_LISTS, where it
// is mined with default settings if it is missing.
func minedList(tb testing.TB, name string) *store.Store {
	path := filepath.Join(cmp.Or(os.Getenv("SUOXIE_LISTS"), tb.TempDir()), name+".db")
	if _, err := os.Stat(path); err != nil {
		m, err := miner.New(miner.DefaultOptions())
		must(tb, err)
		result, err := m.Mine(tb.Context(), miner.Documents(readNews(tb, name)))
		must(tb, err)
		must(tb, store.Save(tb.Context(), path, store.Create, result, store.Run{Articles: result.Articles}))
	}
	list, err := store.Open(tb.Context(), path)
	must(tb, err)
	tb.Cleanup(func() { list.Close() })
	return list
}

func load(tb testing.TB, list *store.Store) *expand.Expander {
	expander, err := expand.New(tb.Context(), list, expand.DefaultOptions())
	must(tb, err)
	tb.Cleanup(expander.Close)
	return expander
}

// BenchmarkOneLine times what the command does for one short line.
func BenchmarkOneLine(b *testing.B) {
	list := minedList(b, "sina")
	for b.Loop() {
		expander, err := expand.New(b.Context(), list, expand.DefaultOptions())
		must(b, err)
		expander.Rewrite("北大今天开学")
		expander.Close()
	}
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
	expander := load(b, minedList(b, "sina"))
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
