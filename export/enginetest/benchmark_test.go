//go:build integration

package enginetest

import (
	"crypto/sha256"
	"encoding/binary"
	"flag"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/suoxie/suoxie/corpus"
	"github.com/suoxie/suoxie/export"
)

var (
	benchmarked = flag.String("engines", "opensearch", "the engines to benchmark, separated by commas")
	corpora     = flag.String("corpora", "sina,rthk", "the corpora to benchmark, separated by commas")
	directions  = flag.String("directions", string(export.ShortToFull), "the directions to benchmark, separated by commas")
	seed        = flag.Int("seed", 1, "chooses the hits to judge")
	logMisses   = flag.Bool("misses", false, "log the queries that find under half")
)

// What the default export must reach on OpenSearch.
const (
	leastRecall    = 0.55
	mostScriptGap  = 0.02
	leastPrecision = 0.90
)

// meilisearchShare thins the corpus for Meilisearch, which is far slower to
// index it, and does so again whenever the synonyms change.
const meilisearchShare = 10

func TestSearchBenchmark(t *testing.T) {
	judged := readJudgements(t)
	defer judged.writeUnjudged(t)
	for name := range strings.SplitSeq(*corpora, ",") {
		articles := readArticles(t, name)
		for _, e := range engines {
			if !slices.Contains(strings.Split(*benchmarked, ","), e.name) {
				continue
			}
			t.Run(name+"/"+e.name, func(t *testing.T) {
				b := newBenchmark(t, e, name, articles)
				for direction := range strings.SplitSeq(*directions, ",") {
					b.run(t, export.Direction(direction)).check(t, judged)
				}
			})
		}
	}
}

// lot draws a number for its arguments. Sampling by the lowest lots, rather than by
// shuffling, keeps most of a sample and of its judgements when the list changes.
func lot(of ...string) uint64 {
	sum := sha256.Sum256(fmt.Append(nil, *seed, of))
	return binary.BigEndian.Uint64(sum[:])
}

// readArticles returns the distinct articles in a seeded order, each with its title in its text.
func readArticles(t *testing.T, name string) []corpus.Document {
	news, err := corpus.Open([]string{sharedData + "news/" + name}, corpus.Options{})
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
	corpus   string
	articles []corpus.Document
}

func newBenchmark(t *testing.T, e engine, name string, articles []corpus.Document) benchmark {
	if e.name == "meilisearch" {
		articles = articles[:len(articles)/meilisearchShare]
	}
	texts := make([]string, len(articles))
	for i, a := range articles {
		texts[i] = a.Text
	}
	return benchmark{e, e.open(t, texts), name, articles}
}

// A mean averages over queries in two ways: each once, and each as often as it is mentioned.
type mean struct{ sum, count, weightedSum, weight float64 }

func (m *mean) add(value float64, q query) {
	weight := float64(q.mentions)
	*m = mean{m.sum + value, m.count + 1, m.weightedSum + weight*value, m.weight + weight}
}

func (m mean) byMention() float64 { return m.weightedSum / m.weight }

func (m mean) String() string {
	return fmt.Sprintf("%.1f%% by mention, %.1f%% by distinct query", 100*m.byMention(), 100*m.sum/m.count)
}

type outcome struct {
	direction export.Direction
	// guarded says that the outcome must reach the floors.
	guarded bool
	// The recalls are over the queries that have an article to gain. That with
	// the export is in the corpus's script and in the other.
	without, withRule mean
	with              [2]mean
	lost              int
	added             []hit
}

func (b benchmark) run(t *testing.T, direction export.Direction) outcome {
	queries := markedQueries(t, b.corpus, direction)
	uses := findUses(b.articles, queries)
	synonyms := b.engine.export(t, listRows(t, b.corpus), export.Options{Direction: direction})
	baseline, hits := b.searchAll(t, queries, b.engine.export(t, nil, export.Options{})), b.searchAll(t, queries, synonyms)
	rules := parseRules(t, synonyms)

	o := outcome{direction: direction, guarded: b.engine.name == "opensearch" && direction == export.ShortToFull}
	for _, q := range queries {
		own, other := q.typed[0], q.typed[1]
		if wanted := q.wanted(uses); len(wanted) > 0 {
			found := recall(wanted, hits[own])
			o.without.add(recall(wanted, baseline[own]), q)
			o.with[0].add(found, q)
			o.with[1].add(recall(wanted, hits[other]), q)
			if len(rules[own]) > 0 {
				o.withRule.add(found, q)
			}
			if found < 0.5 && *logMisses {
				t.Logf("%s (%d) finds %.0f%% of %d with %s; its rule has %s", own, q.mentions, 100*found, len(wanted), slices.Compact(slices.Sorted(slices.Values(q.others))), rules[own])
			}
		}
		// What the query finds with no synonyms, in either script, is not the rule's doing.
		fired := slices.Concat(firedBy(own, rules), firedBy(other, rules))
		for place := range union(hits[own], hits[other]) {
			if !baseline[own][place] && !baseline[other][place] {
				o.added = append(o.added, hit{q.key, fired, &b.articles[place], lot(q.key, b.articles[place].ID)})
			}
		}
		for _, typed := range q.typed {
			o.lost += len(union(baseline[typed], hits[typed])) - len(hits[typed])
		}
	}
	slices.SortFunc(o.added, byLot)
	return o
}

func (o outcome) check(t *testing.T, judged judgements) {
	perQuery, perHit := judged.precision(oneForEachQuery(o.added)), judged.precision(o.added)
	t.Logf(`%s, %.0f queries with an article to gain
recall without synonyms:        %s
recall in the corpus's script:  %s
recall in the other script:     %s
recall of the %3.0f with a rule:  %s
hits: %d added, %d lost; right by query %s, by hit %s`,
		o.direction, o.without.count, o.without, o.with[0], o.with[1], o.withRule.count, o.withRule, len(o.added), o.lost, perQuery, perHit)
	if !o.guarded {
		return
	}
	own, other := o.with[0].byMention(), o.with[1].byMention()
	if own < leastRecall || math.Abs(own-other) > mostScriptGap || o.lost > 0 {
		t.Errorf("want a recall of %.2f, within %.2f in both scripts, and no hit lost", leastRecall, mostScriptGap)
	}
	if both := (tally{right: perQuery.right + perHit.right, judged: perQuery.judged + perHit.judged}); both.judged >= leastJudged && both.share() < leastPrecision {
		t.Errorf("want %.2f of the judged hits right", leastPrecision)
	}
}

func (b benchmark) searchAll(t *testing.T, queries []query, synonyms []byte) map[string]places {
	b.index.load(t, synonyms)
	hits := map[string]places{}
	for _, q := range queries {
		for _, typed := range q.typed {
			if hits[typed] != nil {
				continue
			}
			hits[typed] = places{}
			for _, place := range b.index.search(t, typed) {
				hits[typed][place] = true
			}
		}
	}
	return hits
}

// firedBy returns the synonyms of every part of a query: 世贸组织 fires the rule for 世贸.
func firedBy(query string, rules map[string][]string) (synonyms []string) {
	for start := range query {
		for end := start + 1; end <= len(query); end++ {
			synonyms = append(synonyms, rules[query[start:end]]...)
		}
	}
	return synonyms
}

func union(a, b places) places {
	all := maps.Clone(a)
	maps.Copy(all, b)
	return all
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
