//go:build integration

package expand_test

import (
	"cmp"
	"flag"
	"fmt"
	"hash/crc32"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/suoxie/suoxie/corpus"
	"github.com/suoxie/suoxie/expand"
	"github.com/suoxie/suoxie/miner/sense"
	"github.com/suoxie/suoxie/segment"
	"github.com/suoxie/suoxie/segment/script"
)

const news = "../../shared/data/news/"

var tuning = flag.Bool("tuning", false, "measure on the articles kept for tuning, not on the held-out ones")

var minProbability = flag.Float64("min-probability", expand.DefaultMinProbability, "as for suoxie expand")

// Articles fall into ten folds by their title. The last four are held out.
const folds, trainingFolds = 10, 6

func foldOf(d corpus.Document) int {
	return int(crc32.ChecksumIEEE([]byte(cmp.Or(d.Title, d.Text))) % folds)
}

// maxContexts is the most that the miner takes for a sense.
const maxContexts = 200

// A trueSense is what a full form means.
type trueSense struct{ short, sense string }

// An occurrence is a full form at tokens[from:to].
type occurrence struct {
	trueSense
	from, to int
}

type article struct {
	text        string
	hash        uint32
	fold        int
	tokens      []segment.Token
	occurrences []occurrence
}

// firsts returns each sense's first occurrence.
func (a article) firsts() []occurrence {
	seen := map[trueSense]bool{}
	return slices.DeleteFunc(slices.Clone(a.occurrences), func(o occurrence) bool {
		repeat := seen[o.trueSense]
		seen[o.trueSense] = true
		return repeat
	})
}

// surroundings identifies an occurrence that is reprinted in another article.
func (a article) surroundings(o occurrence) string {
	return a.text[a.tokens[max(0, o.from-8)].Start:a.tokens[min(len(a.tokens), o.to+8)-1].End]
}

type tally struct{ cases, wrong, leftAlone, baselineWrong int }

// TestAmbiguousAbbreviationsAreRestoredInHeldOutArticles builds a list of its own, since mined ones hold few
// abbreviations whose senses are different things. A model judged those in testdata/senses.tsv different before
// any was measured. A case is a sense's first occurrence in an article, unless it is a reprint.
func TestAmbiguousAbbreviationsAreRestoredInHeldOutArticles(t *testing.T) {
	senses := readSenses(t)
	articles := readArticles(t, senses)
	tallies := map[string]*tally{}
	if *tuning {
		articles = slices.DeleteFunc(articles, func(a article) bool { return a.fold >= trainingFolds })
		for fold := range trainingFolds {
			restore(t, senses, articles, func(a article) bool { return a.fold == fold }, tallies)
		}
	} else {
		restore(t, senses, articles, func(a article) bool { return a.fold >= trainingFolds }, tallies)
	}

	var all tally
	for _, short := range slices.Sorted(maps.Keys(tallies)) {
		c := tallies[short]
		t.Logf("%s %+v", short, *c)
		all = tally{all.cases + c.cases, all.wrong + c.wrong, all.leftAlone + c.leftAlone, all.baselineWrong + c.baselineWrong}
	}
	errors := all.wrong + all.leftAlone
	t.Logf("%d abbreviations, %+v: restored %.1f%%, the commonest sense %.1f%%", len(tallies), all,
		100-100*float64(errors)/float64(all.cases), 100-100*float64(all.baselineWrong)/float64(all.cases))
	if !*tuning && (len(tallies) < 20 || all.cases < 300 || errors*100 > 9*all.cases || errors*2 > all.baselineWrong) {
		t.Error("want 20 abbreviations, 300 cases, 91% restored and half the errors of the commonest sense")
	}
}

// restore trains on the articles that are not held out. In the others it
// abbreviates every full form, and counts what becomes of each sense's first.
func restore(t *testing.T, senses map[string]trueSense, articles []article, heldOut func(article) bool, tallies map[string]*tally) {
	training := slices.DeleteFunc(slices.Clone(articles), heldOut)
	expander, commonest := train(t, senses, training)
	defer expander.Close()
	seen := map[string]bool{}
	for _, a := range training {
		for _, o := range a.occurrences {
			seen[a.surroundings(o)] = true
		}
	}
	for _, a := range articles {
		if !heldOut(a) {
			continue
		}
		text, ends := abbreviate(a)
		restored := map[int]string{}
		for _, m := range expander.Find(text) {
			restored[m.End] = senses[script.Fold(m.FullForm)].sense
		}
		for _, o := range a.firsts() {
			if seen[a.surroundings(o)] {
				continue
			}
			seen[a.surroundings(o)] = true
			if tallies[o.short] == nil {
				tallies[o.short] = new(tally)
			}
			c := tallies[o.short]
			c.cases++
			if got := restored[ends[o]]; got == "" {
				c.leftAlone++
			} else if got != o.sense {
				c.wrong++
			}
			if end := ends[o]; *show && restored[end] != o.sense {
				fmt.Printf("%s\t%s\t%q\n", o.sense, cmp.Or(restored[end], "-"), strings.ToValidUTF8(text[max(0, end-45):min(len(text), end+36)], ""))
			}
			if commonest[o.short] != o.sense {
				c.baselineWrong++
			}
		}
	}
}

