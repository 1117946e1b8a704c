//go:build integration

package enginetest

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"
)

type meilisearch struct{ server, query string }

func openMeilisearch(t *testing.T, texts []string) index {
	type document struct {
		ID   int    `json:"id"`
		Text string `json:"text"`
	}
	// What is added to the recipe's query only makes it return every hit.
	everyHit := fmt.Sprintf(`{"limit": %d, "attributesToRetrieve": ["id"], `, len(texts))
	m := meilisearch{env(t, "MEILISEARCH"), strings.Replace(recipe(t, "meilisearch-query"), "{", everyHit, 1)}
	m.do(t, http.MethodPatch, "/settings", fmt.Sprintf(`{"searchableAttributes": ["text"], "pagination": {"maxTotalHits": %d}}`, len(texts)))
	t.Cleanup(func() { m.do(t, http.MethodDelete, "", "") })

	documents := make([]document, len(texts))
	for i, text := range texts {
		documents[i] = document{i, text}
	}
	m.do(t, http.MethodPost, "/documents", toJSON(t, documents))
	return m
}

// do starts a task on the index and waits for it.
func (m meilisearch) do(t *testing.T, method, path, body string) {
	t.Helper()
	id := call[struct{ TaskUID int }](t, method, m.server+"/indexes/news"+path, body).TaskUID
	for {
		task := call[struct {
			Status string
			Error  struct{ Message string }
		}](t, http.MethodGet, fmt.Sprint(m.server, "/tasks/", id), "")
		switch task.Status {
		case "succeeded":
			return
		case "enqueued", "processing":
			time.Sleep(100 * time.Millisecond)
		default:
			t.Fatalf("%s %s: %s: %s", method, path, task.Status, task.Error.Message)
		}
	}
}

func (m meilisearch) load(t *testing.T, synonyms []byte) {
	m.do(t, http.MethodPut, "/settings/synonyms", string(synonyms))
}

func (m meilisearch) search(t *testing.T, query string) (hits []int) {
	url := m.server + "/indexes/news/search"
	for _, hit := range call[struct{ Hits []struct{ ID int } }](t, http.MethodPost, url, asking(t, m.query, query)).Hits {
		hits = append(hits, hit.ID)
	}
	return hits
}
