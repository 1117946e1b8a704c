package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/google/renameio/v2/maybe"

	"github.com/suoxie/suoxie/internal/realpath"
	"github.com/suoxie/suoxie/store"
)

// checkOutput refuses to write to path if that would destroy a list, its kept articles, or what the
// command reads: the files and folders in reads and, for a list among them, the files that it was
// mined from. Where it cannot tell, it refuses too.
func checkOutput(ctx context.Context, path string, reads ...string) error {
	victim, err := victimOf(ctx, path, reads)
	switch {
	case err != nil:
		return withHint(fmt.Errorf("cannot tell what writing to %s would overwrite: %w", path, err), "write to another file")
	case victim != "":
		return withHint(usageErrorf("writing to %s would overwrite %s", path, victim), "write to another file")
	}
	return nil
}

// victimOf names what is at path, if it must not be overwritten.
func victimOf(ctx context.Context, path string, reads []string) (string, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", nil
	case err != nil:
		return "", err
	case !info.Mode().IsRegular():
		return "", nil
	case strings.HasSuffix(path, store.ArticlesSuffix): // even if they are damaged
		return "a list's kept articles", nil
	}
	for _, file := range []string{path, strings.TrimSuffix(path, "-journal")} {
		if found, err := isDatabase(file); found || err != nil {
			return "a list or another database", err
		}
	}
	for _, read := range reads {
		if realpath.Within(path, read) {
			return "an input of this command", nil
		}
		if found, _ := isDatabase(read); found {
			if mined, err := isMinedInto(ctx, read, path); mined || err != nil {
				return "a file that " + read + " was mined from", err
			}
		}
	}
	return "", nil
}

func isDatabase(path string) (bool, error) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false, nil //nolint:nilerr // what is not there is no database
	}
	file, err := os.Open(path)
	if err != nil {
		return false, err
	}
	defer file.Close()
	const magic = "SQLite format 3\x00"
	head, err := io.ReadAll(io.LimitReader(file, int64(len(magic))))
	return bytes.Equal(head, []byte(magic)), err
}

func isMinedInto(ctx context.Context, listPath, file string) (bool, error) {
	list, err := store.Open(ctx, listPath)
	if err != nil {
		return false, err
	}
	defer list.Close()
	return list.HasInput(ctx, file)
}

// replaceFile writes through a link, and into a pipe or device, where a rename would destroy them.
func replaceFile(path string, data []byte) error {
	var err error
	if info, statErr := os.Stat(path); statErr == nil && !info.Mode().IsRegular() {
		err = os.WriteFile(path, data, 0o666)
	} else if target, pathErr := realpath.Of(path); pathErr != nil {
		err = pathErr
	} else {
		err = maybe.WriteFile(target, data, 0o666)
	}
	if err != nil {
		// The cause alone: the error's own path is a temporary file's.
		return fmt.Errorf("write %s: %w", path, cmp.Or(errors.Unwrap(err), err))
	}
	return nil
}