// abbreviate returns the article's text with its full forms shortened, and where each then ends.
func abbreviate(a article) (string, map[occurrence]int) {
	var text strings.Builder
	ends, copied := map[occurrence]int{}, 0
	for _, o := range a.occurrences {
		text.WriteString(a.text[copied:a.tokens[o.from].Start] + o.short)
		ends[o], copied = text.Len(), a.tokens[o.to-1].End
	}
	return text.String() + a.text[copied:], ends
}

// train stores the senses and their models as the miner does, and opens the list.
// The list favours no sense, since here every full form is abbreviated.
func train(t *testing.T, senses map[string]trueSense, articles []article) (*expand.Expander, map[string]string) {
	contexts, docs := map[string]map[string][]sense.Context{}, map[trueSense]int{}
	for _, a := range articles {
		for _, o := range a.firsts() {
			if contexts[o.short] == nil {
				contexts[o.short] = map[string][]sense.Context{}
			}
			if docs[o.trueSense]++; docs[o.trueSense] <= maxContexts {
				contexts[o.short][o.sense] = append(contexts[o.short][o.sense], sense.ContextAt(a.tokens, o.from, o.to))
			}
		}
	}
	var lines strings.Builder
	commonest := map[string]string{}
	for _, full := range slices.Sorted(maps.Keys(senses)) {
		s := senses[full]
		fmt.Fprintf(&lines, "%s %s sense=%s docs=%d,%[4]d,0\n", s.short, full, s.sense, docs[s])
		if docs[s] > docs[trueSense{s.short, commonest[s.short]}] {
			commonest[s.short] = s.sense
		}
	}
	return newExpander(t, lines.String(), contexts, expand.Options{MinProbability: *minProbability}), commonest
}

// readSenses returns the sense of each full form.
func readSenses(t *testing.T) map[string]trueSense {
	data, err := os.ReadFile("testdata/senses.tsv")
	if err != nil {
		t.Fatal(err)
	}
	senses := map[string]trueSense{}
	for _, line := range slices.Collect(strings.Lines(string(data)))[1:] {
		fields := strings.Fields(line)
		for _, full := range fields[1:] {
			senses[full] = trueSense{fields[0], fields[1]}
		}
	}
	return senses
}

// readArticles returns the articles that have a full form, in the order of their hashes.
func readArticles(t *testing.T, senses map[string]trueSense) []article {
	segmenter, err := segment.New(segment.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer segmenter.Close()
	var marks []string
	for full := range senses {
		marks = append(marks, full, "")
	}
	remover := strings.NewReplacer(marks...)
	var articles []article
	for _, d := range readNews(t, "sina", "taiwan", "cctv") {
		text := d.Title + "\n" + d.Text
		if folded := script.Fold(text); len(remover.Replace(folded)) == len(folded) {
			continue
		}
		a := article{text: text, hash: crc32.ChecksumIEEE([]byte(text)), tokens: segmenter.Tokens(text)}
		a.fold = foldOf(d)
		a.occurrences = findFullForms(a.tokens, senses)
		articles = append(articles, a)
	}
	slices.SortFunc(articles, func(a, b article) int { return cmp.Compare(a.hash, b.hash) })
	return slices.CompactFunc(articles, func(a, b article) bool { return a.text == b.text })
}

func findFullForms(tokens []segment.Token, senses map[string]trueSense) []occurrence {
	const maxBytes = 30
	var found []occurrence
	for from := 0; from < len(tokens); from++ {
		longest, form := occurrence{}, ""
		for to := from + 1; to <= len(tokens) && len(form) < maxBytes; to++ {
			form += tokens[to-1].Text
			if s, ok := senses[form]; ok {
				longest = occurrence{s, from, to}
			}
		}
		if longest.to > 0 {
			found, from = append(found, longest), longest.to-1
		}
	}
	return found
}

func readNews(tb testing.TB, names ...string) []corpus.Document {
	var paths []string
	for _, name := range names {
		paths = append(paths, news+name)
	}
	c, err := corpus.Open(paths, corpus.Options{})
	if err != nil {
		tb.Fatal(err)
	}
	var documents []corpus.Document
	for d, err := range c.Documents(tb.Context()) {
		if err != nil {
			tb.Fatal(err)
		}
		documents = append(documents, d)
	}
	return documents
}
