package store_test

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/suoxie/suoxie/internal/listtest"
	"github.com/suoxie/suoxie/store"
)

func TestUnusableFilesAreNamedAndNeverModified(t *testing.T) {
	write := func(text string) func(*testing.T, string) {
		return func(t *testing.T, path string) { must(t, os.WriteFile(path, []byte(text), 0o600)) }
	}
	database := func(statements string) func(*testing.T, string) {
		return func(t *testing.T, path string) {
			db := openSQL(t, path)
			execSQL(t, db, statements)
			must(t, db.Close())
		}
	}
	spoil := func(f func([]byte) []byte) func(*testing.T, string) {
		return func(t *testing.T, path string) {
			listtest.Save(t, path, store.Create, manyPairs(300))
			must(t, os.WriteFile(path, f(readFile(t, path)), 0o600))
		}
	}
	for name, c := range map[string]struct {
		make func(*testing.T, string)
		want error
	}{
		"text":             {write("北大\t北京大学\n"), store.ErrNotAList},
		"one byte":         {write("\n"), store.ErrNotAList},
		"another database": {database(`CREATE TABLE abbreviations (a)`), store.ErrNotAList},
		"one in WAL mode":  {database(`PRAGMA journal_mode = wal; CREATE TABLE t (a)`), store.ErrNotAList},
		"cut off":          {spoil(func(b []byte) []byte { return b[:len(b)/2] }), store.ErrDamaged},
		"cut in a page":    {spoil(func(b []byte) []byte { return b[:len(b)-3000] }), store.ErrDamaged},
		"overwritten":      {spoil(func(b []byte) []byte { clear(b[len(b)/2:]); return b }), store.ErrDamaged},
		"newer":            {spoil(func(b []byte) []byte { b[63]++; return b }), store.ErrNewer},
	} {
		t.Run(name, func(t *testing.T) {
			path := newPath(t)
			c.make(t, path)
			before := readFile(t, path)

			list, readErr := store.Open(t.Context(), path)
			decideErr := readErr
			if readErr == nil {
				defer list.Close()
				_, readErr = list.Rows(t.Context(), store.Filter{})
				decideErr = list.Decide(t.Context(), store.Decision{Short: "沪", Full: "上海", Verdict: store.Accepted})
			}
			for use, err := range map[string]error{
				"read":   readErr,
				"decide": decideErr,
				"check":  store.Check(t.Context(), path, store.Create),
				"save":   store.Save(t.Context(), path, store.Replace, result(t, "北大 北京大学"), listtest.Run()),
			} {
				if !errors.Is(err, c.want) {
					t.Errorf("%s: got %v, want %v", use, err, c.want)
				}
			}
			if !bytes.Equal(before, readFile(t, path)) {
				t.Error("the file changed")
			}
			wantFiles(t, path, 1)
		})
	}
}

// wantFiles checks how many files there are in path's folder.
func wantFiles(t *testing.T, path string, n int) {
	t.Helper()
	files, err := os.ReadDir(filepath.Dir(path))
	must(t, err)
	if len(files) != n {
		t.Errorf("the folder holds %v, want %d files", files, n)
	}
}

func TestAnyFileNameWorksAndAnEmptyFileIsNoList(t *testing.T) {
	path := filepath.Join(t.TempDir(), "词表 100%?mode=memory#.db")
	must(t, os.WriteFile(path, nil, 0o600))
	if _, err := store.Open(t.Context(), path); !errors.Is(err, store.ErrNoList) {
		t.Errorf("got %v, want ErrNoList", err)
	}
	must(t, store.Check(t.Context(), path, store.Create))
	listtest.Save(t, path, store.Create, "北大 北京大学")
	wantPairs(t, rows(t, open(t, path), store.Filter{}), "北大=北京大学")
	wantFiles(t, path, 1)
}

func TestACancelledSaveLeavesNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	path := newPath(t)
	if err := store.Save(ctx, path, store.Create, result(t, "北大 北京大学"), listtest.Run()); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want Canceled", err)
	}
	wantFiles(t, path, 0)
}

func TestWithoutExamplesNoArticleTextStaysInTheFile(t *testing.T) {
	text := []byte("了解到最新的情况")
	for _, mode := range []store.Mode{store.Replace, store.Update} {
		path := newPath(t)
		listtest.Save(t, path, store.Create, manyPairs(1000))
		listtest.Save(t, path, store.Update, manyPairs(1200))
		if !bytes.Contains(readFile(t, path), text) {
			t.Fatal("the examples are not where this test looks")
		}
		must(t, store.Save(t.Context(), path, mode, result(t, "北大 北京大学"), store.Run{Examples: store.NoExamples}))
		if bytes.Contains(readFile(t, path), text) {
			t.Errorf("%s left article text", mode)
		}
	}
}

func TestOfTwoRunsThatCreateAListOneIsRefused(t *testing.T) {
	path, r := newPath(t), result(t, manyPairs(200))
	var errs [2]error
	var wg sync.WaitGroup
	for i := range errs {
		wg.Go(func() { errs[i] = store.Save(t.Context(), path, store.Create, r, listtest.Run()) })
	}
	wg.Wait()
	if (errs[0] == nil) == (errs[1] == nil) || !errors.Is(errors.Join(errs[:]...), store.ErrExists) {
		t.Errorf("got %v, want one success and one ErrExists", errs)
	}
	wantFiles(t, path, 1)
}

func TestReadersAndDecisionsGoOnWhileRunsReplaceTheList(t *testing.T) {
	list := listtest.Open(t, manyPairs(100))
	var wg sync.WaitGroup
	for _, size := range []int{100, 200} {
		r := result(t, manyPairs(size))
		wg.Go(func() {
			for range 4 {
				if err := store.Save(t.Context(), list.Path(), store.Replace, r, listtest.Run()); err != nil {
					t.Error(err)
				}
			}
		})
	}
	const decisions = 12
	for i := range decisions {
		decide(t, list, store.Accepted, "沪", "上海"+string(rune('A'+i)))
		if n := len(rows(t, list, store.Filter{})) - (i + 1); n != 100 && n != 200 {
			t.Errorf("a reader saw %d mined pairs, want 100 or 200", n)
		}
	}
	wg.Wait()
	if n := len(rows(t, list, store.Filter{Review: store.Accepted})); n != decisions {
		t.Errorf("%d of %d decisions are left", n, decisions)
	}
}

func TestAWriteWaitsForAnotherProgramsTransaction(t *testing.T) {
	for _, begin := range []string{`BEGIN IMMEDIATE`, `BEGIN; SELECT count(*) FROM pair`} {
		list := listtest.Open(t, "北大 北京大学")
		other := openSQL(t, list.Path())
		execSQL(t, other, begin)
		time.AfterFunc(100*time.Millisecond, func() { other.Close() })
		decide(t, list, store.Rejected, "北大", "北京大学")
		wantPairs(t, rows(t, list, store.Filter{}), "")
	}
}
