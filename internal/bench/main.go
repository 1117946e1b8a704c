//go:build unix

// Bench measures speed and memory. Run it from the repository:
//
//	go run ./internal/bench speed PATH...     mine against gojieba's Tag alone, and each round
//	go run ./internal/bench commands PATH...  every command, on a tenth of the articles and on all
//	go run ./internal/bench memory PATH...    the peak under -memory, which is 700MB unless given
//	go run ./internal/bench extremes          a line without punctuation, and a repeated phrase
//	go run ./internal/bench traffic PATH...   the bytes that each step moves on a cluster
//
// Flags follow the mode. docs/figures.md holds the results.
package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
)

type bench struct {
	paths         []string
	workers, runs int
	memory, model string
	polish        string
	skip          *regexp.Regexp
	// self is this program.
	self string
	// dir is a temporary folder that holds the commands.
	dir string
}

var modes = map[string]func(*bench) error{
	"speed": (*bench).speed, "commands": (*bench).commands, "memory": (*bench).bounded,
	"extremes": (*bench).extremes, "traffic": (*bench).traffic,
}

// inner are the parts of a mode that run in a process of their own. Linux reports at least the
// parent's peak memory as a child's, so the process that starts mine has to stay small.
var inner = map[string]func(*bench) error{
	"tag": (*bench).tag, "rounds": (*bench).rounds, "inputs": (*bench).inputs, "read": (*bench).read, "segment": (*bench).segment,
}

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(args []string) (err error) {
	if len(args) == 0 || modes[args[0]] == nil && inner[args[0]] == nil {
		return errors.New("usage: bench speed|commands|memory|extremes|traffic [-workers N] [-runs N] [-memory SIZE] [-model FILE] [-polish FILE] [-skip REGEXP] PATH")
	}
	mode, b := args[0], new(bench)
	flags := flag.NewFlagSet(mode, flag.ExitOnError)
	flags.IntVar(&b.workers, "workers", runtime.GOMAXPROCS(0), "the threads of mine and of Tag; for traffic, the partitions")
	flags.IntVar(&b.runs, "runs", 3, "how often to repeat each timing; the median counts")
	flags.StringVar(&b.memory, "memory", "", "mine's --memory")
	flags.Func("model", "mine's --model", func(path string) (err error) { b.model, err = filepath.Abs(path); return err })
	flags.StringVar(&b.polish, "polish", "", "for commands, a Polish text for suoxie-pl")
	flags.Func("skip", "for commands, leave out those that match", func(s string) (err error) { b.skip, err = regexp.Compile(s); return err })
	flags.StringVar(&b.dir, "dir", "", "for a part of a mode, its temporary folder")
	_ = flags.Parse(args[1:]) // it exits on an error
	if b.paths = flags.Args(); len(b.paths) == 0 && mode != "extremes" || b.workers < 1 || b.runs < 1 {
		return errors.New("name a corpus, and at least one worker and one run")
	}
	if part := inner[mode]; part != nil {
		return part(b)
	}
	if b.self, err = os.Executable(); err != nil {
		return err
	}
	if b.dir, err = os.MkdirTemp("", "suoxie-bench-"); err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, os.RemoveAll(b.dir)) }()
	build := exec.Command("go", "build", "-o", b.dir, "github.com/suoxie/suoxie/cmd/...")
	build.Stderr = os.Stderr
	if err := build.Run(); err != nil {
		return err
	}
	return modes[mode](b)
}

func (b *bench) file(name string) string { return filepath.Join(b.dir, name) }
