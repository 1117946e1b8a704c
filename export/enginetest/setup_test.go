//go:build integration

package enginetest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/suoxie/suoxie/export"
	"github.com/suoxie/suoxie/store"
)

// An index is a fixed set of texts in one engine, under synonyms that can be changed.
type index interface {
	// load replaces the synonyms with an export. It fails the test if the engine rejects any.
	load(t *testing.T, synonyms []byte)
	// search returns the places, among the texts, of all the hits.
	search(t *testing.T, query string) []int
}

type engine struct {
	name, format string
	open         func(t *testing.T, texts []string) index
}

var (
	openSearchEngine  = engine{"opensearch", "solr", func(t *testing.T, texts []string) index { return openWithRecipe(t, "opensearch", texts) }}
	meilisearchEngine = engine{"meilisearch", "meilisearch", openMeilisearch}
	engines           = []engine{{"lucene", "solr", openSmartcn}, openSearchEngine, meilisearchEngine}
)

const sharedData = "../../../shared/data/"

func (e engine) export(t *testing.T, rows []store.Row, opts export.Options) []byte {
	t.Helper()
	format, _ := export.FormatNamed(e.format)
	var out bytes.Buffer
	_, err := format.Write(&out, rows, opts)
	check(t, err)
	return out.Bytes()
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func env(t *testing.T, name string) string {
	t.Helper()
	value := os.Getenv(name)
	if value == "" {
		t.Fatalf("%s is not set: run these tests with .ci/engines.sh", name)
	}
	return value
}

// listRows returns the list mined from a corpus.
func listRows(t *testing.T, corpus string) []store.Row {
	t.Helper()
	list, err := store.Open(t.Context(), filepath.Join(env(t, "SUOXIE_LISTS"), corpus+".db"))
	check(t, err)
	defer list.Close()
	rows, err := list.Rows(t.Context(), store.Filter{})
	check(t, err)
	return rows
}

// recipe returns the code block of docs/search.md whose opening fence ends with name.
func recipe(t *testing.T, name string) string {
	t.Helper()
	page, err := os.ReadFile("../../docs/search.md")
	check(t, err)
	_, rest, found := strings.Cut(string(page), " "+name+"\n")
	if !found {
		t.Fatalf("docs/search.md has no block named %s", name)
	}
	block, _, _ := strings.Cut(rest, "```")
	return block
}

// asking puts query in the place of the one that the recipes show.
func asking(t *testing.T, request, query string) string {
	t.Helper()
	const shown = `"北大"`
	if !strings.Contains(request, shown) {
		t.Fatalf("no %s in %s", shown, request)
	}
	return strings.Replace(request, shown, toJSON(t, query), 1)
}

func toJSON[T any](t *testing.T, value T) string {
	t.Helper()
	data, err := json.Marshal(value)
	check(t, err)
	return string(data)
}

// call sends JSON to an engine and decodes its answer.
func call[Answer any](t *testing.T, method, url, body string) (answer Answer) {
	t.Helper()
	data, err := send(method, url, body)
	check(t, err)
	check(t, json.Unmarshal(data, &answer))
	return answer
}

func send(method, url, body string) ([]byte, error) {
	request, err := http.NewRequest(method, url, strings.NewReader(body)) // no t.Context: clean-ups call this too
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	if response.StatusCode >= http.StatusMultipleChoices {
		err = fmt.Errorf("%s %s: %s: %s", method, url, response.Status, data)
	}
	return data, err
}
