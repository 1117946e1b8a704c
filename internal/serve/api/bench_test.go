package api

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/suoxie/suoxie/internal/listtest"
	"github.com/suoxie/suoxie/store"
)

const benchedPairs = 5000

func benchedShort(i int) string { return string([]rune{'一' + rune(i/100), '丁' + rune(i%100)}) }

func benchedList(pairs int) string {
	var list strings.Builder
	for i := range pairs {
		fmt.Fprintf(&list, "%[1]s %[1]s研究中心\n", benchedShort(i))
	}
	return list.String()
}

// BenchmarkLookUp asks one term after another over the loopback. The client, the server and the
// writer share one process, so the figures are a floor.
func BenchmarkLookUp(b *testing.B) {
	b.Run("at rest", func(b *testing.B) { benchLookUps(b, run(b, benchedList(benchedPairs), Options{})) })
	b.Run("while updates commit", func(b *testing.B) {
		s := run(b, benchedList(benchedPairs), Options{})
		result, err := listtest.Result(benchedList(benchedPairs + 1))
		must(b, err)
		stop, commits := make(chan bool), make(chan int)
		go func() {
			for n := 0; ; n++ {
				select {
				case <-stop:
					commits <- n
					return
				default:
				}
				if err := store.Save(b.Context(), s.path, store.Replace, result, listtest.Run()); err != nil {
					b.Error(err)
				}
			}
		}()
		benchLookUps(b, s)
		close(stop)
		b.ReportMetric(float64(<-commits), "commits")
	})
}

func benchLookUps(b *testing.B, s running) {
	var waits []time.Duration
	for b.Loop() {
		start := time.Now()
		if got := s.get(b, "/lookup?q="+url.QueryEscape(benchedShort(len(waits)%benchedPairs))); got.status != http.StatusOK || got.body == "[]\n" {
			b.Fatalf("got %+v", got)
		}
		waits = append(waits, time.Since(start))
	}
	slices.Sort(waits)
	b.ReportMetric(float64(len(waits))/b.Elapsed().Seconds(), "look-ups/s")
	b.ReportMetric(waits[len(waits)*99/100].Seconds()*1000, "p99-ms")
}

// BenchmarkChange gives the longest time from a decision until an export shows it.
func BenchmarkChange(b *testing.B) {
	s := run(b, benchedList(benchedPairs), Options{})
	var longest time.Duration
	for i := 0; b.Loop(); i++ {
		full := benchedShort(i) + "研究中心"
		s.reject(b, benchedShort(i), full)
		start := time.Now()
		eventually(b, "the rule goes", func() bool { return !strings.Contains(s.get(b, "/export/solr").body, full) })
		longest = max(longest, time.Since(start))
	}
	b.ReportMetric(longest.Seconds(), "longest-s")
}
