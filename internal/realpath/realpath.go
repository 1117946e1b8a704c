// Package realpath names a file as the operating system finds it.
package realpath

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
)

// Of returns the absolute path, free of symbolic links, of a file whose folder exists.
// Unlike filepath.Abs it does not take link/.. for the folder that holds the link.
func Of(path string) (string, error) {
	path, err := absolute(path)
	if err != nil {
		return "", err
	}
	resolved, err := filepath.EvalSymlinks(path)
	if !errors.Is(err, fs.ErrNotExist) {
		return resolved, err
	}
	dir, name := filepath.Split(path)
	if dir, err = filepath.EvalSymlinks(dir); err != nil {
		return "", err
	}
	return filepath.Join(dir, name), nil
}

func absolute(path string) (string, error) {
	switch {
	case runtime.GOOS == "windows": // which itself drops ".." before it follows links
		return filepath.Abs(path)
	case filepath.IsAbs(path):
		return path, nil
	}
	dir, err := os.Getwd()
	return dir + "/" + path, err
}

// Same reports whether both paths lead to one existing file or folder.
func Same(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// Within reports whether path is the file or folder outer, or lies anywhere inside it.
func Within(path, outer string) bool {
	path, err := Of(path)
	for ; err == nil; path = filepath.Dir(path) {
		if Same(path, outer) {
			return true
		}
		if path == filepath.Dir(path) {
			break
		}
	}
	return false
}
