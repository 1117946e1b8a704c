package store

import (
	"context"
	"database/sql/driver"
	"encoding/json"
	"fmt"
	"slices"
	"time"
)

// A Run describes one mining run.
type Run struct {
	// ID, Mode, Finished, Articles and Duplicates are set by Save.
	ID                   int
	Mode                 Mode
	Finished             time.Time
	Articles, Duplicates int

	// Started is the time of saving if left zero.
	Started time.Time
	// Version is the program's, and Method the name of its mining method.
	Version, Method string
	// MinScore is the score that a pair needed to be listed.
	MinScore float64
	// Examples is the most sentences to keep for a form. With 0 the file holds no article
	// text afterwards, not even an earlier run's.
	Examples int
	// Inputs are the paths that were read, and Settings any further options, by name.
	Inputs   []string
	Settings map[string]string
	// UserDict is the text of the user dictionaries, so that other text can be segmented alike.
	UserDict string
	// Fingerprints identify the articles mined, for later updates to skip. See [Seen].
	// Runs does not return them.
	Fingerprints []uint64
}

// Runs returns the runs that wrote to the list, oldest first. There is at least one.
func (s *Store) Runs(ctx context.Context) ([]Run, error) {
	return fetch(ctx, s, func(r *Run) []any {
		return []any{&r.ID, (*timestamp)(&r.Started), (*timestamp)(&r.Finished), &r.Mode, &r.Version, &r.Method,
			&r.MinScore, &r.Examples, asJSON(&r.Inputs), asJSON(&r.Settings), &r.UserDict, &r.Articles, &r.Duplicates}
	}, `SELECT * FROM run ORDER BY id`)
}

// LastRun returns the latest run.
func (s *Store) LastRun(ctx context.Context) (Run, error) {
	runs, err := s.Runs(ctx)
	if err != nil {
		return Run{}, err
	}
	if len(runs) == 0 {
		return Run{}, fail(s.path, ErrDamaged)
	}
	return runs[len(runs)-1], nil
}

func insertRun(q querier, r *Run) error {
	if r.Inputs == nil {
		r.Inputs = []string{}
	}
	if r.Settings == nil {
		r.Settings = map[string]string{}
	}
	return q.row(`INSERT INTO run VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id`,
		timestamp(r.Started), timestamp(r.Finished), r.Mode, r.Version, r.Method, r.MinScore, r.Examples,
		asJSON(&r.Inputs), asJSON(&r.Settings), r.UserDict, r.Articles, r.Duplicates).Scan(&r.ID)
}

// Seen is a set of articles that have been mined, by their miner.Fingerprint.
type Seen struct{ sorted []int64 }

// Has reports whether the article is in the set.
func (s Seen) Has(fingerprint uint64) bool {
	_, ok := slices.BinarySearch(s.sorted, int64(fingerprint))
	return ok
}

// Seen returns the articles that the list was mined from.
func (s *Store) Seen(ctx context.Context) (Seen, error) {
	sorted, err := fetch(ctx, s, only[int64], `SELECT fingerprint FROM article ORDER BY 1`)
	return Seen{sorted}, err
}

// A timestamp is kept as RFC 3339 text in UTC, which SQLite's date functions read.
type timestamp time.Time

func (t timestamp) Value() (driver.Value, error) { return time.Time(t).UTC().Format(time.RFC3339), nil }

func (t *timestamp) Scan(src any) error {
	return (*time.Time)(t).UnmarshalText(fmt.Append(nil, src))
}

// A jsonColumn is a value kept as JSON text.
type jsonColumn[T any] struct{ v *T }

func asJSON[T any](v *T) jsonColumn[T] { return jsonColumn[T]{v} }

func (c jsonColumn[T]) Value() (driver.Value, error) {
	text, err := json.Marshal(c.v)
	return string(text), err
}

func (c jsonColumn[T]) Scan(src any) error { return json.Unmarshal(fmt.Append(nil, src), c.v) }
