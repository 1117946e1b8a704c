//go:build integration

package enginetest

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

type openSearch struct {
	url, synonymsPath, query string
	size                     int
}

// batch is how many texts go in one request.
const batch = 5000

// openWithRecipe uses the blocks NAME-index and NAME-query.
func openWithRecipe(t *testing.T, name string, texts []string) index {
	o := openSearch{
		url:          env(t, "OPENSEARCH") + "/news",
		synonymsPath: filepath.Join(env(t, "OPENSEARCH_PATH_CONF"), "synonyms.txt"),
		query:        recipe(t, name+"-query"),
		size:         len(texts),
	}
	check(t, os.WriteFile(o.synonymsPath, nil, 0o644))
	call[struct{}](t, http.MethodPut, o.url, recipe(t, name+"-index"))
	t.Cleanup(func() { call[struct{}](t, http.MethodDelete, o.url, "") })
	call[struct{}](t, http.MethodPut, o.url+"/_settings", fmt.Sprintf(`{"max_result_window": %d}`, o.size))

	place := 0
	for texts := range slices.Chunk(texts, batch) {
		var bulk strings.Builder
		for _, text := range texts {
			fmt.Fprintf(&bulk, `{"index": {}}`+"\n"+`{"place": %d, "text": %s}`+"\n", place, toJSON(t, text))
			place++
		}
		if call[struct{ Errors bool }](t, http.MethodPost, o.url+"/_bulk?refresh", bulk.String()).Errors {
			t.Fatal("OpenSearch refused a text")
		}
	}
	return o
}

// load closes and opens the index, since this build lacks the plugin that reloads analyzers.
func (o openSearch) load(t *testing.T, synonyms []byte) {
	check(t, os.WriteFile(o.synonymsPath, synonyms, 0o644))
	call[struct{}](t, http.MethodPost, o.url+"/_close", "")
	opened := call[struct {
		Started bool `json:"shards_acknowledged"`
	}](t, http.MethodPost, o.url+"/_open", "")
	if !opened.Started {
		t.Fatal("the index did not open with these synonyms")
	}
}

func (o openSearch) search(t *testing.T, query string) (hits []int) {
	type hit struct{ Fields struct{ Place [1]int } }
	url := fmt.Sprintf("%s/_search?size=%d&stored_fields=_none_&docvalue_fields=place", o.url, o.size)
	for _, h := range call[struct{ Hits struct{ Hits []hit } }](t, http.MethodPost, url, asking(t, o.query, query)).Hits.Hits {
		hits = append(hits, h.Fields.Place[0])
	}
	return hits
}
