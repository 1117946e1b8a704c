// Package api offers a list read-only over HTTP, and follows the changes to its file.
package api

import (
	"context"
	"io"
	"net/http"
	"sync/atomic"

	"github.com/suoxie/suoxie/internal/serve"
	"github.com/suoxie/suoxie/store"
)

// Options say what a server offers.
type Options struct {
	// Filter chooses the pairs.
	Filter store.Filter
	// Warn, if set, is told when the file can no longer be read, once for each cause.
	Warn func(error)
}

// A server answers from a snapshot in memory, so no request waits for a writer's lock.
type server struct {
	path    string
	opts    Options
	current atomic.Pointer[snapshot]
	// trouble is why the file could not be read the last time, or nil.
	trouble atomic.Pointer[error]
}

// New reads the list at path and returns its handler, which follows the file until ctx ends.
func New(ctx context.Context, path string, opts Options) (http.Handler, error) {
	s := &server{path: path, opts: opts}
	if err := s.refresh(ctx); err != nil {
		return nil, err
	}
	go s.follow(ctx)

	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, "GET /export/FORMAT\nGET /lookup?q=TERM\nPOST /expand\nGET /health\n") // the client has gone
	})
	mux.Handle("GET /health", serve.JSON(s.health))
	mux.HandleFunc("GET /export/{format}", s.export)
	mux.HandleFunc("GET /lookup", s.lookup)
	mux.Handle("POST /expand", s.newExpanding(ctx))
	return mux, nil
}

type healthAnswer struct {
	Pairs int `json:"pairs"`
}

func (s *server) health(*http.Request) (healthAnswer, error) {
	if err := s.trouble.Load(); err != nil {
		return healthAnswer{}, serve.WithStatus(http.StatusServiceUnavailable, *err)
	}
	return healthAnswer{len(s.current.Load().rows)}, nil
}
