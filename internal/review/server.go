package review

import (
	"context"
	"embed"
	"errors"
	"io/fs"
	"net"
	"net/http"
	"strconv"
	"time"

	"github.com/suoxie/suoxie/store"
)

//go:embed page
var page embed.FS

// Options say how the page starts.
type Options struct {
	// Filter chooses the pairs that the page shows at first. Its user can widen it.
	Filter store.Filter
}

type server struct {
	list *store.Store
	opts Options
}

// Handler serves the page and its API for a list.
func Handler(list *store.Store, opts Options) http.Handler {
	s := &server{list, opts}
	files, _ := fs.Sub(page, "page") // it fails only on a malformed name
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(files))
	mux.Handle("GET /api/list", api(s.getList))
	mux.Handle("GET /api/near-misses", api(s.getNearMisses))
	mux.Handle("GET /api/details", api(s.getDetails))
	mux.Handle("POST /api/decisions", api(s.postDecisions))
	mux.Handle("GET /api/key", api(func(r *http.Request) (string, error) { return store.Key(r.FormValue("text")), nil }))
	mux.HandleFunc("GET /download/{format}", s.download)
	return localOnly(mux)
}

// Listen opens a port on 127.0.0.1, or a free one if port is 0.
func Listen(ctx context.Context, port int) (net.Listener, error) {
	return new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
}

// Serve answers requests until ctx ends.
func Serve(ctx context.Context, listener net.Listener, handler http.Handler) error {
	srv := &http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second}
	// A request that this cuts off is not confirmed, so the page does not show it as saved.
	defer context.AfterFunc(ctx, func() { srv.Close() })()
	if err := srv.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// localOnly keeps other sites out. Any page in the user's browser can send requests to
// 127.0.0.1, and by pointing its own host name there it could also read the answers.
func localOnly(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'")
		h.Set("Cross-Origin-Resource-Policy", "same-origin")
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Cache-Control", "no-store")
		if !isLocalHost(r.Host) || !isSameOrigin(r) {
			http.Error(w, "suoxie review answers only its own page, at 127.0.0.1 or localhost", http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}

// isLocalHost takes any port, since an SSH tunnel may have another.
func isLocalHost(host string) bool {
	if name, _, err := net.SplitHostPort(host); err == nil {
		host = name
	}
	return host == "127.0.0.1" || host == "localhost"
}

func isSameOrigin(r *http.Request) bool {
	if origin := r.Header.Get("Origin"); origin != "" && origin != "http://"+r.Host {
		return false
	}
	switch r.Header.Get("Sec-Fetch-Site") {
	case "", "none", "same-origin":
		return true
	}
	// A link to the page, as from a browser-based terminal, gives its source nothing.
	return r.Method == http.MethodGet && r.URL.Path == "/" && r.Header.Get("Sec-Fetch-Dest") == "document"
}
