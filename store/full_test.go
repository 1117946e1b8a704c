//go:build linux || darwin

package store_test

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"syscall"
	"testing"

	"github.com/suoxie/suoxie/internal/listtest"
	"github.com/suoxie/suoxie/store"
)

// withRoom runs f while no file can grow past size, which to SQLite is a full disk.
func withRoom(t *testing.T, size uint32, f func() error) error {
	var normal syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &normal))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: uint64(size), Max: normal.Max}))
	defer func() { must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &normal)) }()
	return f()
}

func TestAFullDiskLeavesTheOldList(t *testing.T) {
	// The limit holds for a whole process, and this one may be writing a log for go test.
	const ownProcess = "SUOXIE_TEST_FULL_DISK"
	if os.Getenv(ownProcess) == "" {
		cmd := exec.Command(os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$")
		cmd.Env = append(os.Environ(), ownProcess+"=1")
		if out, err := cmd.CombinedOutput(); err != nil || !bytes.Contains(out, []byte("--- PASS")) {
			t.Errorf("%v\n%s", err, out)
		}
		return
	}
	path, large := newPath(t), result(t, manyPairs(1000))
	save := func() error { return store.Save(t.Context(), path, store.Replace, large, listtest.Run()) }
	if err := withRoom(t, 100<<10, save); !errors.Is(err, store.ErrDiskFull) {
		t.Errorf("creating: got %v, want ErrDiskFull", err)
	}
	wantFiles(t, path, 0)

	listtest.Save(t, path, store.Create, "北大 北京大学")
	before := readFile(t, path)
	// The first fills up within the journal, the others within the list.
	for _, room := range []uint32{10 << 10, 150 << 10, 400 << 10} {
		if err := withRoom(t, room, save); !errors.Is(err, store.ErrDiskFull) {
			t.Errorf("with %d bytes: got %v, want ErrDiskFull", room, err)
		}
		wantPairs(t, rows(t, open(t, path), store.Filter{}), "北大=北京大学")
		if !bytes.Equal(before, readFile(t, path)) {
			t.Errorf("with %d bytes the file changed", room)
		}
	}

	// The list has room, and the articles have none.
	docs := randomDocuments(800, 2000)
	saveKeeping(t, path, store.Replace, "北大 北京大学", docs[:600]...)
	run := prepareRun(t, path, store.Update, docs[600:]...)
	err := withRoom(t, uint32(len(readFile(t, store.ArticlesPath(path))))+10_000, func() error {
		return store.Save(t.Context(), path, store.Update, result(t, "清华 清华大学"), run)
	})
	if list := open(t, path); !errors.Is(err, store.ErrDiskFull) || len(kept(t, list)) != 600 {
		t.Errorf("got %v, want ErrDiskFull and the old articles", err)
	}
	wantPairs(t, rows(t, open(t, path), store.Filter{}), "北大=北京大学")
}
