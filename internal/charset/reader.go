package charset

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/transform"
)

// ErrEncoding is what every [Error] wraps.
var ErrEncoding = errors.New("text does not decode")

// An Error says where text stopped decoding, and why.
type Error struct {
	Line   int
	Reason string
}

func (e *Error) Error() string { return ErrEncoding.Error() + ": " + e.Reason }
func (e *Error) Unwrap() error { return ErrEncoding }

// A Reader gives text as UTF-8, without a byte-order mark and otherwise unchanged.
// It settles the encoding at the first byte that is not ASCII, however late that comes.
type Reader struct {
	// Unmapped, if set, stands for the codes that a legacy encoding leaves to its users.
	Unmapped string
	// Strays counts what was dropped because it did not decode.
	Strays int

	in           *bufio.Reader
	named, found *Charset
	buf, out     []byte
	err          error
	read, lines  int
}

// NewReader detects the encoding of r, and fails with an [*Error] at a byte that does not decode.
// If named is not nil, that is the encoding of text that is not UTF-8, and a few stray bytes are dropped.
// If r is a [bufio.Reader], its buffer is the detector's sample.
func NewReader(r io.Reader, named *Charset) *Reader {
	in, buffered := r.(*bufio.Reader)
	if !buffered {
		in = bufio.NewReaderSize(r, 64<<10)
	}
	return &Reader{in: in, named: named}
}

// Name returns the encoding of what has been read.
func (r *Reader) Name() string { return cmp.Or(r.found, plain).Name }

func (r *Reader) Read(p []byte) (int, error) {
	for len(r.out) == 0 {
		if r.err != nil {
			return 0, r.err
		}
		var used int
		r.out, used, r.err = r.next()
		r.read, r.lines = r.read+used, r.lines+bytes.Count(r.out, []byte("\n"))
		_, _ = r.in.Discard(used) // They are in the buffer.
	}
	n := copy(p, r.out)
	r.out = r.out[n:]
	return n, nil
}

// next decodes a stretch of input. The text may point into the input's buffer.
func (r *Reader) next() (text []byte, used int, err error) {
	src, err := r.in.Peek(r.in.Size())
	atEOF := errors.Is(err, io.EOF)
	if len(src) == 0 || err != nil && !atEOF {
		return nil, 0, err
	}
	if r.found == nil {
		return r.start(src)
	}
	if whole := WholeRunes(src); r.found == plain && len(whole) > 0 && utf8.Valid(whole) {
		return whole, len(whole), nil
	}
	r.buf = slices.Grow(r.buf[:0], 3*len(src))[:3*len(src)]
	written, used, err := r.found.Encoding.NewDecoder().Transform(r.buf, src, atEOF)
	if err != nil && !errors.Is(err, transform.ErrShortSrc) {
		return nil, 0, err
	}
	// A decoder writes U+FFFD for what it cannot read, and reports nothing.
	text, mark := r.buf[:written], []byte("\uFFFD")
	before, _, garbled := bytes.Cut(text, mark)
	switch {
	case !garbled:
		return text, used, nil
	case r.Unmapped != "" && r.found == gb18030:
		return bytes.ReplaceAll(text, mark, []byte(r.Unmapped)), used, nil
	case r.named == nil:
		return nil, 0, r.fail(before, "it is not "+r.found.Name)
	}
	if r.Strays += bytes.Count(text, mark); r.Strays > 4+(r.read+used)/20 {
		return nil, 0, r.fail(before, "more than 5% of it is not "+r.found.Name)
	}
	return bytes.ReplaceAll(text, mark, nil), used, nil
}

// start passes on ASCII, or settles the encoding.
func (r *Reader) start(src []byte) (text []byte, used int, err error) {
	for _, c := range all {
		if r.read == 0 && c.bom != "" && bytes.HasPrefix(src, []byte(c.bom)) {
			r.found = c
			return nil, len(c.bom), nil
		}
	}
	if r.read == 0 && (r.named == utf16LE || r.named == utf16BE) && (!IsUTF8(src) || slices.Contains(src, 0)) {
		r.found = r.named
		return nil, 0, nil
	}
	ascii := slices.IndexFunc(src, func(c byte) bool { return c >= utf8.RuneSelf })
	if ascii < 0 {
		ascii = len(src)
	}
	if ascii > 0 {
		return src[:ascii], ascii, nil
	}
	detected := detect(src)
	if r.found = cmp.Or(r.named, detected, plain); detected == plain {
		r.found = plain
	}
	// GBK and Big5 accept most of each other's bytes, so a wrong name would give
	// garbage and no error. On a few sentences the detector does not err.
	if detected != nil && detected != r.found && len(src) > 500 {
		return nil, 0, r.fail(nil, fmt.Sprintf("it is %s, not %s", detected.Name, r.found.Name))
	}
	return nil, 0, nil
}

func (r *Reader) fail(after []byte, reason string) error {
	return &Error{Line: 1 + r.lines + bytes.Count(after, []byte("\n")), Reason: reason}
}
