package review

import (
	"encoding/json"
	"errors"
	"net/http"
	"path/filepath"
	"slices"

	"github.com/suoxie/suoxie/export"
	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/store"
)

const maxRequestBytes = 1 << 20

// A badRequest is a fault in what the page sent.
type badRequest struct{ error }

// api turns a function into a handler that answers in JSON, or with an error's message as text.
func api[T any](f func(*http.Request) (T, error)) http.Handler {
	return http.MaxBytesHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		answer, err := f(r)
		var body []byte
		if err == nil {
			body, err = json.Marshal(answer)
		}
		if err != nil {
			fail(w, err)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write(body) // the page has gone
	}), maxRequestBytes)
}

func fail(w http.ResponseWriter, err error) {
	status := http.StatusInternalServerError
	if _, ok := errors.AsType[badRequest](err); ok {
		status = http.StatusBadRequest
	}
	http.Error(w, err.Error(), status)
}

type listAnswer struct {
	Name      string   `json:"name"`
	Threshold float64  `json:"threshold"`
	Formats   []string `json:"formats"`
	Filter    filter   `json:"filter"`
	Pairs     []pair   `json:"pairs"`
}

type filter struct {
	MinScore float64       `json:"minScore"`
	MinDocs  int           `json:"minDocs"`
	Kind     miner.Kind    `json:"kind"`
	Source   miner.Source  `json:"source"`
	Review   store.Verdict `json:"review"`
	New      bool          `json:"new"`
}

func (s *server) getList(r *http.Request) (listAnswer, error) {
	run, err := s.list.LastRun(r.Context())
	if err != nil {
		return listAnswer{}, err
	}
	listed, err := s.list.Rows(r.Context(), store.Filter{})
	if err != nil {
		return listAnswer{}, err
	}
	rejected, err := s.list.Rows(r.Context(), store.Filter{Review: store.Rejected})
	f := s.opts.Filter
	answer := listAnswer{
		Name: filepath.Base(s.list.Path()), Threshold: run.MinScore, Pairs: pairsOf(append(listed, rejected...)),
		Filter: filter{f.MinScore, f.MinDocs, f.Kind, f.Source, f.Review, f.New},
	}
	for _, format := range export.Formats() {
		answer.Formats = append(answer.Formats, format.Name)
	}
	return answer, err
}

// getNearMisses is apart from getList because the page can start without them.
func (s *server) getNearMisses(r *http.Request) ([]pair, error) {
	rows, err := s.list.Rows(r.Context(), store.Filter{Unlisted: true, Review: store.Unreviewed})
	return pairsOf(slices.DeleteFunc(rows, func(r store.Row) bool { return r.Listed })), err
}

func (s *server) getDetails(r *http.Request) (details, error) {
	short, full := r.FormValue("short"), r.FormValue("full")
	row, _, err := s.list.Pair(r.Context(), short, full)
	if err != nil {
		return details{}, err
	}
	d, err := s.list.Details(r.Context(), short, full)
	return detailsOf(row, d), err
}

type decision struct {
	Short  string        `json:"short"`
	Full   string        `json:"full"`
	Review store.Verdict `json:"review"`
	Kind   miner.Kind    `json:"kind"`
}

type decisionsAnswer struct {
	// Undo holds the decisions that would take these back.
	Undo []decision `json:"undo"`
	// Pairs holds every pair of each abbreviation that was decided on, by its key.
	Pairs map[string][]pair `json:"pairs"`
}

func (s *server) postDecisions(r *http.Request) (decisionsAnswer, error) {
	answer := decisionsAnswer{Pairs: map[string][]pair{}}
	var sent []decision
	if err := json.NewDecoder(r.Body).Decode(&sent); err != nil {
		return answer, badRequest{err}
	}
	var decisions []store.Decision
	for _, d := range sent {
		decided := store.Decision{Short: d.Short, Full: d.Full, Verdict: d.Review, Kind: d.Kind}
		if err := decided.Validate(); err != nil {
			return answer, badRequest{err}
		}
		decisions = append(decisions, decided)
		before, known, err := s.list.Pair(r.Context(), d.Short, d.Full)
		if err != nil {
			return answer, err
		}
		if !known {
			before.Review = store.Unreviewed
		}
		answer.Undo = append(answer.Undo, decision{d.Short, d.Full, before.Review, before.Kind})
	}
	if err := s.list.Decide(r.Context(), decisions...); err != nil {
		return answer, err
	}
	for _, d := range sent {
		rows, err := s.list.Candidates(r.Context(), d.Short)
		if err != nil {
			return answer, err
		}
		key := store.Key(d.Short)
		answer.Pairs[key] = pairsOf(slices.DeleteFunc(rows, func(r store.Row) bool { return r.Short.Key != key }))
	}
	return answer, nil
}
