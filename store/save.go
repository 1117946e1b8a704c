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

// Save writes a run's result to the list at path, and its articles to their file: all or nothing.
func Save(ctx context.Context, path string, mode Mode, result *miner.Result, run Run) error {
	if mode != Create && mode != Replace && mode != Update {
		return fail(path, fmt.Errorf("unknown mode %q", mode))
	}
	run.Mode, run.Finished = mode, time.Now()
	if run.Started.IsZero() {
		run.Started = run.Finished
	}
	s, empty, err := open(ctx, path)
	if errors.Is(err, ErrNoList) {
		if err = create(ctx, path, result, run); !errors.Is(err, fs.ErrExist) {
			return fail(path, err)
		}
		s, empty, err = open(ctx, path) // another run created it first
	}
	if err != nil {
		return err
	}
	defer s.Close()
	if err := s.verify(ctx); err != nil {
		return err
	}
	if mode == Create && !empty {
		return fail(path, ErrExists)
	}
	return s.change(ctx, result, run)
}

// change saves a run in the list's file, in place.
func (s *Store) change(ctx context.Context, result *miner.Result, run Run) error {
	write := func() error { return s.write(ctx, func(q querier) error { return save(q, s.path, result, run) }) }
	if run.Keeper == nil && run.Mode == Update {
		return write()
	}
	articles := ArticlesPath(s.path)
	stray := StrayArticles(ctx, s.path)
	if stray != nil && !IsStray(stray) {
		return stray
	}
	if !run.Keeper.keeps() {
		err := write()
		if err == nil && stray == nil {
			if err = os.Remove(articles); errors.Is(err, fs.ErrNotExist) {
				return nil
			}
		}
		return err
	}
	if stray != nil {
		if err := setAside(articles); err != nil {
			return err
		}
	}
	if err := ensureAsPrivate(articles, s.path); err != nil {
		return fail(articles, errors.Unwrap(err))
	}
	if err := s.attachArticles(ctx, articles); err != nil {
		return err
	}
	return write()
}

// ensureAsPrivate creates the file of articles if need be, and leaves it no more open to others than the list.
func ensureAsPrivate(articles, list string) error {
	allowed, err := os.Stat(list)
	if err != nil {
		return err
	}
	if own, err := os.Stat(articles); err == nil {
		_ = os.Chmod(articles, own.Mode()&allowed.Mode()) // only its owner may
		return nil
	}
	file, err := os.OpenFile(articles, os.O_WRONLY|os.O_CREATE, allowed.Mode().Perm())
	if err != nil {
		return err
	}
	return file.Close()
}

// create writes a new list and its articles under other names, and gives them their own only when they are whole.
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
	var articles string
	if run.Keeper.keeps() {
		if articles, err = newDraft(path + ArticlesSuffix); err == nil {
			defer os.Remove(articles)
			err = s.attachArticles(ctx, articles)
		}
	}
	if err == nil {
		err = s.transact(ctx, `BEGIN IMMEDIATE`, func(q querier) error { return save(q, path, result, run) })
	}
	if err = cmp.Or(err, s.Close()); err != nil {
		return err
	}
	if err = publish(draft, path); err == nil && articles != "" {
		if err = setAside(path + ArticlesSuffix); err == nil {
			err = os.Rename(articles, path+ArticlesSuffix)
		}
	}
	if dir, err := os.Open(strings.TrimSuffix(path, filepath.Base(path)) + "."); err == nil {
		_ = dir.Sync() // not every system can sync a folder
		dir.Close()
	}
	return err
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
	return err
}

func save(q querier, path string, result *miner.Result, run Run) error {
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
	own, err := sealOf(q)
	if err != nil {
		return err
	}
	k, terms := run.Keeper, hashTerms(result.Terms)
	in := scope{recounts: k != nil && k.earlier != nil, kept: k != nil}
	switch {
	case run.Mode != Update:
		err = q.exec(`DELETE FROM main.companion`)
	case k == nil:
	case k.base != own:
		return ErrChanged
	case !in.recounts:
		err = freezeCounts(q)
	case !k.InStep():
		err = carryAll(q)
	}
	for _, step := range []func() error{
		func() error { return forgetPaths(q, path, run.Mode) },
		func() error { return insertRun(q, &run, result) },
		func() error { return writeMined(q, result, run, in) },
		func() error { return addTerms(q, terms()) },
		func() error { return addInputs(q, path, run.Files) },
		func() error { return keepArticles(q, k, own) },
		func() error { return relistAll(q) },
	} {
		if err == nil {
			err = step()
		}
	}
	return err
}

func keepArticles(q querier, k *Keeper, own seal) error {
	switch {
	case k == nil:
		return nil
	case k.None:
		return freezeCounts(q)
	case k.forgot:
		if err := carryAll(q); err != nil {
			return err
		}
	}
	return k.write(q, own)
}
