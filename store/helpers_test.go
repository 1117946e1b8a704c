package store_test

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/suoxie/suoxie/internal/listtest"
	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/store"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newPath(t testing.TB) string { return filepath.Join(t.TempDir(), "list.db") }

func result(t testing.TB, text string) *miner.Result {
	t.Helper()
	r, err := listtest.Result(text)
	must(t, err)
	return r
}

func open(t testing.TB, path string) *store.Store {
	t.Helper()
	list, err := store.Open(t.Context(), path)
	must(t, err)
	t.Cleanup(func() { list.Close() })
	return list
}

// openSQL opens the file as another program would.
func openSQL(t testing.TB, path string) *sql.DB {
	t.Helper()
	db, err := sql.Open("sqlite3", path)
	must(t, err)
	db.SetMaxOpenConns(1)
	t.Cleanup(func() { db.Close() })
	return db
}

func execSQL(t testing.TB, db *sql.DB, statements string) {
	t.Helper()
	_, err := db.Exec(statements)
	must(t, err)
}

func readFile(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return data
}

func rows(t testing.TB, list *store.Store, filter store.Filter) []store.Row {
	t.Helper()
	all, err := list.Rows(t.Context(), filter)
	must(t, err)
	return all
}

func row(t testing.TB, list *store.Store, short, full string) store.Row {
	t.Helper()
	r, ok, err := list.Pair(t.Context(), short, full)
	must(t, err)
	if !ok {
		t.Fatalf("no row for %s = %s", short, full)
	}
	return r
}

func decide(t testing.TB, list *store.Store, verdict store.Verdict, short, full string) {
	t.Helper()
	must(t, list.Decide(t.Context(), store.Decision{Short: short, Full: full, Verdict: verdict}))
}

// wantPairs checks rows against "SHORT=FULL SHORT=FULL ...".
func wantPairs(t testing.TB, rows []store.Row, want string) {
	t.Helper()
	var got []string
	for _, r := range rows {
		got = append(got, r.Short.Text+"="+r.Full.Text)
	}
	if strings.Join(got, " ") != want {
		t.Errorf("got %v, want [%s]", got, want)
	}
}

// manyPairs returns n distinct pairs in the form that listtest reads.
func manyPairs(n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, "甲%d 甲方单位%d score=0.%d\n", i, i, 500+i%500)
	}
	return text.String()
}
