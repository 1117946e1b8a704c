//go:build integration && linux

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestTheLongestPassagesFitIn100MB(t *testing.T) {
	dir := t.TempDir()
	command := filepath.Join(dir, "suoxie-pl")
	if out, err := exec.Command("go", "build", "-o", command, ".").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	sentence := "W 2005 r. kupił przy ul. Długiej dom za $5 mln." + strings.Repeat(" Mieszkał w nim długo i szczęśliwie.", 50)
	for flags, separator := range map[string]string{"--numbers": " ", "--wrapped --format json": "\n"} {
		// The file is written in pieces, since a child's peak counts its parent's.
		file, err := os.Create(filepath.Join(dir, "text.txt"))
		if err != nil {
			t.Fatal(err)
		}
		block := strings.Repeat(sentence+separator, 10)
		for range maxLine / len(block) {
			if _, err := file.WriteString(block); err != nil {
				t.Fatal(err)
			}
		}
		file.Close()
		run := exec.Command(command, append(strings.Fields("expand "+flags), file.Name())...)
		if err := run.Run(); err != nil {
			t.Fatalf("%s: %v", flags, err)
		}
		peak := run.ProcessState.SysUsage().(*syscall.Rusage).Maxrss << 10
		t.Logf("%s: %d MB, %v of CPU time", flags, peak/1e6, run.ProcessState.UserTime()+run.ProcessState.SystemTime())
		if peak >= 100e6 {
			t.Errorf("%s: %d MB", flags, peak/1e6)
		}
	}
}
