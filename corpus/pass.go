package corpus

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"sync/atomic"
)

// A pass is one reading of a corpus.
type pass struct {
	ctx      context.Context
	opts     Options
	dir      string // where relative paths start, if not in the working folder
	names    *naming
	report   *Report
	progress *atomic.Int64
	yield    func(Document) bool

	// packed and unpacked measure the current file, against MaxExpansion.
	packed, unpacked int64
}

func (p *pass) readAll(files []file) error {
	for _, f := range files {
		if f.reason != "" {
			p.report.passOver(f.path, f.reason)
		} else if err := p.readFile(f); err != nil {
			return err
		}
	}
	return nil
}

// resolve returns the path by which to open a file. Ids and reports keep the path as it was given.
func (p *pass) resolve(path string) string {
	if p.dir == "" || filepath.IsAbs(path) {
		return path
	}
	// Join would drop a ".." together with a link before it.
	return p.dir + string(filepath.Separator) + path
}

func (p *pass) readFile(f file) error {
	b := blob{path: stdinName, id: stdinName, named: f.named, r: p.opts.Stdin}
	if f.path != "-" {
		opened, err := os.Open(p.resolve(f.path))
		if err != nil {
			return locate(f.path, 0, err)
		}
		defer opened.Close()
		b.path, b.id, b.name, b.size, b.r = f.path, f.path, f.path, f.size, opened
		if !f.stream {
			b.whole = io.NewSectionReader(opened, 0, f.size)
		}
	}
	if f.stream {
		r := interruptible(p.ctx, b.r)
		defer r.Close()
		b.r = r
	}
	p.packed, p.unpacked = f.size, 0
	var read int64
	b.r = meter{b.r, func(n int) error {
		read += int64(n)
		p.progress.Add(int64(n))
		p.packed = max(p.packed, read)
		return p.ctx.Err()
	}}
	err := p.readBlob(b)
	p.progress.Add(max(0, f.size-read))
	return err
}

// interruptible returns r such that a read which waits for a silent pipe or a
// terminal ends when ctx does.
func interruptible(ctx context.Context, r io.Reader) io.ReadCloser {
	out, in := io.Pipe()
	go func() {
		defer context.AfterFunc(ctx, func() { in.CloseWithError(ctx.Err()) })()
		_, err := io.Copy(in, r)
		in.CloseWithError(err)
	}()
	return out
}

// expand counts n bytes that came out of a decompressor.
func (p *pass) expand(n int) error {
	if p.unpacked += int64(n); p.unpacked > p.expansionLimit() {
		return errExpansion
	}
	return p.ctx.Err()
}

func (p *pass) expansionLimit() int64 { return ExpansionAllowance + MaxExpansion*p.packed }

func (p *pass) checkNamedFields() error {
	if len(p.report.Inputs) == 0 {
		return nil
	}
	return p.names.check(p.report.Inputs[0])
}
