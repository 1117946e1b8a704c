package corpus

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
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

func (p *pass) readFiles(files []PartFile) error {
	for _, f := range files {
		if f.Reason != "" {
			p.report.passOver(f.Path, f.Reason)
			continue
		}
		err := p.readFile(f)
		if !f.Alone {
			err = p.skipFile(err)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

const skipFileHint = "leave out unreadable files with --skip-bad"

// skipFile counts the fault of one file among several, under Options.SkipBad.
func (p *pass) skipFile(err error) error {
	e, placed := errors.AsType[*Error](err)
	switch {
	case !placed, errors.Is(err, errStopped), p.ctx.Err() != nil:
	case p.opts.SkipBad:
		p.report.Unreadable = append(p.report.Unreadable, e.Error())
		return nil
	case e.hint == "":
		e.hint = skipFileHint
	case !strings.Contains(e.hint, "with --skip-bad"):
		e.hint += "; or " + skipFileHint
	}
	return err
}

// resolve returns the path by which to open a file. Reports keep the path as it was given.
func (p *pass) resolve(path string) string {
	if p.dir == "" || filepath.IsAbs(path) {
		return path
	}
	return join(p.dir, path)
}

func (p *pass) readFile(f PartFile) error {
	b := blob{path: f.Path, id: f.ID, name: f.Path, size: f.Size, named: f.Named}
	if f.Path == "-" {
		b.path = stdinName
	}
	if f.Stream {
		r := p.openStream(f.Path)
		defer r.Close()
		b.r = r
	} else {
		opened, err := os.Open(p.resolve(f.Path))
		if err != nil {
			return locate(f.Path, 0, err)
		}
		defer opened.Close()
		b.r, b.whole = opened, io.NewSectionReader(opened, 0, f.Size)
	}
	p.packed, p.unpacked = f.Size, 0
	var read int64
	b.r = meter{&untilEnd{r: b.r}, func(n int) error {
		read += int64(n)
		p.progress.Add(int64(n))
		p.packed = max(p.packed, read)
		return p.ctx.Err()
	}}
	err := p.readBlob(b)
	p.progress.Add(max(0, f.Size-read))
	return err
}

// untilEnd asks no more of a file that has ended, which would cost a system call at every peek.
type untilEnd struct {
	r   io.Reader
	err error
}

func (u *untilEnd) Read(p []byte) (n int, _ error) {
	if u.err == nil {
		n, u.err = u.r.Read(p)
	}
	return n, u.err
}

// openStream returns a reader whose wait for a silent pipe or a terminal ends when the pass does.
func (p *pass) openStream(path string) io.ReadCloser {
	out, in := io.Pipe()
	go func() {
		defer context.AfterFunc(p.ctx, func() { in.CloseWithError(p.ctx.Err()) })()
		r := p.opts.Stdin
		if path != "-" {
			f, err := os.Open(path)
			if err != nil {
				in.CloseWithError(err)
				return
			}
			defer f.Close()
			r = f
		}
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
