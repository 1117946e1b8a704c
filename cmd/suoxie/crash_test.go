//go:build unix

package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/suoxie/suoxie/internal/listtest"
	"github.com/suoxie/suoxie/store"
)

const sampleFolder = "../../testdata/sample"

// suoxieOutput runs a command that must succeed, and returns its standard output.
func suoxieOutput(t *testing.T, args ...string) string {
	t.Helper()
	var stdout, stderr bytes.Buffer
	if code := Run(t.Context(), args, strings.NewReader(""), &stdout, &stderr); code != exitOK {
		t.Fatalf("suoxie %v: exit code %d\n%s", args, code, &stderr)
	}
	return stdout.String()
}

func mustSucceed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// oldList returns the path of a list with n pairs, which the sample lacks, and one decision.
func oldList(t *testing.T, n int) string {
	path := filepath.Join(t.TempDir(), "list.db")
	var pairs strings.Builder
	for i := range n {
		fmt.Fprintf(&pairs, "甲%d 甲方单位%d\n", i, i)
	}
	listtest.Save(t, path, store.Create, pairs.String())
	suoxieOutput(t, "accept", "沪", "上海", "--db", path)
	return path
}

// mineProcess returns a real process that mines into the list at path.
func mineProcess(t *testing.T, path string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), "suoxie", append([]string{"mine", "--replace", "--db", path}, args...)...)
	cmd.Env = append(os.Environ(), "TMPDIR="+t.TempDir()) // a killed run cannot clean up
	return cmd
}

// killMine kills a run some time after it starts or, with a pattern, after a file of its own appears.
func killMine(t *testing.T, path, pattern string, after time.Duration) {
	cmd := mineProcess(t, path, "-")
	stdin, err := cmd.StdinPipe()
	mustSucceed(t, err)
	mustSucceed(t, cmd.Start())
	ended := make(chan struct{})
	go func() {
		_ = cmd.Wait() // killed or not, the list must be whole
		close(ended)
	}()
	if pattern != "" {
		passChecks(t, stdin)
	}
	sendSample(t, stdin)
	for waiting := pattern != ""; waiting; {
		found, _ := filepath.Glob(filepath.Join(filepath.Dir(path), pattern))
		select {
		case <-ended:
			return
		case <-time.After(200 * time.Microsecond):
			waiting = len(found) == 0
		}
	}
	time.Sleep(after)
	_ = cmd.Process.Kill() // it may have ended
	<-ended
}

// passChecks returns when the run is reading its input, by sending more blank lines than a pipe holds.
func passChecks(t *testing.T, stdin io.Writer) {
	_, err := io.WriteString(stdin, `{"text": "这是第一篇文章。"}`+strings.Repeat("\n", 1<<17))
	mustSucceed(t, err)
}

func sendSample(t *testing.T, stdin io.WriteCloser) {
	sample, err := os.ReadFile(filepath.Join(sampleFolder, "simplified.jsonl"))
	mustSucceed(t, err)
	_, err = stdin.Write(sample)
	mustSucceed(t, errors.Join(err, stdin.Close()))
}

func TestAKilledRunLeavesTheOldListOrTheNew(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(3, 4))
	within := func(d time.Duration) time.Duration { return time.Duration(random.Int64N(int64(d))) }
	for i := range 5 {
		path := oldList(t, 500)
		if i < 2 {
			killMine(t, path, "", within(time.Second))
		} else {
			killMine(t, path, "*-journal", within(30*time.Millisecond))
		}
		list := suoxieOutput(t, "list", "--db", path)
		old, mined := strings.Count(list, "\n甲"), strings.Contains(list, "\n北大\t北京大学\t")
		if whole := old == 500 && !mined || old == 0 && mined; !whole || !strings.Contains(list, "\n沪\t上海\t") {
			t.Errorf("kill %d left %d old pairs in\n%.300s", i, old, list)
		}
		mustSucceed(t, store.Check(t.Context(), path, store.Replace))
	}
}

func TestAKilledFirstRunLeavesNoListOrAWholeOne(t *testing.T) {
	t.Parallel()
	for _, after := range []time.Duration{0, 10 * time.Millisecond} {
		path := filepath.Join(t.TempDir(), "list.db")
		killMine(t, path, ".*draft*", after)
		if _, err := os.Stat(path); err == nil && !strings.Contains(suoxieOutput(t, "list", "--db", path), "北京大学") {
			t.Errorf("a kill after %v left part of a list", after)
		}
	}
}

func TestCtrlCLeavesTheListAsItWas(t *testing.T) {
	t.Parallel()
	for _, path := range []string{oldList(t, 1), filepath.Join(t.TempDir(), "new.db")} {
		before := folderContents(t, path)
		cmd := mineProcess(t, path, "-")
		var stderr bytes.Buffer
		cmd.Stderr = &stderr
		stdin, err := cmd.StdinPipe()
		mustSucceed(t, err)
		mustSucceed(t, cmd.Start())
		passChecks(t, stdin)
		mustSucceed(t, cmd.Process.Signal(syscall.SIGINT))
		if err := cmd.Wait(); cmd.ProcessState.ExitCode() != exitFailure || !strings.Contains(stderr.String(), "interrupted") {
			t.Errorf("%v\n%s", err, &stderr)
		}
		if !slices.Equal(before, folderContents(t, path)) {
			t.Errorf("%s or its folder changed", path)
		}
	}
}

// folderContents returns the names and contents of the files beside path.
func folderContents(t *testing.T, path string) (contents []string) {
	files, err := os.ReadDir(filepath.Dir(path))
	mustSucceed(t, err)
	for _, f := range files {
		data, err := os.ReadFile(filepath.Join(filepath.Dir(path), f.Name()))
		mustSucceed(t, err)
		contents = append(contents, f.Name(), string(data))
	}
	return contents
}

func TestADecisionMadeWhileARunIsMiningIsKept(t *testing.T) {
	t.Parallel()
	path := oldList(t, 1)
	cmd := mineProcess(t, path, "-")
	stdin, err := cmd.StdinPipe()
	mustSucceed(t, err)
	mustSucceed(t, cmd.Start())
	passChecks(t, stdin)
	if !strings.Contains(suoxieOutput(t, "lookup", "甲0", "--db", path), "甲方单位0") {
		t.Error("the old list cannot be read during the run")
	}
	suoxieOutput(t, "reject", "北大", "北京大学", "--db", path)
	sendSample(t, stdin)
	mustSucceed(t, cmd.Wait())

	if list := suoxieOutput(t, "list", "--db", path); strings.Contains(list, "北京大学") || strings.Contains(list, "甲0") {
		t.Errorf("the list after the run:\n%s", list)
	}
	if rejected := suoxieOutput(t, "list", "--review", "rejected", "--db", path); !strings.Contains(rejected, "\tinferred\t") {
		t.Errorf("the run did not mine the rejected pair:\n%s", rejected)
	}
}
