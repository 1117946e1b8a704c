package store

import (
	"cmp"
	"context"
	"database/sql/driver"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/suoxie/suoxie/miner"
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
	// MinScore is the score that a pair needed to be listed. In a run without a Version,
	// Save notes one other than the default in Settings, so that updates keep it.
	MinScore float64
	// Examples is the most sentences to keep for a form. If it is 0, the result's are kept.
	// With [NoExamples] the file holds no article text afterwards, not even an earlier run's,
	// and Runs returns 0.
	Examples int
	// Inputs name what was read; Save keeps their [ShareableName]. Settings are any further options.
	Inputs   []string
	Settings map[string]string
	// UserDict is the text of the user dictionaries, so that other text can be segmented alike.
	UserDict string

	// Runs returns none of the rest.

	// Fingerprints identify the new articles, for later updates to skip: see [Seen].
	// If they are nil, Save takes the result's.
	Fingerprints []uint64
	// Files are the paths of all files that the run read: see [Store.HasInput].
	Files []string
	// Counted is what the miner was given as Options.Accepted.
	Counted []miner.KnownPair
	// Attachments hold, by name, what the next update needs of this run: see [Store.Attachment].
	Attachments map[string][]byte
	// Keeper has the articles to keep. If it is nil, an update adds the result to the list's counts,
	// and other modes delete the articles kept before.
	Keeper *Keeper
}

// NoExamples is the Run.Examples of a list that must hold no article text.
const NoExamples = -1

// complete fills in what a run leaves open from its result and, in an update, from the last run.
func (r *Run) complete(result *miner.Result, last *Run) {
	r.Method = cmp.Or(r.Method, last.Method)
	settings := map[string]string{}
	if r.Version == "" { // a program's run, whose settings need not say what it chose
		if r.MinScore == 0 && r.Method != "paper" {
			r.MinScore = last.MinScore
		} else if r.MinScore != 0 && r.MinScore != miner.DefaultMinScore {
			settings["min-score"] = fmt.Sprint(r.MinScore)
		}
	}
	maps.Copy(settings, r.Settings)
	r.Settings = settings
	if r.Examples == 0 {
		most := 0
		for _, f := range result.Forms {
			most = max(most, len(f.Examples))
		}
		if last.Examples > 0 && (most > 0 || len(result.Forms) == 0) {
			r.Examples = max(most, last.Examples)
		}
	}
	r.Examples = max(0, r.Examples)
	if r.Fingerprints == nil {
		r.Fingerprints = result.Fingerprints
	}
	r.Articles, r.Duplicates = result.Articles, result.Duplicates
	if r.Keeper != nil && r.Keeper.earlier != nil { // the result counts the kept articles too
		r.Articles = len(slices.Compact(slices.Sorted(slices.Values(r.Fingerprints))))
		r.Duplicates = len(r.Fingerprints) - r.Articles
	}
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

func insertRun(q querier, r *Run, result *miner.Result) error {
	defaults := miner.DefaultOptions()
	last := Run{Method: "evidence", MinScore: defaults.MinScore, Examples: defaults.Examples}
	if r.Mode == Update {
		err := q.row(`SELECT method, min_score, examples FROM run ORDER BY id DESC`).Scan(&last.Method, &last.MinScore, &last.Examples)
		if err != nil {
			return err
		}
	}
	r.complete(result, &last)
	inputs := make([]string, len(r.Inputs))
	for i, path := range r.Inputs {
		inputs[i] = ShareableName(path)
	}
	err := q.row(`INSERT INTO run VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id`,
		timestamp(r.Started), timestamp(r.Finished), r.Mode, r.Version, r.Method, r.MinScore, r.Examples,
		asJSON(&inputs), asJSON(&r.Settings), r.UserDict, r.Articles, r.Duplicates).Scan(&r.ID)
	if err != nil {
		return err
	}
	b := q.batch()
	if r.Mode != Update {
		clearTables(b, "attachment")
	}
	for name, content := range r.Attachments {
		b.exec(`INSERT OR REPLACE INTO attachment VALUES (?, coalesce(?, ''))`, name, content)
	}
	return b.close()
}

// Attachment returns what the runs since the last replacement last attached under a name, if anything.
func (s *Store) Attachment(ctx context.Context, name string) ([]byte, error) {
	found, err := fetch(ctx, s, only[[]byte], `SELECT content FROM attachment WHERE name = ?`, name)
	return slices.Concat(found...), err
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
