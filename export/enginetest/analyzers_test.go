//go:build integration

package enginetest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/suoxie/suoxie/export"
	"github.com/suoxie/suoxie/internal/listtest"
	"github.com/suoxie/suoxie/store"
)

func pairRows(t *testing.T, pairs string) []store.Row {
	rows, err := listtest.Open(t, pairs).Rows(t.Context(), store.Filter{})
	check(t, err)
	return rows
}

// behindEnglishStops makes an index whose rules go through Lucene's English stop set, as they do with IK.
func behindEnglishStops(t *testing.T, rules []byte) (url string, err error) {
	url = env(t, "OPENSEARCH") + "/stops"
	_, err = send(http.MethodPut, url, fmt.Sprintf(`{"settings": {"analysis": {
		"filter": {"rules": {"type": "synonym_graph", "lenient": false, "synonyms": %s}},
		"analyzer": {"default_search": {"tokenizer": "standard", "filter": ["lowercase", "stop", "rules"]}}}}}`,
		toJSON(t, strings.Split(strings.TrimSpace(string(rules)), "\n"))))
	if err == nil {
		t.Cleanup(func() { call[struct{}](t, http.MethodDelete, url, "") })
	}
	return url, err
}

func TestEveryDefaultExportLoadsBehindAnEnglishStopFilter(t *testing.T) {
	for _, rule := range []string{"IS => IS, 独立剧团", "沪股 => 沪股, 上海A股"} {
		if _, err := behindEnglishStops(t, []byte(rule)); err == nil || !strings.Contains(err.Error(), "Failed to build") {
			t.Fatalf("the control %s gave %v", rule, err)
		}
	}
	for _, name := range []string{"sina", "rthk", "taiwan", "cctv", "mainland-2023"} {
		t.Run(name, func(t *testing.T) {
			rules := openSearchEngine.export(t, listRows(t, name), export.Options{})
			_, err := behindEnglishStops(t, rules)
			check(t, err)
			t.Logf("%d rules", bytes.Count(rules, []byte("\n")))
		})
	}
}

func TestTheRecipeForStopFiltersFindsFullFormsThatHoldAStopWord(t *testing.T) {
	rows := append(pairRows(t, "海水电院 海岚水利和电力研究院"), listRows(t, "sina")...)
	synonyms := openSearchEngine.export(t, rows, export.Options{})
	var queries, texts []string
	for from, targets := range parseRules(t, synonyms) {
		for _, to := range targets {
			if strings.ContainsAny(to, "和与的") {
				queries, texts = append(queries, from), append(texts, "记者从"+to+"获悉。")
			}
		}
	}
	index := openWithRecipe(t, "opensearch-stop", append(texts, "山水的画"))
	if hits := index.search(t, "海水电院"); len(hits) > 0 {
		t.Errorf("without synonyms it already finds %v", hits)
	}
	index.load(t, synonyms)
	if hits := index.search(t, "山水和画"); !slices.Equal(hits, []int{len(texts)}) {
		t.Errorf("the stop filter is not at work: %v", hits)
	}
	for place, query := range queries {
		if !slices.Contains(index.search(t, query), place) {
			t.Errorf("%s does not find %s", query, texts[place])
		}
	}
	t.Logf("%d synonyms", len(queries))
}

func (e engine) merge(t *testing.T, settingsURL string) []byte {
	format, _ := export.FormatNamed(e.format)
	ours, err := format.ReadExisting(bytes.NewReader(call[json.RawMessage](t, http.MethodGet, settingsURL, "")), "settings")
	check(t, err)
	return e.export(t, pairRows(t, "北大 北京大学"), export.Options{Existing: ours, Merge: true})
}

func TestAMergeWithAnEnginesOwnSettingsKeepsBothSetsOfRules(t *testing.T) {
	texts := []string{"马铃薯涨价了。", "她考上了北京大学。"}
	expectBoth := func(t *testing.T, index index, merged []byte) {
		index.load(t, merged)
		if ours, mined := index.search(t, "土豆"), index.search(t, "北大"); !slices.Equal(ours, []int{0}) || !slices.Equal(mined, []int{1}) {
			t.Errorf("土豆 finds %v and 北大 %v with\n%s", ours, mined, merged)
		}
	}
	t.Run("opensearch", func(t *testing.T) {
		url, err := behindEnglishStops(t, []byte("土豆, 马铃薯"))
		check(t, err)
		expectBoth(t, openSearchEngine.open(t, texts), openSearchEngine.merge(t, url+"/_settings"))
	})
	t.Run("meilisearch", func(t *testing.T) {
		index := meilisearchEngine.open(t, texts)
		index.load(t, []byte(`{"土豆": ["马铃薯"]}`))
		expectBoth(t, index, meilisearchEngine.merge(t, env(t, "MEILISEARCH")+"/indexes/news/settings"))
	})
}
