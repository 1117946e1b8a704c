package api

import (
	"context"
	"io/fs"
	"os"
	"sync"
	"time"

	"github.com/suoxie/suoxie/store"
)

const pollEvery = 200 * time.Millisecond

// A snapshot is the list as it was at one moment. Each change of the file makes a new one.
type snapshot struct {
	rows   []store.Row
	byTerm map[string][]store.Row
	// taken is later by a whole second at least for each snapshot, since Last-Modified is no finer.
	taken time.Time
	// source describes the file just before it was read. It is nil if a change might not show in it.
	source fs.FileInfo

	mu    sync.Mutex
	files map[fileID]func() (file, error)
}

// follow keeps the last good snapshot while the file cannot be read: to a search engine
// an empty answer would mean that there are no synonyms.
func (s *server) follow(ctx context.Context) {
	for ticks := time.Tick(pollEvery); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
		}
		if err := s.refresh(ctx); err == nil {
			s.trouble.Store(nil)
		} else if old := s.trouble.Swap(&err); s.opts.Warn != nil && ctx.Err() == nil && (old == nil || (*old).Error() != err.Error()) {
			s.opts.Warn(err)
		}
	}
}

// refresh takes a new snapshot if the file has changed. It opens the list anew, as another
// file may have been moved into its place.
func (s *server) refresh(ctx context.Context) error {
	now := time.Now().Truncate(time.Second)
	source, _ := os.Stat(s.path) // store.Open says what is wrong
	if old := s.current.Load(); old != nil && s.trouble.Load() == nil && (unchanged(old.source, source) || now.Equal(old.taken)) {
		return nil
	}
	list, err := store.Open(ctx, s.path)
	if err != nil {
		return err
	}
	defer list.Close()
	rows, err := list.Rows(ctx, s.opts.Filter)
	if err != nil {
		return err
	}
	// Some file systems count in seconds, or in twos.
	if source != nil && source.ModTime().Nanosecond() == 0 && now.Sub(source.ModTime()).Abs() <= 2*time.Second {
		source = nil
	}
	s.current.Store(&snapshot{rows: rows, byTerm: indexTerms(rows), taken: now, source: source, files: map[fileID]func() (file, error){}})
	return nil
}

func unchanged(a, b fs.FileInfo) bool {
	return a != nil && b != nil && os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
}
