//go:build integration

package enginetest

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/suoxie/suoxie/corpus"
	"github.com/suoxie/suoxie/export"
	"github.com/suoxie/suoxie/store"
)

var (
	benchmarked = flag.String("engines", "opensearch", "the engines to benchmark, separated by commas")
	seed        = flag.Int("seed", 1, "chooses the benchmark's queries and the hits to judge")
	logMisses   = flag.Bool("misses", false, "log the queries that fall short")
)

const (
	sampledAbbreviations = 200
	leastRecall          = 0.85
	leastPrecision       = 0.90
	// meilisearchShare thins the corpus for Meilisearch, which is far slower to
	// index it, and does so again whenever the synonyms change.
	meilisearchShare = 10
)

// A query asks for one form, and should gain the articles that use only the others.
type query struct {
	text   string
	others []string
}

func TestSearchBenchmark(t *testing.T) {
	rows, articles, judged := sinaRows(t), sinaArticles(t), readJudgements(t)
	defer judged.writeUnjudged(t)
	for name := range strings.SplitSeq(*benchmarked, ",") {
		t.Run(name, func(t *testing.T) {
			i := slices.IndexFunc(engines, func(e engine) bool { return e.name == name })
			if i < 0 {
				t.Fatal("no such engine")
			}
			for _, o := range newBenchmark(t, engines[i], articles).measure(t, rows) {
				o.check(t, judged)
			}
		})
	}
}

func (o outcome) check(t *testing.T, judged judgements) {
	perQuery, perHit := judged.precision(oneForEachQuery(o.added)), judged.precision(o.added)
	t.Logf("%s: recall %.1f%% without, %.1f%% with, over %d queries; %d hits added, %d lost; right by query %s, by hit %s",
		o.direction, 100*o.before, 100*o.after, o.answerable, len(o.added), o.lost, perQuery, perHit)
	if o.direction == export.ShortToFull && o.after < leastRecall {
		t.Errorf("%s: recall is under %.2f", o.direction, leastRecall)
	}
	if perQuery.judged < leastJudged || perQuery.share() < leastPrecision {
		t.Errorf("%s: want %d hits judged and %.2f right; -unjudged FILE lists those to judge", o.direction, leastJudged, leastPrecision)
	}
}

// lot draws a number for its arguments. Sampling by the lowest lots, rather than by
// shuffling, keeps most of a sample and of its judgements when the list changes.
func lot(of ...string) uint64 {
	sum := sha256.Sum256(fmt.Append(nil, *seed, of))
	return binary.BigEndian.Uint64(sum[:])
}

// sampleQueries returns a query for each sampled abbreviation, and one for its best full form.
func sampleQueries(bestFirst []store.Row) (shorts, fulls []query) {
	byShort := map[string][]store.Row{}
	for _, r := range bestFirst {
		byShort[r.Short.Key] = append(byShort[r.Short.Key], r)
	}
	keys := slices.SortedFunc(maps.Keys(byShort), func(a, b string) int { return cmp.Compare(lot(a), lot(b)) })
	for _, key := range keys[:min(len(keys), sampledAbbreviations)] {
		best := byShort[key][0]
		short := query{text: best.Short.Text}
		for _, r := range byShort[key] {
			short.others = append(short.others, r.Full.Spellings...)
		}
		shorts = append(shorts, short)
		if !slices.ContainsFunc(fulls, func(q query) bool { return q.text == best.Full.Text }) {
			fulls = append(fulls, query{best.Full.Text, best.Short.Spellings})
		}
	}
	return shorts, fulls
}

// sinaArticles returns the distinct articles in a seeded order, each with its title in its text.
func sinaArticles(t *testing.T) []corpus.Document {
	news, err := corpus.Open([]string{"../../../shared/data/news/sina"}, corpus.Options{})
	check(t, err)
	byLot := map[uint64]corpus.Document{}
	for article, err := range news.Documents(t.Context()) {
		check(t, err)
		article.Text = article.Title + "\n" + article.Text
		byLot[lot(article.Text)] = article
	}
	var articles []corpus.Document
	for _, key := range slices.Sorted(maps.Keys(byLot)) {
		articles = append(articles, byLot[key])
	}
	return articles
}

type benchmark struct {
	engine   engine
	index    index
	articles []corpus.Document
	// baseline holds each query's hits without synonyms, and uses the articles that use each form.
	baseline, uses map[string]places
}

