//go:build integration

package enginetest

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/suoxie/suoxie/export"
	"github.com/suoxie/suoxie/store"
)

func TestAQueryMissesWithoutTheExportAndHitsWithItButNotTheDecoy(t *testing.T) {
	const wanted, scattered, other, traditional = 0, 1, 2, 3
	texts := []string{
		wanted:      "她今年考上了北京大学。",
		scattered:   "北京有很多大学。",
		other:       "东北大学在沈阳。",
		traditional: "醫院管理局今日公布收費。",
	}
	rows := pairRows(t, "北大 北京大学\n醫管局 醫院管理局")
	for _, e := range engines {
		t.Run(e.name, func(t *testing.T) {
			index := e.open(t, texts)
			index.load(t, e.export(t, nil, export.Options{}))
			if hits := index.search(t, "北大"); slices.Contains(hits, wanted) {
				t.Errorf("without synonyms 北大 already finds %v", hits)
			}
			index.load(t, e.export(t, rows, export.Options{}))
			if hits := index.search(t, "北大"); !slices.Contains(hits, wanted) || slices.Contains(hits, scattered) {
				t.Errorf("北大 finds %v", hits)
			}
			if hits := index.search(t, "北京大学"); !slices.Contains(hits, wanted) || slices.Contains(hits, other) {
				t.Errorf("北京大学 finds %v", hits)
			}
			if hits := index.search(t, "医管局"); !slices.Equal(hits, []int{traditional}) {
				t.Errorf("医管局 finds %v", hits)
			}
		})
	}
}

// Loading alone proves little, since Meilisearch accepts rules that it then ignores.
func TestEveryRuleOfSinaLoadsAndFires(t *testing.T) {
	rows := listRows(t, "sina")
	for _, e := range engines {
		t.Run(e.name, func(t *testing.T) {
			both := e.export(t, rows, export.Options{Direction: export.Both})
			rules := parseRules(t, both)
			if len(rules) < 500 {
				t.Fatalf("only %d rules", len(rules))
			}
			terms := slices.Concat(slices.Collect(maps.Values(rules))...)
			slices.Sort(terms)
			terms = slices.Compact(terms)

			index := e.open(t, terms)
			index.load(t, both)
			for from, targets := range rules {
				if e.name == "meilisearch" && lot(from)%(2*meilisearchShare) > 0 {
					continue // it reads all the synonyms for each query
				}
				hits := index.search(t, from)
				for _, to := range targets {
					if place, _ := slices.BinarySearch(terms, to); !slices.Contains(hits, place) {
						t.Errorf("%s does not find %s", from, to)
					}
				}
			}
			t.Logf("%d rules", len(rules))
		})
	}
}

// parseRules reads a meilisearch export, or a solr one, whose terms never need escapes.
func parseRules(t *testing.T, file []byte) map[string][]string {
	rules := map[string][]string{}
	if json.Valid(file) {
		check(t, json.Unmarshal(file, &rules))
		return rules
	}
	for line := range strings.Lines(string(file)) {
		from, to, _ := strings.Cut(strings.TrimSpace(line), " => ")
		rules[from] = strings.Split(to, ", ")[1:]
	}
	return rules
}

func TestTheSensesOfAnAbbreviationStayApart(t *testing.T) {
	texts := []string{"人民代表大会今天开幕。", "中国人民大学今天开学。"}
	var rows []store.Row
	for _, full := range []string{"人民代表大会", "中国人民大学"} {
		rows = append(rows, store.Row{
			Short: store.Form{Text: "人大", Key: "人大"}, Full: store.Form{Text: full, Key: full}, Listed: true, Ambiguous: true,
		})
	}
	for _, e := range engines {
		t.Run(e.name, func(t *testing.T) {
			index := e.open(t, texts)
			index.load(t, e.export(t, rows, export.Options{Direction: export.Both}))
			for query, want := range map[string][]int{"人大": {0, 1}, "人民代表大会": {0}, "中国人民大学": {1}} {
				if hits := slices.Sorted(slices.Values(index.search(t, query))); !slices.Equal(hits, want) {
					t.Errorf("%s finds %v, want %v", query, hits, want)
				}
			}
		})
	}
}
