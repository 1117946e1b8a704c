package store

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/suoxie/suoxie/internal/realpath"
	"github.com/suoxie/suoxie/miner"
)

// ShareableName returns a path without what it would tell of the user's machine: one that
// leaves the working folder is cut down to its last name.
func ShareableName(path string) string {
	if filepath.IsLocal(path) {
		return path
	}
	return filepath.Base(path)
}

// HasInput reports whether a run of the list read the file at path.
func (s *Store) HasInput(ctx context.Context, path string) (found bool, err error) {
	if path, err = realpath.Of(path); err != nil {
		return false, err
	}
	ways := []string{path}
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		ways = append(ways, filepath.Dir(path))
	}
	err = s.read(ctx, func(q querier) error {
		hashes, err := collect(q, only[int64], `SELECT hash FROM input`)
		if err != nil {
			return err
		}
		runs, err := recordedRuns(q)
		for _, hash := range inputHashes(s.path, givenPaths(runs, len(hashes) == 0)) {
			hashes = append(hashes, int64(hash))
		}
		found = slices.ContainsFunc(inputHashes(s.path, ways), func(hash uint64) bool { return slices.Contains(hashes, int64(hash)) })
		return err
	})
	return found, err
}

func recordedRuns(q querier) ([]Run, error) {
	return collect(q, func(r *Run) []any { return []any{&r.ID, asJSON(&r.Inputs), asJSON(&r.Settings)} }, `SELECT id, inputs, settings FROM run`)
}

// givenPaths returns the files that the runs were given and, for runs that did not record what
// they found there, the folders. The working folder is left out, since outputs go there too.
func givenPaths(runs []Run, folders bool) (paths []string) {
	for _, r := range runs {
		for _, path := range r.Inputs {
			if info, err := os.Stat(path); err == nil && (!info.IsDir() || folders && !realpath.Same(path, ".")) {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

func addInputs(q querier, list string, paths []string) error {
	return q.exec(`INSERT OR IGNORE INTO input SELECT value FROM json_each(?)`, integersJSON(inputHashes(list, paths)))
}

// inputHashes identifies files by their way from the list, which survives a move of both together.
func inputHashes(list string, files []string) (hashes []uint64) {
	list, err := realpath.Of(list)
	if err != nil {
		return nil
	}
	for _, file := range files {
		if file, err = realpath.Of(file); err != nil {
			continue
		}
		if way, err := filepath.Rel(filepath.Dir(list), file); err == nil {
			file = way
		}
		sum := sha256.Sum256([]byte(filepath.ToSlash(file)))
		hashes = append(hashes, binary.BigEndian.Uint64(sum[:]))
	}
	return hashes
}

// forgetPaths cuts down the paths that runs into format 1 recorded as they were given.
// An update builds on those runs, so it goes on guarding their inputs, and cleans their examples.
func forgetPaths(q querier, list string, mode Mode) error {
	var done bool
	if err := q.row(`SELECT EXISTS (SELECT 1 FROM input)`).Scan(&done); err != nil || done {
		return err
	}
	runs, err := recordedRuns(q)
	if err == nil && mode == Update {
		err = cmp.Or(addInputs(q, list, givenPaths(runs, true)), cleanExamples(q, runs))
	}
	if err != nil {
		return err
	}
	b := q.batch()
	for _, r := range runs {
		for i, path := range r.Inputs {
			r.Inputs[i] = ShareableName(path)
		}
		for _, name := range []string{"model", "user-dict"} {
			if paths, given := r.Settings[name]; given {
				names := strings.Split(strings.Trim(paths, "[]"), ",")
				for i, path := range names {
					names[i] = ShareableName(path)
				}
				r.Settings[name] = strings.Join(names, ",")
			}
		}
		b.exec(`UPDATE run SET inputs = ?, settings = ? WHERE id = ?`, asJSON(&r.Inputs), asJSON(&r.Settings), r.ID)
	}
	return b.close()
}

// cleanExamples leaves stored examples as [Save] would write them.
func cleanExamples(q querier, runs []Run) error {
	type stored struct {
		form string
		miner.Example
	}
	all, err := collect(q, func(e *stored) []any {
		return []any{&e.form, &e.Sentence, &e.Start, &e.End, &e.ArticleID, &e.Date, &e.Category}
	}, `SELECT * FROM example ORDER BY rowid`)
	if err != nil {
		return err
	}
	folders := map[string]bool{} // outside the working folder, around an input
	for _, r := range runs {
		for _, path := range r.Inputs {
			if !filepath.IsLocal(path) {
				folders[filepath.Dir(filepath.Clean(path))+string(filepath.Separator)] = true
			}
		}
	}
	b := q.batch()
	clearTables(b, "example") // which zeroes its pages
	for _, e := range all {
		for end := len(e.ArticleID); end > 0; end-- {
			if folders[e.ArticleID[:end]] {
				e.ArticleID = e.ArticleID[end:]
				break
			}
		}
		writeExample(b, e.form, e.Example)
	}
	return b.close()
}
