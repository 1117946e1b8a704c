package corpus

import (
	"archive/tar"
	"bufio"
	"bytes"
	"compress/bzip2"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zip"
	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"
)

// A blob is the bytes of a file or of an archive's member.
type blob struct {
	path   string // for messages and ids
	name   string // for its extension, less those of the layers taken off
	named  bool
	layers int
	r      io.Reader
	whole  *io.SectionReader // nil unless the bytes lie on disk as they are
}

func (b blob) ext() string { return strings.ToLower(path.Ext(b.name)) }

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
	{".xz", []string{"\xfd7zXZ\x00"}, func(r io.Reader) (io.ReadCloser, error) {
		z, err := xz.NewReader(r)
		return io.NopCloser(z), err
	}},
}

var (
	// packedExts promise a signature, so a file too short for one is cut off.
	packedExts = []string{".gz", ".tgz", ".zst", ".bz2", ".xz", ".zip", ".tar", ".xlsx", ".parquet"}
	// assetExts are text, but no article: they come with a saved web page.
	assetExts = []string{".svg", ".js", ".css"}
	// unsupportedMagics start PDF, old Office, RTF, RAR and 7-Zip files.
	unsupportedMagics = []string{"%PDF-", "\xd0\xcf\x11\xe0", `{\rtf`, "Rar!\x1a", "7z\xbc\xaf"}
)

func hasMagic(head []byte, magics ...string) bool {
	return slices.ContainsFunc(magics, func(m string) bool { return bytes.HasPrefix(head, []byte(m)) })
}

// readBlob takes off the layers around a file and reads what is inside.
func (p *pass) readBlob(b blob) (err error) {
	defer func() { err = locate(b.path, 0, err) }()
	if b.layers > MaxLayers {
		return errLayers
	}
	r := bufio.NewReader(b.r)
	b.r = r
	head, err := peek(r, r.Size())
	if err != nil {
		return err
	}
	for _, c := range compressions {
		if hasMagic(head, c.magics...) {
			return p.decompress(b, c)
		}
	}
	switch {
	case hasMagic(head, "PK\x03\x04", "PK\x05\x06"):
		return p.withWhole(b, p.readZip)
	case hasMagic(head, "PAR1"):
		return p.withWhole(b, p.readParquet)
	case len(head) > 262 && hasMagic(head[257:], "ustar"), b.ext() == ".tar":
		return p.readTar(b)
	case len(head) < 6 && slices.Contains(packedExts, b.ext()):
		return ErrCutOff
	case hasMagic(head, "SQLite format 3\x00"):
		p.report.passOver(b.path, Database)
	case hasMagic(head, unsupportedMagics...):
		return p.unsupported(b)
	case isBinary(head) && slices.Contains(packedExts, b.ext()):
		return fmt.Errorf("the file is damaged: it does not start as a %s file does", b.ext())
	case isBinary(head) && formatByExt[b.ext()] == nil, slices.Contains(assetExts, b.ext()) && !b.named:
		p.report.passOver(b.path, NotText)
	default:
		return p.readEncoded(b)
	}
	return nil
}

// peek returns the next n bytes, or all that are left.
func peek(r *bufio.Reader, n int) ([]byte, error) {
	head, err := r.Peek(n)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return head, err
}

// isBinary tells an image or a program from text with a few NULs in it.
func isBinary(head []byte) bool {
	controls := 0
	for _, c := range head {
		if c < '\t' || '\r' < c && c < ' ' {
			controls++
		}
	}
	return controls > 2+len(head)/100 && !isUTF8(head) && !hasMagic(head, "\xff\xfe", "\xfe\xff")
}

func (p *pass) unsupported(b blob) error {
	if !b.named {
		p.report.passOver(b.path, Unsupported)
		return nil
	}
	return &Error{Path: b.path, Err: errors.New("unsupported format"), hint: "save it as text, CSV or xlsx, or pack it as zip or tar"}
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

// withWhole serves the formats whose index is at the end, by way of a
// temporary file if the bytes come from a stream.
func (p *pass) withWhole(b blob, read func(blob) error) error {
	if b.whole != nil {
		return read(b)
	}
	f, err := os.CreateTemp("", "suoxie-*")
	if err != nil {
		return err
	}
	if os.Remove(f.Name()) != nil { // Unlinked at once, even a kill leaves nothing.
		defer os.Remove(f.Name())
	}
	defer f.Close()
	size, err := io.Copy(f, b.r)
	if err != nil {
		return err
	}
	b.whole = io.NewSectionReader(f, 0, size)
	return read(b)
}

func (p *pass) readZip(b blob) error {
	z, err := zip.NewReader(b.whole, b.whole.Size())
	if errors.Is(err, zip.ErrFormat) {
		return ErrCutOff
	} else if err != nil {
		return err
	}
	holds := func(name string) bool {
		return slices.ContainsFunc(z.File, func(f *zip.File) bool { return f.Name == name })
	}
	switch {
	case holds("xl/workbook.xml"):
		return p.readWorkbook(b)
	case holds("[Content_Types].xml"), holds("mimetype") && holds("content.xml"):
		return p.unsupported(b) // Word, PowerPoint, OpenDocument
	}
	for _, f := range z.File {
		if f.Mode().IsRegular() {
			if err := p.readZipMember(b, f); err != nil {
				return locate(b.member(f.Name, nil).path, 0, err)
			}
		}
	}
	return nil
}

func (p *pass) readZipMember(archive blob, f *zip.File) error {
	if f.Flags&1 != 0 {
		return errors.New("it is locked with a password: unpack the archive first")
	}
	r, err := f.Open()
	if err != nil {
		return err
	}
	defer r.Close()
	return p.readMember(archive, f.Name, r)
}

func (p *pass) readTar(b blob) error {
	read := 0
	t := tar.NewReader(meter{b.r, func(n int) error { read += n; return nil }})
	for {
		before := read
		h, err := t.Next()
		switch {
		case errors.Is(err, io.EOF) && read-before < 512:
			// archive/tar does not miss the closing blocks of zeros.
			return ErrCutOff
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case h.FileInfo().Mode().IsRegular() && h.Typeflag != tar.TypeLink && h.Typeflag != tar.TypeXGlobalHeader:
			if err := p.readMember(b, h.Name, t); err != nil {
				return err
			}
		}
	}
}

func (p *pass) readMember(archive blob, name string, r io.Reader) error {
	m := archive.member(name, meter{r, p.expand})
	var why Reason
	for part := range strings.SplitSeq(m.name, "/") {
		if why = reasonByName(part); why != "" {
			p.report.passOver(m.path, why)
			break
		}
	}
	if why == "" {
		if err := p.readBlob(m); err != nil {
			return err
		}
	}
	_, err := io.Copy(io.Discard, m.r)
	return locate(m.path, 0, err)
}

func (b blob) member(name string, r io.Reader) blob {
	if !utf8.ValidString(name) {
		name = (&url.URL{Path: name}).EscapedPath()
	}
	name = strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "./")
	return blob{path: b.path + "/" + printable(name), name: name, layers: b.layers + 1, r: r}
}
