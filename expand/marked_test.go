//go:build integration

package expand_test

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"hash/crc32"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/suoxie/suoxie/internal/han"
	"github.com/suoxie/suoxie/segment/script"
	"github.com/suoxie/suoxie/store"
)

var (
	corpora = flag.String("corpora", "sina,taiwan,cctv,rthk,mainland-2023", "the marked corpora to measure")
	show    = flag.Bool("show", false, "print the cases: expansions, names left alone, senses not restored")
)

// A markedSentence is a line of the files in data/mentions.
type markedSentence struct {
	Sentence string `json:"sentence"`
	Mentions []mark `json:"mentions"`
}

type mark struct {
	Abbreviation string   `json:"abbreviation"`
	FullForms    []string `json:"full_forms"`
	Kind         string   `json:"kind"`
}

// covers reports whether a folded full form is one of the mark's wordings, give or take some words.
func (m mark) covers(full string) bool {
	return slices.ContainsFunc(m.FullForms, func(wording string) bool {
		return han.IsSubsequence(full, wording) || han.IsSubsequence(wording, full)
	})
}

// An expansion is a change to a marked sentence.
type expansion struct {
	// key is a row of testdata/judged.tsv without its verdict.
	key, snippet string
	lot          uint32
	// marked says that the marks call the word an abbreviation, or the one in it (足协 in 中国足协),
	// and agreed that they give this very full form.
	marked, agreed bool
}

type markedResult struct {
	expansions           []expansion
	names, namesExpanded int
}

// TestMarkedSentencesGetUsefulAndRightExpansions expands the even lines of the marked sentences, each alone.
// The odd ones are for tuning. It draws 300 expansions by hash, so that a slightly different list gives
// nearly the same sample, and prints those that neither testdata/judged.tsv nor the marks have a verdict on.
// The verdicts are model-labelled, from the surrounding words.
func TestMarkedSentencesGetUsefulAndRightExpansions(t *testing.T) {
	const sampleSize = 300
	var all markedResult
	for name := range strings.SplitSeq(*corpora, ",") {
		all.add(t, name)
	}
	slices.SortFunc(all.expansions, func(a, b expansion) int { return cmp.Compare(a.lot, b.lot) })
	verdicts, counts, marked := readVerdicts(t), map[string]int{}, 0
	for i, x := range all.expansions {
		verdict := verdicts[x.key]
		if verdict == "" && x.agreed {
			verdict = "right"
		}
		if x.marked {
			marked++
		}
		if i < sampleSize {
			counts[verdict]++
		}
		if *show || i < sampleSize && verdict == "" && !*tuning {
			fmt.Printf("%s\t%s\tmarked=%t\t%s\n", cmp.Or(verdict, "?"), x.key, x.marked, x.snippet)
		}
	}
	// The floors lie just under what docs/figures.md gives, to catch a loss.
	for _, figure := range []struct {
		name        string
		part, total int
		least       float64
	}{
		{"right, of the judged in the sample", counts["right"], counts["right"] + counts["wrong"], 0.95},
		{"of words that the marks call abbreviations", marked, len(all.expansions), 0.9},
		{"of the covered names are expanded", all.namesExpanded, all.names, 0.75},
	} {
		share := float64(figure.part) / float64(figure.total)
		t.Logf("%.1f%% (%d of %d) %s", 100*share, figure.part, figure.total, figure.name)
		if figure.total < 50 || share < figure.least {
			t.Errorf("want %.0f%%, of at least 50", 100*figure.least)
		}
	}
	t.Logf("%d in the sample have no verdict", counts[""])
}

func (r *markedResult) add(t *testing.T, name string) {
	const margin = 45
	list := minedList(t, name)
	expander := load(t, list)
	data, err := os.ReadFile("../../shared/data/mentions/" + name + ".jsonl")
	must(t, err)
	for i, line := range slices.Collect(strings.Lines(string(data))) {
		if isOdd := i%2 == 0; isOdd != *tuning {
			continue
		}
		var s markedSentence
		must(t, json.Unmarshal([]byte(line), &s))
		var expanded []string
		for _, m := range expander.Find(s.Sentence) {
			short, full := script.Fold(m.Abbreviation), script.Fold(m.FullForm)
			place := fmt.Sprintf("%s\t%d\t%d", name, i+1, m.Start)
			before, after := s.Sentence[max(0, m.Start-margin):m.Start], s.Sentence[m.End:min(len(s.Sentence), m.End+margin)]
			expanded = append(expanded, short)
			r.expansions = append(r.expansions, expansion{
				key: place + "\t" + short + "\t" + full, lot: crc32.ChecksumIEEE([]byte(place)),
				snippet: strings.ToValidUTF8(before+"【"+m.Abbreviation+"】"+after, ""),
				marked:  slices.ContainsFunc(s.Mentions, func(k mark) bool { return strings.Contains(short, k.Abbreviation) }),
				agreed: slices.ContainsFunc(s.Mentions, func(k mark) bool {
					return k.Abbreviation == short && slices.Contains(k.FullForms, full)
				}),
			})
		}
		for _, k := range s.Mentions {
			if k.Kind != "name" {
				continue
			}
			rows, err := list.Lookup(t.Context(), k.Abbreviation)
			must(t, err)
			if !slices.ContainsFunc(rows, func(row store.Row) bool { return row.Short.Key == k.Abbreviation && k.covers(row.Full.Key) }) {
				continue
			}
			r.names++
			if slices.ContainsFunc(expanded, func(short string) bool { return strings.Contains(short, k.Abbreviation) }) {
				r.namesExpanded++
			} else if *show {
				fmt.Printf("left\t%s\t%d\t%s\t%s\n", name, i+1, k.Abbreviation, s.Sentence)
			}
		}
	}
}

func readVerdicts(t *testing.T) map[string]string {
	data, err := os.ReadFile("testdata/judged.tsv")
	must(t, err)
	verdicts := map[string]string{}
	for line := range strings.Lines(string(data)) {
		verdict, key, _ := strings.Cut(strings.TrimSpace(line), "\t")
		verdicts[key] = verdict
	}
	return verdicts
}
