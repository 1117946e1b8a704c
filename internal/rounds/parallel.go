package rounds

import (
	"context"
	"iter"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Parallel shares the numbers below n among workers. Each worker ranges over its share,
// which ends early once the context is cancelled or another worker fails.
func Parallel(ctx context.Context, workers, n int, worker func(share iter.Seq[int]) error) error {
	group, running := errgroup.WithContext(ctx)
	var next atomic.Int64
	share := func(yield func(int) bool) {
		for running.Err() == nil {
			if i := int(next.Add(1)) - 1; i >= n || !yield(i) {
				return
			}
		}
	}
	for range min(workers, n) {
		group.Go(func() error { return worker(share) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return ctx.Err()
}

// Each visits the numbers below n, in batches. Each worker makes its own visiting function.
func Each(ctx context.Context, workers, n int, worker func() func(i int)) error {
	const batch = 256
	return Parallel(ctx, workers, (n+batch-1)/batch, func(share iter.Seq[int]) error {
		visit := worker()
		for b := range share {
			for i := b * batch; i < min((b+1)*batch, n); i++ {
				visit(i)
			}
		}
		return nil
	})
}
