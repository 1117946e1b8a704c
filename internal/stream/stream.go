// Package stream opens the input of a command that copies text to standard output.
package stream

import (
	"fmt"
	"io"
	"io/fs"
	"os"
)

// Open returns the file that args name, or stdin if they name none or "-". It refuses
// the file that stdout writes to, since the copy would read its own output for ever.
func Open(args []string, stdin io.Reader, stdout io.Writer) (name string, _ io.ReadCloser, _ error) {
	named := len(args) > 0 && args[0] != "-"
	name, in := "standard input", io.NopCloser(stdin)
	source, _ := stdin.(*os.File)
	if named {
		file, err := os.Open(args[0])
		if err != nil {
			return "", nil, err
		}
		name, in, source = args[0], file, file
	}
	target, _ := stdout.(*os.File)
	if a, b := regular(source), regular(target); a != nil && b != nil && os.SameFile(a, b) {
		in.Close()
		return "", nil, fmt.Errorf("%s is also the output; write to another file", name)
	}
	return name, in, nil
}

// regular describes file, unless it is nil, a terminal or a pipe.
func regular(file *os.File) fs.FileInfo {
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		return info
	}
	return nil
}
