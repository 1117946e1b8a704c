//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strconv"
	"syscall"
	"time"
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
		args := []string{"mine", "--db", b.file("list.db"), "--workers", strconv.Itoa(b.workers)}
		if b.memory != "" {
			args = append(args, "--memory", b.memory)
		}
		cmd, started := exec.Command(b.file("suoxie"), append(args, paths...)...), time.Now()
		if out, err := cmd.CombinedOutput(); err != nil {
			return cost{}, fmt.Errorf("%w: %s", err, out)
		}
		wall, usage := time.Since(started), cmd.ProcessState.SysUsage().(*syscall.Rusage)
		return costOf(wall, usage), os.Remove(b.file("list.db"))
	}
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
