package corpus

import (
	"io"

	"github.com/suoxie/suoxie/internal/charset"
)

// sampleBytes is how much of a file names its encoding and its format.
const sampleBytes = 64 << 10

// CheckEncoding reports whether name is fit for Options.Encoding.
func CheckEncoding(name string) error {
	_, err := charset.Named(name)
	return err
}

// DecodeText returns r as UTF-8, without a byte-order mark and otherwise
// unchanged. An empty encoding is detected. Bytes that do not decode give an
// [*Error] with name and their line.
func DecodeText(r io.Reader, name, encoding string) (io.Reader, error) {
	named, err := charset.Named(encoding)
	return decoded{charset.NewReader(r, named), name, "save the file as UTF-8"}, err
}

// decoded gives a place and a hint to the faults of decoding.
type decoded struct {
	*charset.Reader
	path, hint string
}

func (d decoded) Read(p []byte) (int, error) {
	n, err := d.Reader.Read(p)
	if e, ok := err.(*charset.Error); ok { //nolint:errorlint // The reader does not wrap it.
		err = &Error{Path: d.path, Line: e.Line, Err: e, hint: d.hint}
	}
	return n, err
}

func (p *pass) decode(r io.Reader, path string) decoded {
	named, _ := charset.Named(p.opts.Encoding)
	if named != nil {
		return decoded{charset.NewReader(r, named), path, "name another --encoding, or leave it out"}
	}
	return decoded{charset.NewReader(r, nil), path, "name its encoding with --encoding (utf-8, gb18030, big5), which also drops stray bytes"}
}
