package corpus

import (
	"bytes"
	"compress/bzip2"
	"errors"
	"io"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"
)

// A compression is known by its first bytes, whatever the file's name.
type compression struct {
	ext    string
	magics []string
	open   func(io.Reader) (io.ReadCloser, error)
}

var compressions = []compression{
	{".gz", []string{"\x1f\x8b"}, func(r io.Reader) (io.ReadCloser, error) { return gzip.NewReader(r) }},
	{".zst", []string{"\x28\xb5\x2f\xfd", "\x50\x2a\x4d\x18"}, func(r io.Reader) (io.ReadCloser, error) {
		z, err := zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderLowmem(false))
		if err != nil {
			return nil, err
		}
		return z.IOReadCloser(), nil
	}},
	{".bz2", []string{"BZh"}, func(r io.Reader) (io.ReadCloser, error) { return io.NopCloser(bzip2.NewReader(r)), nil }},
	{".xz", []string{"\xfd7zXZ\x00"}, openXZ},
}

func (p *pass) decompress(b blob, c compression) error {
	r, err := c.open(b.r)
	if err != nil {
		return err
	}
	defer r.Close()
	if b.ext() == c.ext {
		b.name = b.name[:len(b.name)-len(c.ext)]
	} else if b.ext() == ".tgz" {
		b.name += ".tar"
	}
	b.r, b.whole = meter{r, p.expand}, nil
	b.layers++
	if err := p.readBlob(b); err != nil {
		return err
	}
	_, err = io.Copy(io.Discard, b.r) // The checksum comes last.
	return err
}

func openXZ(r io.Reader) (io.ReadCloser, error) {
	z, err := xz.NewReader(&xzEnd{r: r})
	return io.NopCloser(z), err
}

// xzEnd insists on a stream's closing letters. Without them, package xz takes
// a file that stops at a block's header for a whole one.
type xzEnd struct {
	r    io.Reader
	tail []byte
}

func (x *xzEnd) Read(p []byte) (int, error) {
	n, err := x.r.Read(p)
	x.tail = append(x.tail, bytes.TrimRight(p[:n], "\x00")...)
	x.tail = x.tail[:copy(x.tail, x.tail[max(0, len(x.tail)-2):])]
	if errors.Is(err, io.EOF) && string(x.tail) != "YZ" {
		err = ErrCutOff
	}
	return n, err
}
