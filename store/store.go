package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	_ "github.com/mattn/go-sqlite3" // the driver

	"github.com/suoxie/suoxie/internal/realpath"
)

const (
	applicationID = 0x53755869 // "SuXi"
	schemaVersion = 2

	// SQLite cannot be interrupted while it waits for a lock, so it waits in short
	// spells, which retry repeats until lockWait has passed or the context ends.
	lockSpell = 2 * time.Second
	lockWait  = time.Minute
)

// A Store is an open list. It is safe for concurrent use.
type Store struct {
	path  string
	db    *sql.DB
	sound atomic.Bool // the file has passed an integrity check
}

// Open opens the list at path. It never creates one.
func Open(ctx context.Context, path string) (*Store, error) {
	s, empty, err := open(ctx, path)
	if err == nil && empty {
		s.Close()
		return nil, fail(path, ErrNoList)
	}
	return s, err
}

// Close releases the file.
func (s *Store) Close() error { return s.db.Close() }

// Path returns the path that the list was opened with.
func (s *Store) Path() string { return s.path }

// open also accepts a file of no bytes, such as mktemp leaves, and reports it as empty.
func open(ctx context.Context, path string) (s *Store, empty bool, err error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		if target, err := os.Readlink(path); err == nil {
			return nil, false, fail(path, fmt.Errorf("a link to %s, which does not exist", target))
		}
		return nil, false, fail(path, ErrNoList)
	case err != nil:
		return nil, false, fail(path, errors.Unwrap(err))
	case !info.Mode().IsRegular(), isForeign(ctx, path):
		return nil, false, fail(path, ErrNotAList)
	}
	// Readers too ask for write access, which SQLite drops if it cannot have it:
	// the first to open a list after a crash must roll its journal back.
	db, err := connect(path, "mode=rw&_sync=EXTRA&_secure_delete=on")
	if err != nil {
		return nil, false, fail(path, err)
	}
	s = &Store{path: path, db: db}
	err = s.transact(ctx, `BEGIN; PRAGMA schema_version`, func(q querier) (err error) {
		empty, err = identify(q)
		return err
	})
	if err != nil {
		s.Close()
		return nil, false, err
	}
	return s, empty, nil
}

// isForeign looks at a file without locking it or replaying its journal, either of which
// could change another program's database. It leaves doubtful cases to the real connection.
func isForeign(ctx context.Context, path string) bool {
	db, err := connect(path, "mode=ro&immutable=1")
	if err != nil {
		return false
	}
	defer db.Close()
	conn, err := db.Conn(ctx)
	if err == nil {
		defer conn.Close()
		_, err = identify(querier{ctx, conn})
	}
	return errors.Is(classify(err), ErrNotAList)
}

func identify(q querier) (empty bool, err error) {
	var id, version, pageSize int64
	var path string
	err = q.row(`SELECT application_id, user_version, page_size, file
		FROM pragma_application_id, pragma_user_version, pragma_page_size, pragma_database_list WHERE name = 'main'`).
		Scan(&id, &version, &pageSize, &path)
	if err != nil {
		return false, err
	}
	// SQLite takes a file of one byte for empty, and pads a cut-off last page with zeros.
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return false, err
	case info.Size() == 0:
		return true, nil
	case id != applicationID:
		return false, ErrNotAList
	case version > schemaVersion:
		return false, fmt.Errorf("%w (format %d; this one reads up to format %d)", ErrNewer, version, schemaVersion)
	case info.Size()%pageSize != 0:
		return false, fmt.Errorf("%w: its end is cut off", ErrDamaged)
	}
	return false, nil
}

func connect(path, options string) (*sql.DB, error) {
	abs, err := realpath.Of(path)
	if err != nil {
		return nil, err
	}
	uri := url.URL{
		Scheme:   "file",
		Path:     "/" + strings.TrimPrefix(filepath.ToSlash(abs), "/"),
		RawQuery: fmt.Sprintf("%s&_busy_timeout=%d", options, lockSpell.Milliseconds()),
	}
	return sql.Open("sqlite3", uri.String())
}

// read runs f on one snapshot of the list.
func (s *Store) read(ctx context.Context, f func(querier) error) error {
	// The pragma takes the shared lock, so that f itself never meets a busy file.
	return s.transact(ctx, `BEGIN; PRAGMA schema_version`, func(q querier) error {
		if err := disguise(q); err != nil {
			return err
		}
		return f(q)
	})
}

// write runs f in one transaction, which is on disk when write returns nil.
func (s *Store) write(ctx context.Context, f func(querier) error) error {
	if err := s.verify(ctx); err != nil {
		return err
	}
	// Without spills the list's changes stay in memory, and readers are locked out only by the commit.
	return s.transact(ctx, `PRAGMA main.cache_spill = 99999999; BEGIN IMMEDIATE`, func(q querier) error {
		if err := upgrade(q); err != nil {
			return err
		}
		return f(q)
	})
}

// verify reads the whole file once, so that nothing is written to a damaged one.
func (s *Store) verify(ctx context.Context) error {
	if s.sound.Load() {
		return nil
	}
	err := s.read(ctx, quickCheck)
	s.sound.Store(err == nil)
	return err
}

func quickCheck(q querier) error {
	var verdict string
	err := q.row(`PRAGMA main.quick_check(1)`).Scan(&verdict)
	if err == nil && verdict != "ok" {
		return ErrDamaged
	}
	return err
}

func (s *Store) transact(ctx context.Context, begin string, f func(querier) error) error {
	var conn *sql.Conn
	err := retry(ctx, func() (err error) {
		conn, err = s.db.Conn(ctx)
		return err
	})
	if err != nil {
		return fail(s.path, err)
	}
	defer conn.Close()
	q := querier{ctx, conn}
	// Ending a transaction must not be cut short, or the caller could not tell what happened.
	end := querier{context.WithoutCancel(ctx), conn}
	// A rollback fails only where SQLite has already made it, or leaves it to the next reader.
	rollback := func() { _ = end.exec(`ROLLBACK`) }

	err = retry(ctx, func() error {
		err := q.exec(begin)
		if err != nil {
			rollback()
		}
		return err
	})
	if err != nil {
		return fail(s.path, err)
	}
	if err = f(q); err == nil {
		err = retry(ctx, func() error { return end.exec(`COMMIT`) })
	}
	if err != nil {
		rollback()
	}
	return fail(s.path, err)
}

// retry repeats f while another program holds the lock that it needs.
func retry(ctx context.Context, f func() error) error {
	deadline := time.Now().Add(lockWait)
	for {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := f(); !errors.Is(classify(err), ErrBusy) || time.Now().After(deadline) {
			return err
		}
	}
}
