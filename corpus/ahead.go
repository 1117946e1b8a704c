package corpus

import (
	"context"
	"runtime"
	"sync"
)

// Files are read ahead in batches of about batchBytes, and each batch
// may hold that much text, in bundles, until the caller comes to it.
const (
	batchBytes  = 1 << 20
	bundleBytes = 64 << 10
	mostBatches = 8
)

// A batch is a run of files that one goroutine reads.
type batch struct {
	pass
	bundles chan []Document
	err     error // set before bundles is closed
}

// readAll reads files in parallel, and hands on their articles and faults in order.
func (p *pass) readAll(files []PartFile) error {
	ctx, cancel := context.WithCancel(p.ctx)
	var readers sync.WaitGroup
	defer readers.Wait()
	defer cancel()

	batches := make(chan *batch, min(runtime.GOMAXPROCS(0), mostBatches))
	readers.Go(func() {
		defer close(batches)
		for len(files) > 0 {
			b := &batch{bundles: make(chan []Document, batchBytes/bundleBytes), pass: pass{
				ctx: ctx, opts: p.opts, dir: p.dir, names: newNaming(p.opts), report: &Report{}, progress: p.progress,
			}}
			var own []PartFile
			own, files = nextBatch(files)
			if !send(ctx, batches, b) {
				return
			}
			readers.Go(func() { b.read(own) })
		}
	})
	for b := range batches {
		for bundle := range b.bundles {
			for _, d := range bundle {
				if ctx.Err() != nil || !p.yield(d) {
					return errStopped
				}
			}
		}
		p.report.add(*b.report)
		p.names.note(b.names.found())
		if b.err != nil {
			return b.err
		}
	}
	return ctx.Err()
}

func nextBatch(files []PartFile) (batch, rest []PartFile) {
	const opening = 1 << 10 // what a file costs beside its bytes
	n := 0
	for size := int64(0); n < len(files) && size < batchBytes; n++ {
		size += files[n].Size + opening
	}
	return files[:n], files[n:]
}

func (b *batch) read(files []PartFile) {
	defer close(b.bundles)
	var bundle []Document
	size := 0
	flush := func() bool {
		full := bundle
		bundle, size = nil, 0
		return send(b.ctx, b.bundles, full)
	}
	b.yield = func(d Document) bool {
		bundle, size = append(bundle, d), size+len(d.Title)+len(d.Text)
		return size < bundleBytes || flush()
	}
	b.err = b.readFiles(files)
	flush()
}

func send[T any](ctx context.Context, to chan<- T, v T) bool {
	select {
	case to <- v:
		return true
	case <-ctx.Done():
		return false
	}
}
