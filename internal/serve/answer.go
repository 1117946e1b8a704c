package serve

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
)

// JSON turns a function into a handler that answers in JSON, or as [Fail] does.
func JSON[T any](f func(*http.Request) (T, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		answer, err := f(r)
		var body []byte
		if err == nil {
			body, err = json.Marshal(answer)
		}
		if err != nil {
			Fail(w, err)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write(body) // the client has gone
	})
}

type statusError struct {
	error
	status int
}

func (e statusError) Unwrap() error { return e.error }

// WithStatus gives an error the HTTP status that [Fail] answers with.
func WithStatus(status int, err error) error { return statusError{err, status} }

// BadRequest marks an error as a fault in what the client sent.
func BadRequest(err error) error { return WithStatus(http.StatusBadRequest, err) }

// Fail answers with the error's message as text. The status is that of the limit
// that was passed, or the error's own, or 500.
func Fail(w http.ResponseWriter, err error) {
	status := http.StatusInternalServerError
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		status = http.StatusRequestEntityTooLarge
	} else if errors.Is(err, context.DeadlineExceeded) {
		status = http.StatusServiceUnavailable
	} else if e, ok := errors.AsType[statusError](err); ok {
		status = e.status
	}
	http.Error(w, err.Error(), status)
}
