package review

import (
	"crypto/rand"
	"crypto/subtle"
	"embed"
	"io/fs"
	"net/http"
	"strings"

	"github.com/suoxie/suoxie/internal/querylog"
	"github.com/suoxie/suoxie/internal/serve"
	"github.com/suoxie/suoxie/store"
)

//go:embed page
var page embed.FS

// Options say how the page starts.
type Options struct {
	// Filter chooses the cards that the page shows at first. Its user can widen it.
	Filter store.Filter
	// Queries, if not nil, weighs the cards in place of the corpus.
	Queries *querylog.Log
	// Saved, if not nil, is called after decisions are saved. It must not block.
	Saved func()
}

type server struct {
	list *store.Store
	opts Options
}

// Handler serves the page and its API for a list, under a new secret path.
//
// The secret keeps out the machine's other accounts, and a tab that is left from another list.
// A cookie would not do, since browsers send it to every port of the host.
func Handler(list *store.Store, opts Options) (_ http.Handler, path string) {
	s := &server{list, opts}
	files, _ := fs.Sub(page, "page") // it fails only on a malformed name
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(files))
	mux.Handle("GET /api/list", api(s.getList))
	mux.Handle("GET /api/run", api(s.getRun))
	mux.Handle("GET /api/card", api(s.getCard))
	mux.Handle("GET /api/details", api(s.getDetails))
	mux.Handle("POST /api/uses", api(s.postUses))
	mux.Handle("POST /api/decisions", api(s.postDecisions))
	mux.Handle("GET /api/key", api(func(r *http.Request) (string, error) { return store.Key(r.FormValue("text")), nil }))
	mux.Handle("GET /api/download/{format}", api(s.download))

	token := rand.Text()
	inside := http.StripPrefix("/"+token, serve.Guard(mux))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch given, _, more := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/"); {
		case subtle.ConstantTimeCompare([]byte(given), []byte(token)) == 0:
			http.Error(w, "Open the whole address that suoxie review printed.\n请打开 suoxie review 显示的完整网址。", http.StatusForbidden)
		case !more:
			http.Redirect(w, r, "/"+token+"/", http.StatusFound)
		default:
			inside.ServeHTTP(w, r)
		}
	}), "/" + token + "/"
}
