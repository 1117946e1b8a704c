package review

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"github.com/suoxie/suoxie/internal/serve"
	"github.com/suoxie/suoxie/store"
)

// faults are the errors that the page puts in its user's language, by their keys in page/text.js.
var faults = []struct {
	err    error
	key    string
	status int
}{
	{store.ErrConflict, "conflict", http.StatusConflict},
	{store.ErrEmptyForm, "emptyForm", http.StatusBadRequest},
	{store.ErrLongForm, "longForm", http.StatusBadRequest},
	{store.ErrInvisible, "invisible", http.StatusBadRequest},
	{store.ErrSameForm, "sameForm", http.StatusBadRequest},
	{store.ErrSwapped, "swapped", http.StatusBadRequest},
	{store.ErrBusy, "busy", http.StatusServiceUnavailable},
	{store.ErrDamaged, "damaged", http.StatusInternalServerError},
	{store.ErrDiskFull, "diskFull", http.StatusInsufficientStorage},
	{store.ErrReadOnly, "readOnly", http.StatusInternalServerError},
}

// api answers in JSON, or with an error's message. A fault's key comes first, on a line of its own.
func api[T any](f func(*http.Request) (T, error)) http.Handler {
	return serve.JSON(func(r *http.Request) (T, error) {
		answer, err := f(r)
		for _, fault := range faults {
			if errors.Is(err, fault.err) {
				return answer, serve.WithStatus(fault.status, fmt.Errorf("%s\n%w", fault.key, err))
			}
		}
		return answer, err
	})
}

func bodyOf[T any](r *http.Request) (body T, err error) {
	if err := json.NewDecoder(r.Body).Decode(&body); err != nil {
		return body, serve.BadRequest(err)
	}
	return body, nil
}
