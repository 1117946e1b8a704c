package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// filter runs a command that must succeed, and returns its output.
func filter(t *testing.T, input string, args ...string) string {
	t.Helper()
	var out, messages bytes.Buffer
	if code := Run(t.Context(), args, strings.NewReader(input), &out, &messages); code != exitOK {
		t.Fatalf("%v: exit code %d: %s", args, code, &messages)
	}
	return out.String()
}

// schedule plays the scheduler for drive, by the protocol in docs/scale.md.
func schedule(t *testing.T, requests io.Reader, replies io.Writer) {
	var shards string
	for lines := bufio.NewScanner(requests); lines.Scan(); {
		var r struct {
			Do, Step, Plan string
			Parts          []string
		}
		if json.Unmarshal(lines.Bytes(), &r) != nil {
			continue
		}
		reply := ""
		switch r.Do {
		case "load":
			for line := range strings.Lines(filter(t, strings.Join(r.Parts, "\n"), "round", "pack")) {
				if strings.HasPrefix(line, "receipt\t") {
					reply += line
				} else {
					shards += line
				}
			}
		case "rewrite":
			shards = filter(t, shards, "round", "map", r.Step, "--plan", r.Plan)
		case "count":
			counts := slices.Sorted(strings.Lines(filter(t, shards, "round", "map", r.Step, "--plan", r.Plan)))
			reply = filter(t, strings.Join(counts, ""), "round", "merge", r.Step, "--plan", r.Plan)
		}
		if _, err := io.WriteString(replies, reply+"\n"); err != nil {
			t.Fatal(err)
		}
	}
}

func TestDriveWritesMinesListAndAnUpdateKnowsItsArticles(t *testing.T) {
	const sample = "../../testdata/sample"
	alone, driven := filepath.Join(t.TempDir(), "alone.db"), filepath.Join(t.TempDir(), "driven.db")
	filter(t, "", "mine", sample, "--db", alone)

	requests, stdout := io.Pipe()
	stdin, replies := io.Pipe()
	code := make(chan int, 1)
	go func() {
		code <- Run(t.Context(), []string{"round", "drive", sample, "--parts", "4", "--db", driven}, stdin, stdout, os.Stderr)
		stdout.Close()
		stdin.Close()
	}()
	schedule(t, requests, replies)
	if code := <-code; code != exitOK {
		t.Fatalf("exit code %d", code)
	}

	got, want := filter(t, "", "list", "--db", driven), filter(t, "", "list", "--db", alone)
	if got != want || !strings.Contains(got, "中研院") {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if got := filter(t, "", "mine", sample, "--update", "--db", driven); !strings.HasPrefix(got, "No new articles") {
		t.Errorf("the update printed %q", got)
	}
}
