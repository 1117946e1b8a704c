//go:build unix

package main

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/suoxie/suoxie/store"
)

// A cost is what a run took.
type cost struct {
	wall, cpu time.Duration
	peak      int64 // resident bytes
}

func (c cost) String() string {
	text := fmt.Sprintf("%7.2f s  %7.2f s of CPU", c.wall.Seconds(), c.cpu.Seconds())
	if c.peak > 0 {
		text += fmt.Sprintf("  peak %4.0f MB", float64(c.peak)/1e6)
	}
	return text
}

// times returns how many times as long c took as other.
func (c cost) times(other cost) string {
	return fmt.Sprintf("%7.2f    %7.2f", c.wall.Seconds()/other.wall.Seconds(), c.cpu.Seconds()/other.cpu.Seconds())
}

func row(name string, value any) { fmt.Printf("%-22s %v\n", name, value) }

// measure runs the jobs in turn, again and again, so that a change in the machine's load meets
// them all. It returns each job's median times and its highest peak.
func (b *bench) measure(jobs ...func() (cost, error)) ([]cost, error) {
	costs := make([]cost, len(jobs))
	walls, cpus := make([][]time.Duration, len(jobs)), make([][]time.Duration, len(jobs))
	for range b.runs {
		for i, job := range jobs {
			c, err := job()
			if err != nil {
				return nil, err
			}
			walls[i], cpus[i] = append(walls[i], c.wall), append(cpus[i], c.cpu)
			costs[i] = cost{median(walls[i]), median(cpus[i]), max(costs[i].peak, c.peak)}
		}
	}
	return costs, nil
}

func median(times []time.Duration) time.Duration {
	slices.Sort(times)
	return (times[(len(times)-1)/2] + times[len(times)/2]) / 2
}

// mine returns a job that runs the whole command, from its start to a new list on the disk.
func (b *bench) mine(paths ...string) func() (cost, error) {
	return func() (cost, error) {
		c, err := b.run("", "", append([]string{"mine", "--db", b.file("list.db")}, paths...)...)
		return c, cmp.Or(err, os.Remove(b.file("list.db")), os.Remove(store.ArticlesPath(b.file("list.db"))))
	}
}

// run measures a command of suoxie, suoxie-pl or bench, in a folder. Its input is the file there that
// stdin names, if any. A server is stopped once it has printed its address.
func (b *bench) run(folder, stdin string, args ...string) (cost, error) {
	if args[0] == "mine" {
		args = append(args, "--workers", strconv.Itoa(b.workers))
		if b.memory != "" {
			args = append(args, "--memory", b.memory)
		}
		if b.model != "" && !slices.Contains(args, "--method") {
			args = append(args, "--model", b.model)
		}
	}
	cmd := exec.Command(b.file("suoxie"), args...)
	switch args[0] {
	case "bench":
		cmd = exec.Command(b.self, args[1:]...)
	case "suoxie-pl":
		cmd = exec.Command(b.file(args[0]), args[1:]...)
	}
	var messages strings.Builder
	cmd.Dir, cmd.Stderr = folder, &messages
	if stdin != "" {
		file, err := os.Open(filepath.Join(folder, stdin))
		if err != nil {
			return cost{}, err
		}
		defer file.Close()
		cmd.Stdin = file
	}
	if args[0] == "serve" || args[0] == "review" {
		cmd.Stdout = interrupter{cmd}
	}
	started := time.Now()
	// Status 1 says that a term or a pair was not found, which is an answer too.
	if err := cmd.Run(); err != nil && (cmd.ProcessState.ExitCode() != 1 || args[0] != "lookup" && args[0] != "explain") {
		return cost{}, fmt.Errorf("%w: %s", err, &messages)
	}
	return costOf(time.Since(started), cmd.ProcessState.SysUsage().(*syscall.Rusage)), nil
}

// An interrupter stops the command that writes to it.
type interrupter struct{ cmd *exec.Cmd }

func (i interrupter) Write(data []byte) (int, error) {
	return len(data), i.cmd.Process.Signal(os.Interrupt)
}

func costOf(wall time.Duration, usage *syscall.Rusage) cost {
	c := cost{wall: wall, cpu: time.Duration(usage.Utime.Nano() + usage.Stime.Nano()), peak: usage.Maxrss}
	if runtime.GOOS != "darwin" {
		c.peak *= 1024
	}
	return c
}

// ownCPU returns the processor time that this process has used.
func ownCPU() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only on a bad argument
	return costOf(0, &usage).cpu
}
