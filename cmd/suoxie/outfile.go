package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2/maybe"

	"github.com/suoxie/suoxie/store"
)

// checkOutput refuses an --output that would destroy a list, since its decisions cannot be mined again.
func checkOutput(ctx context.Context, path string) error {
	list, err := store.Open(ctx, path)
	if err == nil {
		list.Close()
	} else if !errors.Is(err, store.ErrNewer) && !errors.Is(err, store.ErrDamaged) && !errors.Is(err, store.ErrBusy) {
		return nil
	}
	return withHint(usageErrorf("--output %s would overwrite a list", path), "write to another file")
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// replaceFile writes through a link, and into a pipe or device, where a rename would destroy them.
func replaceFile(path string, data []byte) error {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		target = path
	}
	write := maybe.WriteFile
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		write, target = os.WriteFile, path
	}
	if err := write(target, data, 0o666); err != nil {
		// The cause alone: the error's own path is a temporary file's.
		return fmt.Errorf("write %s: %w", path, cmp.Or(errors.Unwrap(err), err))
	}
	return nil
}
