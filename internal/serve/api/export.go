package api

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"

	"github.com/suoxie/suoxie/export"
	"github.com/suoxie/suoxie/internal/serve"
)

// A fileID names one way to export a list.
type fileID struct {
	format string
	opts   export.Options
}

type file struct {
	body []byte
	etag string
}

func (s *server) export(w http.ResponseWriter, r *http.Request) {
	format, err := formatNamed(r.PathValue("format"))
	if err != nil {
		serve.Fail(w, serve.WithStatus(http.StatusNotFound, err))
		return
	}
	opts, err := exportOptions(r.URL.Query())
	if err != nil {
		serve.Fail(w, serve.BadRequest(err))
		return
	}
	list := s.current.Load()
	f, err := list.export(format, opts)
	if err != nil {
		serve.Fail(w, err)
		return
	}
	w.Header().Set("Content-Type", format.MediaType)
	w.Header().Set("Cache-Control", "no-cache")
	w.Header().Set("ETag", f.etag)
	http.ServeContent(w, r, "", list.taken, bytes.NewReader(f.body))
}

// exportOptions refuses an unknown parameter, since ?review=accepted must not give every pair.
func exportOptions(parameters url.Values) (export.Options, error) {
	opts := export.Options{Direction: export.Direction(parameters.Get("direction")), Script: export.Script(parameters.Get("script"))}
	for name := range parameters {
		if name != "direction" && name != "script" {
			return opts, fmt.Errorf("%q: no such parameter: want direction or script; the flags of suoxie serve choose the pairs", name)
		}
	}
	return opts, opts.Validate()
}

func formatNamed(name string) (export.Format, error) {
	if format, ok := export.FormatNamed(strings.ToLower(name)); ok {
		return format, nil
	}
	var names []string
	for _, format := range export.Formats() {
		names = append(names, format.Name)
	}
	return export.Format{}, fmt.Errorf("no format %q: want one of %s", name, strings.Join(names, ", "))
}

// export writes each file once, however many ask for it. Its ETag depends on the bytes alone,
// so a poller reloads nothing after a restart, or after a change that leaves its file as it was.
func (s *snapshot) export(format export.Format, opts export.Options) (file, error) {
	id := fileID{format.Name, opts}
	s.mu.Lock()
	write := s.files[id]
	if write == nil {
		write = sync.OnceValues(func() (file, error) {
			var body bytes.Buffer
			_, err := format.Write(&body, s.rows, opts)
			if err != nil {
				s.mu.Lock()
				delete(s.files, id) // the next request tries again
				s.mu.Unlock()
			}
			sum := sha256.Sum256(body.Bytes())
			return file{body.Bytes(), fmt.Sprintf(`"%x"`, sum[:16])}, err
		})
		s.files[id] = write
	}
	s.mu.Unlock()
	return write()
}
