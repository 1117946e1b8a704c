package suoxie

import (
	"context"
	"os"

	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/store"
)

// A Summary says what a run did.
type Summary struct {
	// Unchanged says that an update had nothing new, and wrote nothing.
	Unchanged bool
	// Articles counts the distinct new articles and Duplicates their repeats. Skipped counts
	// the input's articles that earlier runs had mined, and Earlier the kept ones that were mined again.
	Articles, Duplicates, Skipped, Earlier int
	// Listed is the whole list, best first. Added is what is new in it, and Dropped what
	// it held before and no longer does.
	Listed, Added, Dropped []store.Row
	// Carried counts the listed pairs that rest on articles that are not kept.
	Carried int
	// ArticlesPath is the file of the kept articles, or empty if there are none.
	ArticlesPath  string
	ArticlesBytes int64
}

// summarize reads the list as the run left it. The result is nil if the run wrote nothing.
func (j *job) summarize(ctx context.Context, result *miner.Result) (*Summary, error) {
	list, err := store.Open(ctx, j.path)
	if err != nil {
		return nil, err
	}
	defer list.Close()
	s := &Summary{Unchanged: result == nil, Skipped: j.skipped}
	if !s.Unchanged {
		// A pair may have been accepted while the run was mining.
		if err := CountAccepted(ctx, list); err != nil {
			j.opts.warnf("accepted pairs were not counted: %v", err)
		}
		run, err := list.LastRun(ctx)
		if err != nil {
			return nil, err
		}
		s.Articles, s.Duplicates, s.Earlier = run.Articles, run.Duplicates, max(0, result.Articles-run.Articles)
	}
	if s.Listed, err = list.Rows(ctx, store.Filter{}); err != nil {
		return nil, err
	}
	if !s.Unchanged {
		s.Added, s.Dropped = without(s.Listed, j.listed), without(j.listed, s.Listed)
	}
	if info, err := os.Stat(store.ArticlesPath(j.path)); err == nil && j.keep && j.run.Keeper != nil {
		s.ArticlesPath, s.ArticlesBytes = store.ArticlesPath(j.path), info.Size()
	}
	s.Carried, err = list.Carried(ctx)
	return s, err
}

// without returns the rows that are not among others.
func without(rows, others []store.Row) (left []store.Row) {
	among := make(map[[2]string]bool, len(others))
	for _, r := range others {
		among[[2]string{r.Short.Key, r.Full.Key}] = true
	}
	for _, r := range rows {
		if !among[[2]string{r.Short.Key, r.Full.Key}] {
			left = append(left, r)
		}
	}
	return left
}