// places is a set of articles, by their place in the index.
type places map[int]bool

func newBenchmark(t *testing.T, e engine, articles []corpus.Document) benchmark {
	if e.name == "meilisearch" {
		articles = articles[:len(articles)/meilisearchShare]
	}
	texts := make([]string, len(articles))
	for i, a := range articles {
		texts[i] = a.Text
	}
	return benchmark{engine: e, index: e.open(t, texts), articles: articles}
}

func (b benchmark) measure(t *testing.T, rows []store.Row) []outcome {
	t.Logf("%d articles, %d pairs", len(b.articles), len(rows))
	shorts, fulls := sampleQueries(rows)
	b.uses = findUses(b.articles, slices.Concat(shorts, fulls))
	b.baseline = b.searchAll(t, slices.Concat(shorts, fulls), b.engine.export(t, nil, export.Options{}))
	return []outcome{b.run(t, shorts, rows, export.ShortToFull), b.run(t, fulls, rows, export.FullToShort)}
}

type outcome struct {
	direction export.Direction
	// before and after are the mean recall of the answerable queries: those with an article to gain.
	before, after    float64
	answerable, lost int
	added            []hit
}

func (b benchmark) run(t *testing.T, queries []query, rows []store.Row, direction export.Direction) outcome {
	o, synonyms := outcome{direction: direction}, b.engine.export(t, rows, export.Options{Direction: direction})
	hits, rules := b.searchAll(t, queries, synonyms), parseRules(t, synonyms)
	for _, q := range queries {
		before, after := b.baseline[q.text], hits[q.text]
		if wanted := b.usingOnlyOthers(q); len(wanted) > 0 {
			o.answerable++
			o.before += recall(wanted, before)
			o.after += recall(wanted, after)
			if r := recall(wanted, after); r < leastRecall && *logMisses {
				t.Logf("%s finds %.0f%% of %d with %s; its rule has %s", q.text, 100*r, len(wanted), q.others, rules[q.text])
			}
		}
		for place := range after {
			if !before[place] {
				o.added = append(o.added, hit{q.text, rules[q.text], &b.articles[place], lot(q.text, b.articles[place].ID)})
			}
		}
		for place := range before {
			if !after[place] {
				o.lost++
			}
		}
	}
	o.before /= float64(o.answerable)
	o.after /= float64(o.answerable)
	slices.SortFunc(o.added, byLot)
	return o
}

func (b benchmark) searchAll(t *testing.T, queries []query, synonyms []byte) map[string]places {
	b.index.load(t, synonyms)
	hits := map[string]places{}
	for _, q := range queries {
		hits[q.text] = places{}
		for _, place := range b.index.search(t, q.text) {
			hits[q.text][place] = true
		}
	}
	return hits
}

func (b benchmark) usingOnlyOthers(q query) places {
	wanted := places{}
	for _, form := range q.others {
		maps.Copy(wanted, b.uses[form])
	}
	maps.DeleteFunc(wanted, func(place int, _ bool) bool { return b.uses[q.text][place] })
	return wanted
}

// findUses goes by characters alone, so that no segmenter decides what should be found.
// Only a Latin word or a number must be whole: CI is not in CIA.
func findUses(articles []corpus.Document, queries []query) map[string]places {
	uses, byFirst := map[string]places{}, make([][]string, unicode.MaxRune+1)
	for _, q := range queries {
		for _, form := range append([]string{q.text}, q.others...) {
			if first, _ := utf8.DecodeRuneInString(form); uses[form] == nil {
				uses[form], byFirst[first] = places{}, append(byFirst[first], form)
			}
		}
	}
	for place, a := range articles {
		for start, r := range a.Text {
			for _, form := range byFirst[r] {
				if strings.HasPrefix(a.Text[start:], form) && !splitsLatin(a.Text, start) && !splitsLatin(a.Text, start+len(form)) {
					uses[form][place] = true
				}
			}
		}
	}
	return uses
}

func splitsLatin(text string, at int) bool {
	isLatin := func(c byte) bool { return c-'0' < 10 || (c|0x20)-'a' < 26 }
	return at > 0 && at < len(text) && isLatin(text[at-1]) && isLatin(text[at])
}

func recall(wanted, hits places) float64 {
	found := 0
	for place := range wanted {
		if hits[place] {
			found++
		}
	}
	return float64(found) / float64(len(wanted))
}
