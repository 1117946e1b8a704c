package api

import (
	"errors"
	"net/http"
	"strings"
	"unicode/utf8"

	"github.com/suoxie/suoxie/export"
	"github.com/suoxie/suoxie/internal/serve"
	"github.com/suoxie/suoxie/store"
)

func (s *server) lookup(w http.ResponseWriter, r *http.Request) {
	term := r.URL.Query().Get("q")
	if termKey(term) == "" || !utf8.ValidString(term) {
		serve.Fail(w, serve.BadRequest(errors.New("want a term in UTF-8: /lookup?q=TERM")))
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_ = export.PairTable(s.current.Load().byTerm[termKey(term)]).WriteJSON(w) // the client has gone
}

// indexTerms orders each term's rows as [store.Store.Lookup] does.
func indexTerms(bestFirst []store.Row) map[string][]store.Row {
	byTerm := map[string][]store.Row{}
	add := func(f store.Form, r store.Row) {
		if key := termKey(f.Key); r.Listed {
			byTerm[key] = append(byTerm[key], r)
		}
	}
	for _, r := range bestFirst {
		add(r.Short, r)
	}
	for _, r := range bestFirst {
		add(r.Full, r)
	}
	return byTerm
}

func termKey(term string) string { return strings.ToLower(store.Key(term)) }
