package corpus

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/suoxie/suoxie/internal/realpath"
)

const stdinName = "standard input"

// A PartFile is a file as [Open] found it.
type PartFile struct {
	// ID is the path within the folder that was given, or else the file's name.
	Path, ID string
	Size     int64
	Named    bool   // by the user, not found in a folder
	Alone    bool   // the only input, which it makes no sense to skip
	Stream   bool   // standard input or a pipe, which has no size
	Reason   Reason // to pass it over unopened
}

// findFiles walks paths. It follows links, and lists each file once.
func findFiles(paths []string, skipBad bool) ([]PartFile, error) {
	w := walker{seen: map[string]bool{}, skipBad: skipBad}
	for _, path := range paths {
		f := PartFile{Path: path, Named: true, Alone: len(paths) == 1}
		if path == "-" {
			f.ID, f.Stream = stdinName, true
			w.list(f, path)
		} else if err := w.add(f, ""); errors.Is(err, fs.ErrNotExist) {
			return nil, withHint(err, "name a file, a folder, or - for standard input")
		} else if err != nil {
			return nil, err
		}
	}
	return w.files, nil
}

type walker struct {
	files   []PartFile
	seen    map[string]bool
	skipBad bool
}

// add lists a file or a folder. target is its path without links, if that is known.
func (w *walker) add(f PartFile, target string) error {
	info, err := os.Stat(f.Path)
	if err == nil && target == "" {
		if target, _ = realpath.Of(f.Path); target == "" {
			target = f.Path
		}
	}
	var entries []fs.DirEntry
	if err == nil && info.IsDir() && !w.seen[target] {
		entries, err = os.ReadDir(f.Path)
	}
	switch {
	case err != nil && f.Named:
		return locate(f.Path, 0, err)
	case err != nil && !w.skipBad:
		return withHint(locate(f.Path, 0, err), skipFileHint)
	case err != nil: // It fails again when it is read, and is counted then.
		target = f.Path
	case info.IsDir():
		w.seen[target] = true
		return w.addEntries(f, target, entries)
	case info.Mode().IsRegular():
		f.Size = info.Size()
	case f.Named:
		f.Stream = true
	default:
		f.Reason = NotText
	}
	if f.Named {
		f.ID = filepath.Base(f.Path)
	}
	w.list(f, target)
	return nil
}

// listCompanion matches the files in which a list keeps its articles.
var listCompanion = regexp.MustCompile(`\.(?:db|sqlite3?)(?:\.articles(?:\.old\d*)?(?:-journal)?|-mj\w+)$`)

func (w *walker) addEntries(folder PartFile, target string, entries []fs.DirEntry) error {
	for _, e := range entries {
		name, inner := e.Name(), ""
		f := PartFile{Path: join(folder.Path, name), ID: path.Join(folder.ID, name), Reason: reasonByName(name)}
		if e.Type()&(fs.ModeSymlink|fs.ModeIrregular) == 0 {
			inner = join(target, name)
		}
		switch {
		case listCompanion.MatchString(name):
		case f.Reason != "":
			w.list(f, f.Path+"\x00") // It may yet be named.
		default:
			if err := w.add(f, inner); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *walker) list(f PartFile, target string) {
	if !w.seen[target] {
		w.seen[target], w.files = true, append(w.files, f)
	}
}

// join is filepath.Join, but that would drop a ".." together with a link before it.
func join(folder, name string) string {
	if strings.Contains(folder, "..") || strings.Contains(name, "..") {
		return strings.TrimSuffix(folder, string(filepath.Separator)) + string(filepath.Separator) + name
	}
	return filepath.Join(folder, name)
}

// reasonByName says why a file or folder of this name holds no articles.
func reasonByName(name string) Reason {
	name = strings.ToLower(name)
	switch {
	case name == "." || name == "..":
	case strings.HasPrefix(name, "."), strings.HasPrefix(name, "~$"),
		slices.Contains([]string{"__macosx", "thumbs.db", "desktop.ini"}, name):
		return Hidden
	case slices.Contains([]string{".db-journal", ".db-wal", ".db-shm", ".sqlite-journal", ".articles-journal"}, filepath.Ext(name)):
		return Database
	}
	return ""
}
