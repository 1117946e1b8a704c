package corpus

import (
	"bufio"
	"bytes"
	"errors"
	"io"
)

// tidy returns r with LF for every kind of line end, and without NULs or the
// DOS end-of-file mark, so that no parser has to know of them.
func tidy(r io.Reader, size int) *bufio.Reader {
	return bufio.NewReaderSize(&tidier{r: r}, size)
}

type tidier struct {
	r       io.Reader
	afterCR bool
}

func (t *tidier) Read(p []byte) (kept int, err error) {
	for kept == 0 && err == nil {
		var n int
		n, err = t.r.Read(p)
		if b := p[:n]; !t.afterCR && bytes.IndexByte(b, '\r') < 0 && bytes.IndexByte(b, 0) < 0 && bytes.IndexByte(b, 0x1a) < 0 {
			return n, err
		}
		for _, c := range p[:n] {
			switch {
			case c == 0 || c == 0x1a:
			case c == '\n' && t.afterCR:
				t.afterCR = false
			default:
				if t.afterCR = c == '\r'; t.afterCR {
					c = '\n'
				}
				p[kept] = c
				kept++
			}
		}
	}
	return kept, err
}

// A lineReader reads lines of up to MaxRecordBytes.
type lineReader struct {
	r    *bufio.Reader
	n    int // the number of the last line read
	long []byte
}

// next returns a line with its end, valid until the next call, or io.EOF.
// Half a line before a failed read is not returned: it would pass for a
// broken record, which can be skipped.
func (l *lineReader) next() ([]byte, error) {
	l.n++
	line, err := l.r.ReadSlice('\n')
	if errors.Is(err, bufio.ErrBufferFull) {
		l.long = append(l.long[:0], line...)
		for errors.Is(err, bufio.ErrBufferFull) {
			line, err = l.r.ReadSlice('\n')
			if l.long = append(l.long, line...); len(l.long) > MaxRecordBytes {
				return nil, errRecordSize
			}
		}
		line = l.long
	}
	if err != nil && (len(line) == 0 || !errors.Is(err, io.EOF)) {
		return nil, err
	}
	// Files joined by cat keep their byte-order marks.
	return bytes.TrimPrefix(line, []byte("\uFEFF")), nil
}

// each calls do with every line.
func (l *lineReader) each(path string, do func(line []byte) error) error {
	for {
		line, err := l.next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = do(line)
		}
		if err != nil {
			return locate(path, l.n, err)
		}
	}
}
