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
	b.r, b.whole, b.size = meter{r, p.expand}, nil, 0
	b.layers++
	if err := p.readBlob(b); err != nil {
		return err
	}
	_, err = io.Copy(io.Discard, b.r) // The checksum comes last.
	return err
}

// openXZ insists on a stream's closing letters. Package xz takes a file that
// stops at a block's header for a whole one.
func openXZ(r io.Reader) (io.ReadCloser, error) {
	end := &tail{r: r}
	z, err := xz.NewReader(meter{end, func(int) error {
		if end.reached && !bytes.HasSuffix(bytes.TrimRight(end.last, "\x00"), []byte("YZ")) {
			return ErrCutOff
		}
		return nil
	}})
	return io.NopCloser(z), err
}

// A tail keeps the last bytes that were read through it.
type tail struct {
	r       io.Reader
	last    []byte
	reached bool // the end
}

func (t *tail) Read(p []byte) (int, error) {
	const keep = 256
	n, err := t.r.Read(p)
	t.last, t.reached = append(t.last, p[max(0, n-keep):n]...), errors.Is(err, io.EOF)
	t.last = t.last[max(0, len(t.last)-keep):]
	return n, err
}
