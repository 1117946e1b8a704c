package stream

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheOutputIsNotReadAsInput(t *testing.T) {
	path := filepath.Join(t.TempDir(), "text.txt")
	file, err := os.Create(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	for _, args := range [][]string{{path}, {"-"}, nil} {
		if _, _, err := Open(args, file, file); err == nil || !strings.Contains(err.Error(), "is also the output") {
			t.Errorf("%q: got %v", args, err)
		}
		_, in, err := Open(args, file, io.Discard)
		if err != nil {
			t.Fatalf("%q to another output: %v", args, err)
		}
		in.Close()
	}
}
