package store

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/suoxie/suoxie/miner"
)

// A Mode says what Save does to a list that exists. Every mode creates one that does not.
type Mode string

// The modes. None of them touches a decision.
const (
	Create  Mode = "create"  // refuse, with ErrExists
	Replace Mode = "replace" // drop what was mined before
	Update  Mode = "update"  // add to what was mined before
)

// Check returns the error that Save would meet in opening path, so that a caller can fail
// before it spends minutes mining.
func Check(ctx context.Context, path string, mode Mode) error {
	s, empty, err := open(ctx, path)
	if errors.Is(err, ErrNoList) {
		return checkFolder(path)
	}
	if err != nil {
		return err
	}
	defer s.Close()
	if err := s.verify(ctx); err != nil {
		return err
	}
	if !empty && mode == Create {
		return fail(path, ErrExists)
	}
	// A write that is rolled back still needs the right to change the file and to make a journal.
	writable := errors.New("writable")
	err = s.transact(ctx, `BEGIN IMMEDIATE`, func(q querier) error {
		return cmp.Or(q.exec(fmt.Sprintf(`PRAGMA user_version = %d`, schemaVersion)), writable)
	})
	if errors.Is(err, writable) {
		return nil
	}
	return err
}

func checkFolder(path string) error {
	draft, err := newDraft(path)
	if err != nil {
		return fail(path, err)
	}
	return fail(path, os.Remove(draft))
}

// Save writes a run's result to the list at path, whole or not at all.
func Save(ctx context.Context, path string, mode Mode, result *miner.Result, run Run) error {
	if mode != Create && mode != Replace && mode != Update {
		return fail(path, fmt.Errorf("unknown mode %q", mode))
	}
	run.Mode, run.Finished = mode, time.Now()
	run.Articles, run.Duplicates = result.Articles, result.Duplicates
	if run.Started.IsZero() {
		run.Started = run.Finished
	}
	s, _, err := open(ctx, path)
	if errors.Is(err, ErrNoList) {
		if err = create(ctx, path, result, run); !errors.Is(err, fs.ErrExist) {
			return fail(path, err)
		}
		s, _, err = open(ctx, path) // another run created it first
	}
	if err != nil {
		return err
	}
	defer s.Close()
	return s.write(ctx, func(q querier) error { return save(q, result, run) })
}

// create writes a new list under another name, and gives it its own only when it is whole.
func create(ctx context.Context, path string, result *miner.Result, run Run) error {
	draft, err := newDraft(path)
	if err != nil {
		return err
	}
	defer os.Remove(draft)
	db, err := connect(draft, "mode=rw&_sync=FULL&_journal=MEMORY")
	if err != nil {
		return err
	}
	s := &Store{path: path, db: db}
	err = s.transact(ctx, `BEGIN IMMEDIATE`, func(q querier) error { return save(q, result, run) })
	if err = cmp.Or(err, s.Close()); err != nil {
		return err
	}
	return publish(draft, path)
}

func newDraft(path string) (string, error) {
	dir, name := filepath.Split(path)
	if name == "" {
		return "", errors.New("a list needs a file name")
	}
	draft := dir + "." + name + ".draft-" + rand.Text()[:8]
	f, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return "", fmt.Errorf("cannot create a file in %s: %w", filepath.Dir(path), errors.Unwrap(err))
	}
	return draft, f.Close()
}

// publish gives the draft the name path, or fails with fs.ErrExist if a file has it.
func publish(draft, path string) error {
	if _, err := os.Lstat(path); err == nil {
		return fs.ErrExist
	}
	// SQLite would play the journal of a deleted list back into this one.
	if err := os.Remove(path + "-journal"); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	err := os.Link(draft, path)
	if err != nil && !errors.Is(err, fs.ErrExist) {
		err = os.Rename(draft, path) // FAT and some network shares have no hard links
	}
	if err != nil {
		return err
	}
	if dir, err := os.Open(strings.TrimSuffix(path, filepath.Base(path)) + "."); err == nil {
		_ = dir.Sync() // not every system can sync a folder
		dir.Close()
	}
	return nil
}

func save(q querier, result *miner.Result, run Run) error {
	empty, err := identify(q)
	switch {
	case err != nil:
		return err
	case empty:
		run.Mode = Create
		err = createSchema(q)
	case run.Mode == Create:
		err = ErrExists
	}
	if err != nil {
		return err
	}
	if err := insertRun(q, &run); err != nil {
		return err
	}
	if err := writeMined(q, result, run); err != nil {
		return err
	}
	if err := addTerms(q, result.Terms); err != nil {
		return err
	}
	return relistAll(q)
}
