//go:build unix

package store_test

import (
	"bufio"
	"context"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"strconv"
	"testing"
	"time"

	"github.com/suoxie/suoxie/internal/listtest"
	"github.com/suoxie/suoxie/store"
)

// writerVariable makes the test binary a process that writes to the list that it names.
const writerVariable = "SUOXIE_TEST_WRITER"

var crashSizes = []int{150, 300}

func TestMain(m *testing.M) {
	if path := os.Getenv(writerVariable); path != "" {
		log.Fatal(writeUntilKilled(context.Background(), path))
	}
	m.Run()
}

// writeUntilKilled updates the list again and again, each time with one more article. In between it makes a decision, and
// prints its number once it is saved.
func writeUntilKilled(ctx context.Context, path string) error {
	list, err := store.Open(ctx, path)
	if err != nil {
		return err
	}
	made, err := list.Decisions(ctx)
	for n := len(made) + 1; err == nil; n++ {
		if err := list.Decide(ctx, store.Decision{Short: "乙", Full: fmt.Sprint("乙方", n), Verdict: store.Rejected}); err != nil {
			return err
		}
		fmt.Println(n)
		result, _ := listtest.Result(manyPairs(crashSizes[n%2]))
		run := listtest.Run()
		run.Keeper = new(store.Keeper)
		if _, err = run.Keeper.Resume(ctx, list); err == nil {
			run.Keeper.Add(randomDocuments(1, 50_000)[0])
			err = store.Save(ctx, path, store.Update, result, run)
		}
		run.Keeper.Close()
	}
	return err
}

func TestAKilledUpdateLeavesBothFilesOldOrNewAndEveryConfirmedDecision(t *testing.T) {
	path := newPath(t)
	saveKeeping(t, path, store.Create, manyPairs(crashSizes[0]), randomDocuments(1, 9)...)
	random := rand.New(rand.NewPCG(1, 2))
	for kills, midWrite := 0, 0; kills < 20 || midWrite == 0; kills++ {
		if kills > 200 {
			t.Fatal("no kill fell within a write")
		}
		confirmed := killWriter(t, path, time.Duration(random.Int64N(int64(80*time.Millisecond))))
		if _, err := os.Stat(store.ArticlesPath(path) + "-journal"); err == nil {
			midWrite++
		}

		list := open(t, path)
		if n := len(rows(t, list, store.Filter{})); n != crashSizes[0] && n != crashSizes[1] {
			t.Fatalf("the list has %d pairs, want one of %v", n, crashSizes)
		}
		if n := len(rows(t, list, store.Filter{Review: store.Rejected})); n < confirmed {
			t.Fatalf("%d of %d confirmed decisions are left", n, confirmed)
		}
		runs, err := list.Runs(t.Context())
		must(t, err)
		if n := len(kept(t, list)); n != len(runs) || !prepareRun(t, path, store.Update).Keeper.InStep() {
			t.Fatalf("%d articles are kept after %d runs", n, len(runs))
		}
		var verdict string
		must(t, openSQL(t, path).QueryRow(`PRAGMA integrity_check`).Scan(&verdict))
		if verdict != "ok" {
			t.Fatal(verdict)
		}
	}
}

// killWriter kills a writer some time after its first decision, and returns the last it confirmed.
func killWriter(t *testing.T, path string, after time.Duration) (confirmed int) {
	writer := exec.Command(os.Args[0])
	writer.Env, writer.Stderr = append(os.Environ(), writerVariable+"="+path), os.Stderr
	out, err := writer.StdoutPipe()
	must(t, err)
	must(t, writer.Start())
	killed := make(chan error, 1)
	for lines := bufio.NewScanner(out); lines.Scan(); {
		if confirmed == 0 {
			time.AfterFunc(after, func() { killed <- writer.Process.Kill() })
		}
		confirmed, err = strconv.Atoi(lines.Text())
		must(t, err)
	}
	if err := writer.Wait(); writer.ProcessState.Exited() {
		t.Fatalf("the writer ended by itself: %v", err)
	}
	must(t, <-killed)
	return confirmed
}
