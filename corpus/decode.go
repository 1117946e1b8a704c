package corpus

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/transform"
)

// OpenText opens a text file as [DecodeText] reads it.
func OpenText(path, encoding string) (io.ReadCloser, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, locate(path, 0, err)
	}
	r, err := DecodeText(f, path, encoding)
	if err != nil {
		f.Close()
		return nil, err
	}
	return struct {
		io.Reader
		io.Closer
	}{r, f}, nil
}

// DecodeText returns r as UTF-8, without a byte-order mark and otherwise
// unchanged. An empty encoding is detected. Bytes that do not decode give an
// [*Error] with name and their line.
func DecodeText(r io.Reader, name, encoding string) (io.Reader, error) {
	if err := CheckEncoding(encoding); err != nil {
		return nil, err
	}
	return &decoder{src: r, path: name, named: charsetNamed(encoding), hint: "save the file as UTF-8"}, nil
}

// sampleBytes is how much of a file names its encoding and its format.
const sampleBytes = 64 << 10

// A decoder reads text as UTF-8. It settles the encoding at the first byte
// that is not ASCII, however late that comes.
type decoder struct {
	src   io.Reader
	path  string
	named *charset
	hint  string
	// strays, if set, counts bad bytes, which are then dropped.
	strays *int

	in       *bufio.Reader
	charset  *charset
	codec    transform.Transformer
	buf, out []byte
	err      error
	lines    int
	good     int // bytes decoded
	bad      int // bytes dropped
}

func (d *decoder) Read(p []byte) (int, error) {
	for len(d.out) == 0 {
		if d.err != nil {
			return 0, d.err
		}
		d.err = d.fill()
	}
	n := copy(p, d.out)
	d.out = d.out[n:]
	return n, nil
}

// encoding names the encoding of what has been read.
func (d *decoder) encoding() string { return cmp.Or(d.charset, charsetUTF8).name }

// fill decodes the next stretch of input into d.out.
func (d *decoder) fill() error {
	first := d.in == nil
	if first {
		d.in = bufio.NewReaderSize(d.src, sampleBytes)
	}
	src, err := peek(d.in, sampleBytes)
	if err != nil {
		return err
	}
	if len(src) == 0 {
		return io.EOF
	}
	atEOF := len(src) < sampleBytes
	if first && d.takeBOM(src) {
		return nil
	}
	if d.charset == nil {
		ascii := slices.IndexFunc(src, func(c byte) bool { return c >= utf8.RuneSelf })
		if ascii < 0 {
			ascii = len(src)
		}
		if ascii > 0 && d.named == nil {
			return d.accept(src[:ascii], ascii)
		}
		if d.charset, err = choose(src, d.named); err != nil {
			return &Error{Path: d.path, Err: err, hint: "leave out --encoding, which applies to every input"}
		}
	}
	if d.charset == charsetUTF8 {
		return d.validate(src)
	}
	return d.transcode(src, atEOF)
}

// validate hands on src up to its first byte that is not UTF-8.
func (d *decoder) validate(src []byte) error {
	if whole := wholeRunes(src); len(whole) > 0 && utf8.Valid(whole) {
		return d.accept(whole, len(whole))
	}
	valid := 0
	for {
		r, size := utf8.DecodeRune(src[valid:])
		if r == utf8.RuneError && size <= 1 {
			break
		}
		valid += size
	}
	if valid > 0 {
		return d.accept(src[:valid], valid)
	}
	if err := d.drop(src[:1], nil, 0); err != nil {
		return err
	}
	return d.accept(nil, 1)
}

func (d *decoder) takeBOM(src []byte) bool {
	for _, c := range charsets {
		if c.bom != "" && hasMagic(src, c.bom) {
			d.charset = c
			return d.accept(nil, len(c.bom)) == nil
		}
	}
	return false
}

// accept hands on text, which took n bytes of input. It may point into the
// input's buffer, which the next fill is the first to change.
func (d *decoder) accept(text []byte, n int) error {
	d.out = text
	d.lines += bytes.Count(text, []byte("\n"))
	d.good += n
	_, err := d.in.Discard(n)
	return err
}

// transcode decodes src with x/text. That writes U+FFFD for bad bytes and
// reports nothing, so each one is traced back to the bytes behind it.
func (d *decoder) transcode(src []byte, atEOF bool) error {
	if d.codec == nil {
		d.codec = d.charset.encoding.NewDecoder()
	}
	d.buf = slices.Grow(d.buf[:0], 3*len(src))[:3*len(src)]
	written, used, err := d.codec.Transform(d.buf, src, atEOF)
	if err != nil && !errors.Is(err, transform.ErrShortSrc) {
		return err
	}
	const replacement = "\uFFFD"
	kept, at := 0, 0
	for rest := d.buf[:written]; ; {
		before, after, found := bytes.Cut(rest, []byte(replacement))
		if !found {
			return d.accept(d.buf[:kept+copy(d.buf[kept:], before)], used)
		}
		// Decoding again into just enough room stops at the same place.
		_, n, _ := d.codec.Transform(d.buf[kept:kept+len(before)], src[at:], atEOF)
		kept, at, rest = kept+len(before), at+n, after
		_, n, _ = d.codec.Transform(d.buf[kept:kept+len(replacement)], src[at:], atEOF)
		if stray := src[at : at+n]; string(stray) == d.charset.replacement {
			kept += len(replacement)
		} else if r := d.charset.private(stray); r != 0 {
			kept += utf8.EncodeRune(d.buf[kept:], r)
		} else if err := d.drop(stray, d.buf[:kept], at); err != nil {
			return err
		}
		at += n
	}
}

// drop counts bytes that do not decode, if they may be dropped. They follow
// text, which came from the first at bytes of this stretch.
func (d *decoder) drop(stray, text []byte, at int) error {
	d.bad += len(stray)
	if d.strays != nil && d.bad <= 64+(d.good+at)/20 {
		*d.strays += len(stray)
		return nil
	}
	e := &Error{Path: d.path, Line: 1 + d.lines + bytes.Count(text, []byte("\n")), hint: d.hint}
	e.Err = fmt.Errorf("%w: 0x%X at byte %d is not %s", ErrEncoding, stray, d.good+at, d.charset.name)
	if d.strays != nil {
		e.Err = fmt.Errorf("%w: more than 5%% of it is not %s", ErrEncoding, d.charset.name)
		e.hint = "name another --encoding"
	}
	return e
}
