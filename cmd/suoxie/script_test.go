package main

import (
	"context"
	"errors"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/suoxie/suoxie/internal/listtest"
	"github.com/suoxie/suoxie/store"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"suoxie": main})
}

// TestScripts runs the transcripts in testdata/script. In them $REPO is the root of the repository.
func TestScripts(t *testing.T) {
	repo, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Setenv("REPO", repo)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits":  scriptExits,
			"mklist": scriptMklist,
		},
	})
}

// scriptExits is "exits CODE PROGRAM ARG...": like exec, but it checks the exit code.
func scriptExits(ts *testscript.TestScript, _ bool, args []string) {
	want, err := strconv.Atoi(args[0])
	ts.Check(err)
	got := 0
	err = ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if got != want {
		ts.Fatalf("exit code %d, want %d", got, want)
	}
}

// scriptMklist is "mklist PAIRS [DB [MODE]]": it saves a file that listtest.Result reads as a list.
func scriptMklist(ts *testscript.TestScript, _ bool, args []string) {
	args = append(args, []string{"abbreviations.db", string(store.Replace)}[len(args)-1:]...)
	result, err := listtest.Result(ts.ReadFile(args[0]))
	ts.Check(err)
	ts.Check(store.Save(context.Background(), ts.MkAbs(args[1]), store.Mode(args[2]), result, listtest.Run()))
}
