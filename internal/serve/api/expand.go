package api

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/suoxie/suoxie/expand"
	"github.com/suoxie/suoxie/internal/serve"
	"github.com/suoxie/suoxie/store"
)

// expanding answers POST /expand. It loads an Expander at the first request, and again after a change.
type expanding struct {
	server *server
	// mu is held for reading while the expander is in use.
	mu       sync.RWMutex
	expander *expand.Expander
	builtFor *snapshot
}

func (s *server) newExpanding(ctx context.Context) http.Handler {
	x := &expanding{server: s}
	context.AfterFunc(ctx, func() {
		x.mu.Lock()
		defer x.mu.Unlock()
		x.set(nil, nil)
	})
	return x
}

func (x *expanding) set(expander *expand.Expander, builtFor *snapshot) {
	if x.expander != nil {
		x.expander.Close()
	}
	x.expander, x.builtFor = expander, builtFor
}

func (x *expanding) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var answer bytes.Buffer
	if err := x.answer(&answer, r); err != nil {
		serve.Fail(w, err)
		return
	}
	w.Header().Set("Content-Type", "application/x-ndjson; charset=utf-8")
	_, _ = answer.WriteTo(w) // The client has gone.
}

func (x *expanding) answer(w io.Writer, r *http.Request) error {
	opts, whole, err := expandOptions(r.URL.Query())
	if err != nil {
		return serve.BadRequest(err)
	}
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return err
	}
	if !utf8.Valid(body) {
		return serve.BadRequest(errors.New("the body is not UTF-8"))
	}
	if err := x.acquire(r.Context()); err != nil {
		return err
	}
	defer x.mu.RUnlock()
	expander, err := x.expander.With(opts)
	if err != nil {
		return serve.BadRequest(err)
	}
	read := expander.Lines
	if whole {
		read = expander.Whole
	}
	err = expand.WriteJSONLines(w, read(bytes.NewReader(body)))
	if _, ok := errors.AsType[*expand.InputError](err); ok {
		return serve.BadRequest(err)
	}
	return err
}

// acquire locks for reading an expander of the present list.
func (x *expanding) acquire(ctx context.Context) error {
	for {
		x.mu.RLock()
		if x.builtFor == x.server.current.Load() {
			return nil
		}
		x.mu.RUnlock()
		if err := x.reload(ctx); err != nil {
			return err
		}
	}
}

func (x *expanding) reload(ctx context.Context) error {
	x.mu.Lock()
	defer x.mu.Unlock()
	current := x.server.current.Load()
	if x.builtFor == current {
		return nil
	}
	list, err := store.Open(ctx, x.server.path)
	if err != nil {
		return serve.WithStatus(http.StatusServiceUnavailable, err)
	}
	defer list.Close()
	expander, err := expand.New(ctx, list, expand.Options{Filter: x.server.opts.Filter})
	if err == nil {
		x.set(expander, current)
	}
	return err
}

// expandOptions reads the parameters, which are named like the flags of suoxie expand.
func expandOptions(parameters url.Values) (opts expand.Options, whole bool, err error) {
	opts = expand.DefaultOptions()
	for name, values := range parameters {
		switch value := values[len(values)-1]; name {
		case "mode":
			opts.Mode = expand.Mode(strings.ToLower(value))
		case "text-field":
			opts.TextFields = values
		case "all":
			opts.All, err = isSet(value)
		case "whole":
			whole, err = isSet(value)
		case "min-probability":
			if opts.MinProbability, err = strconv.ParseFloat(value, 64); err != nil || !(opts.MinProbability >= 0 && opts.MinProbability <= 1) {
				err = errors.New("want a number from 0 to 1")
			}
		default:
			err = errors.New("no such parameter: want mode, all, whole, text-field or min-probability")
		}
		if err != nil {
			return opts, whole, fmt.Errorf("%q: %w", name, err)
		}
	}
	return opts, whole, nil
}

// isSet reads a switch, which needs no value: ?all.
func isSet(value string) (bool, error) {
	set, err := strconv.ParseBool(value)
	if err != nil && value != "" {
		return false, errors.New("want true or false")
	}
	return set || value == "", nil
}
