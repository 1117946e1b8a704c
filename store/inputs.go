package store

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"path/filepath"
	"slices"
	"strings"

	"github.com/suoxie/suoxie/internal/realpath"
)

// ShareableName returns a path without what it would tell of the user's machine: one that
// leaves the working folder is cut down to its last name.
func ShareableName(path string) string {
	if filepath.IsLocal(path) {
		return path
	}
	return filepath.Base(path)
}

// HasInput reports whether the file at path is one that a run of the list read articles from.
func (s *Store) HasInput(ctx context.Context, path string) (bool, error) {
	hashes, err := fetch(ctx, s, only[int64], `SELECT hash FROM input`)
	if err != nil {
		return false, err
	}
	if wanted := inputHashes(s.path, []string{path}); len(wanted) > 0 && slices.Contains(hashes, int64(wanted[0])) {
		return true, nil
	}
	// Runs that recorded no files have only the paths that they were given. An earlier output in
	// the working folder is not taken for an input.
	runs, err := s.Runs(ctx)
	return slices.ContainsFunc(runs, func(r Run) bool {
		return slices.ContainsFunc(r.Inputs, func(input string) bool {
			return realpath.Same(path, input) || len(hashes) == 0 && realpath.Within(path, input) && !realpath.Same(input, ".")
		})
	}), err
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
func forgetPaths(q querier) error {
	runs, err := collect(q, func(r *Run) []any { return []any{&r.ID, asJSON(&r.Inputs), asJSON(&r.Settings)} }, `SELECT id, inputs, settings FROM run`)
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
