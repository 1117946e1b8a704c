package corpus

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const stdinName = "standard input"

// A file is one entry in the list of inputs.
type file struct {
	path   string
	size   int64
	named  bool   // by the user, not found in a folder
	stream bool   // standard input or a pipe, which has no size
	reason Reason // to pass it over unopened
}

// findFiles walks paths. It follows links, and lists each file once.
func findFiles(paths []string) ([]file, error) {
	w := walker{seen: map[string]bool{}}
	for _, path := range paths {
		if path == "-" {
			w.files = append(w.files, file{path: path, named: true, stream: true})
		} else if err := w.add(path, true); err != nil {
			return nil, err
		}
	}
	return w.files, nil
}

type walker struct {
	files []file
	seen  map[string]bool
}

func (w *walker) add(path string, named bool) error {
	if why := reasonByName(filepath.Base(path)); why != "" && !named {
		w.files = append(w.files, file{path: path, reason: why})
		return nil
	}
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return &Error{Path: path, Err: errors.Unwrap(err), hint: "name a file, a folder, or - for standard input"}
	case err != nil:
		return locate(path, 0, err)
	case !w.firstVisit(path):
	case info.IsDir():
		return w.addFolder(path)
	case info.Mode().IsRegular():
		w.files = append(w.files, file{path: path, size: info.Size(), named: named})
	case named:
		w.files = append(w.files, file{path: path, named: true, stream: true})
	default:
		w.files = append(w.files, file{path: path, reason: NotText})
	}
	return nil
}

func (w *walker) addFolder(path string) error {
	entries, err := os.ReadDir(path)
	if err != nil {
		return locate(path, 0, err)
	}
	for _, e := range entries {
		if err := w.add(filepath.Join(path, e.Name()), false); err != nil {
			return err
		}
	}
	return nil
}

func (w *walker) firstVisit(path string) bool {
	if abs, err := filepath.Abs(path); err == nil {
		path = abs
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	first := !w.seen[path]
	w.seen[path] = true
	return first
}

// reasonByName says why a file or folder of this name holds no articles.
func reasonByName(name string) Reason {
	name = strings.ToLower(name)
	switch {
	case name == "." || name == "..":
	case strings.HasPrefix(name, "."), strings.HasPrefix(name, "~$"),
		slices.Contains([]string{"__macosx", "thumbs.db", "desktop.ini"}, name):
		return Hidden
	case slices.Contains([]string{".db-journal", ".db-wal", ".db-shm", ".sqlite-journal"}, filepath.Ext(name)):
		return Database
	}
	return ""
}
