package released

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

func TestTheReleasedExamplesCompileInAnotherModule(t *testing.T) {
	const module = "github.com/suoxie/suoxie"
	repo, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	// This module's own requirements spare the other one any download.
	mod, modErr := os.ReadFile(filepath.Join(repo, "go.mod"))
	sum, sumErr := os.ReadFile(filepath.Join(repo, "go.sum"))
	outside := strings.Replace(string(mod), module, "example.com/outside", 1) +
		"\nrequire " + module + " v0.0.0\nreplace " + module + " => " + strconv.Quote(repo) + "\n"
	dir, examples := t.TempDir(), 0
	err = errors.Join(modErr, sumErr, os.CopyFS(dir, os.DirFS("testdata")),
		os.WriteFile(filepath.Join(dir, "go.mod"), []byte(outside), 0o600), os.WriteFile(filepath.Join(dir, "go.sum"), sum, 0o600),
		// As plain files they are compiled without a program being linked for each.
		filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
			if name, isTest := strings.CutSuffix(path, "_test.go"); isTest && err == nil {
				examples++
				return os.Rename(path, name+".go")
			}
			return err
		}))
	if err != nil || examples == 0 {
		t.Fatalf("%d examples: %v", examples, err)
	}
	build := exec.CommandContext(t.Context(), "go", "build", "./...")
	build.Dir, build.Env = dir, append(os.Environ(), "GOWORK=off")
	if out, err := build.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}
