package store

import (
	"errors"
	"fmt"
	"syscall"

	"github.com/mattn/go-sqlite3"
)

// What can be wrong with a list's file. Test for them with [errors.Is].
var (
	ErrNoList   = errors.New("no such list")
	ErrExists   = errors.New("the list already exists")
	ErrNotAList = errors.New("not a suoxie list")
	ErrDamaged  = errors.New("the list is damaged")
	ErrNewer    = errors.New("the list was written by a newer version of suoxie")
	ErrBusy     = errors.New("another program is holding the list locked")
	ErrDiskFull = errors.New("no room left to write the list")
	ErrReadOnly = errors.New("the list or its folder is read-only")
	ErrOverlap  = errors.New("another run added some of these articles meanwhile")
	ErrChanged  = errors.New("another run changed the kept articles meanwhile")
)

// Why a list's articles cannot be read. None of these touches a pair or a decision.
var (
	ErrNoArticles      = errors.New("the list keeps no articles")
	ErrArticlesMissing = errors.New("the list's kept articles are missing")
	ErrArticlesDamaged = errors.New("the list's kept articles are damaged")
	ErrArticlesForeign = errors.New("these are another list's kept articles")
)

var hints = []struct {
	err  error
	hint string
}{
	{ErrNoList, "build one with `suoxie mine PATH`, or name another with --db"},
	{ErrExists, "add to it with --update, mine it afresh with --replace, or name another file with --db"},
	{ErrNotAList, "name another file with --db"},
	{ErrDamaged, "restore a backup, or mine into a new file with --db and import your decisions there"},
	{ErrNewer, "upgrade suoxie, or mine into another file with --db"},
	{ErrBusy, "nothing was changed; end that program's transaction and try again"},
	{ErrDiskFull, "nothing was changed; free some space and try again"},
	{ErrReadOnly, "writing needs permission on both the file and its folder"},
	{ErrOverlap, "nothing was changed; run the update again to add the rest"},
	{ErrChanged, "nothing was changed; run the command again"},
	{ErrNoArticles, "mine all the text again with `suoxie mine PATH --replace --keep-articles`; decisions stay"},
	{ErrArticlesMissing, "put the file back beside the list, or mine all the text again with --replace"},
	{ErrArticlesDamaged, "the list is whole; restore the file, mine all the text again with --replace, or delete the file to go on without it"},
	{ErrArticlesForeign, "the list is whole; put its own file there, mine all the text again with --replace, or move this one away to go on without"},
}

// An Error is a failure to use the list at Path.
type Error struct {
	Path string
	Err  error
}

func (e *Error) Error() string { return e.Path + ": " + e.Err.Error() }

func (e *Error) Unwrap() error { return e.Err }

// Hint says what to do next, or is empty.
func (e *Error) Hint() string {
	for _, h := range hints {
		if errors.Is(e.Err, h.err) {
			return h.hint
		}
	}
	return ""
}

// fail gives a non-nil err its path and, if it came from SQLite, its meaning.
func fail(path string, err error) error {
	if err == nil {
		return nil
	}
	if _, ok := errors.AsType[*Error](err); ok {
		return err
	}
	return &Error{Path: path, Err: classify(err)}
}

func classify(err error) error {
	e, ok := errors.AsType[sqlite3.Error](err)
	if !ok {
		return err
	}
	switch {
	case e.Code == sqlite3.ErrNotADB:
		return ErrNotAList
	case e.Code == sqlite3.ErrCorrupt:
		return fmt.Errorf("%w: %w", ErrDamaged, err)
	case e.Code == sqlite3.ErrBusy:
		return ErrBusy
	case e.Code == sqlite3.ErrReadonly:
		return ErrReadOnly
	case e.Code == sqlite3.ErrFull, e.SystemErrno == syscall.ENOSPC, e.SystemErrno == syscall.EDQUOT, e.SystemErrno == syscall.EFBIG:
		return ErrDiskFull
	}
	return err
}
