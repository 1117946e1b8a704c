//go:build unix

package main

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/creack/pty"
)

// A page's `console` blocks are run in order by the shell, in a folder of its own that has a link
// to testdata, with a terminal as standard output. The folder starts with the list of
// testdata/sample, unless the page mines one itself. A comment <!-- setup: COMMAND --> runs unseen.
var (
	consoleBlock = regexp.MustCompile("(?ms)^```console\n(.*?)^```|^<!-- setup: (.*?) ?-->")
	hereDocument = regexp.MustCompile(`<<-?'?(\w+)`)
	minesItsList = regexp.MustCompile(`(?m)^(\$|<!-- setup:) suoxie mine [^-]`)
	// varying matches the times and sizes that differ between runs.
	varying = regexp.MustCompile(`in [\d.]+m?s\b|\([\d.]+ [kM]B\)`)
)

// A step is a command and the output shown for it. If none is shown, the command need only succeed.
// A line … stands for any lines.
type step struct{ command, shown string }

func stepsOf(page string) (steps []step) {
	for _, block := range consoleBlock.FindAllStringSubmatch(page, -1) {
		if block[2] != "" {
			steps = append(steps, step{command: block[2]})
		}
		until := ""
		for line := range strings.Lines(block[1]) {
			last := len(steps) - 1
			switch command, isCommand := strings.CutPrefix(line, "$ "); {
			case until != "" || last >= 0 && strings.HasSuffix(steps[last].command, "\\\n"):
				if steps[last].command += line; line == until {
					until = ""
				}
			case isCommand:
				steps = append(steps, step{command: command})
				if word := hereDocument.FindStringSubmatch(command); word != nil {
					until = word[1] + "\n"
				}
			case last >= 0:
				steps[last].shown += line
			}
		}
	}
	return steps
}

func (s step) matches(output string) bool {
	tidy := func(text string) string {
		return regexp.MustCompile(`(?m)[ \r]+$`).ReplaceAllString(varying.ReplaceAllString(strings.TrimSpace(text), "~"), "") + "\n"
	}
	pattern := regexp.MustCompile(`(?m)^ *…\n`).ReplaceAllLiteralString(regexp.QuoteMeta(tidy(s.shown)), `(.*\n)*`)
	return regexp.MustCompile(`^` + pattern + `$`).MatchString(tidy(output))
}

func TestTheTranscriptsInTheDocsAreTrue(t *testing.T) {
	repo, err := filepath.Abs("../..")
	mustSucceed(t, err)
	readmes, _ := filepath.Glob("../../README*.md")
	docs, _ := filepath.Glob("../../docs/*.md")
	shared := t.TempDir()
	mineSample := sync.OnceValue(func() error {
		return exec.Command("suoxie", "mine", sampleFolder, "--db", filepath.Join(shared, "sample", "abbreviations.db")).Run()
	})
	buildPolish := sync.OnceValue(exec.Command("go", "build", "-o", shared, "../suoxie-pl").Run)
	mustSucceed(t, os.Mkdir(filepath.Join(shared, "sample"), 0o700))
	pages := 0
	for _, path := range append(readmes, docs...) {
		data, err := os.ReadFile(path)
		mustSucceed(t, err)
		page := string(data)
		steps := stepsOf(page)
		if len(steps) == 0 {
			continue
		}
		pages++
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			mustSucceed(t, os.Symlink(filepath.Join(repo, "testdata"), filepath.Join(dir, "testdata")))
			if !minesItsList.MatchString(page) {
				mustSucceed(t, mineSample())
				mustSucceed(t, os.CopyFS(dir, os.DirFS(filepath.Join(shared, "sample"))))
			}
			for _, s := range steps {
				if strings.Contains(s.command, "suoxie-pl") {
					mustSucceed(t, buildPolish())
				}
				if !strings.HasPrefix(s.command, "go install") {
					s.check(t, dir, shared)
				}
			}
		})
	}
	if pages == 0 {
		t.Fatal("no page has a transcript")
	}
}

func (s step) check(t *testing.T, dir, programs string) {
	screen, terminal, err := pty.Open()
	mustSucceed(t, err)
	defer screen.Close()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), "sh", "-c", s.command)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, terminal, &stderr
	cmd.Env = append(os.Environ(), "PATH="+programs+":"+os.Getenv("PATH"))
	mustSucceed(t, cmd.Start())
	terminal.Close()
	stdout, _ := io.ReadAll(screen) // Linux ends it with an error
	err = cmd.Wait()
	out, notes := string(stdout), stderr.String()
	if err != nil && !strings.Contains(s.shown, "suoxie: ") ||
		s.shown != "" && !s.matches(out) && !s.matches(notes+out) && !s.matches(out+notes) {
		t.Errorf("$ %s\nthe page shows:\n%s\nbut it prints (%v):\n%s%s", strings.TrimSpace(s.command), s.shown, err, notes, out)
	}
}
