package corpus

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/suoxie/suoxie/internal/charset"
)

// A blob is the bytes of a file or of an archive's member.
type blob struct {
	path   string // for messages
	id     string // relative to the input that was given, since lists are shared
	size   int64  // 0 if unknown
	name   string // for its extension, less those of the layers taken off
	named  bool
	layers int
	r      io.Reader
	whole  *io.SectionReader // nil unless the bytes lie on disk as they are
}

func (b blob) ext() string { return strings.ToLower(path.Ext(b.name)) }

// bufferSize holds a sample, or all of a small file even if it grows in decoding.
func (b blob) bufferSize() int {
	if b.size == 0 {
		return sampleBytes
	}
	return int(min(b.size+b.size/2+16, sampleBytes))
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
	r := bufio.NewReaderSize(b.r, b.bufferSize())
	b.r = r
	head, err := peek(r, 4096)
	if err != nil {
		return err
	}
	for _, c := range compressions {
		// Text can start with the letters of a signature too.
		if hasMagic(head, c.magics...) && !charset.IsUTF8(head) {
			return p.decompress(b, c)
		}
	}
	switch {
	case hasMagic(head, "PK\x03\x04", "PK\x05\x06"):
		return p.withWhole(b, p.readZip)
	case hasMagic(head, "PAR1\x15"), hasMagic(head, "PAR1") && isBinary(head):
		return p.withWhole(b, p.readParquet)
	case hasMagic(head, "WARC/1.", "WARC/0."):
		return p.readWARC(b)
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
		return p.readEncoded(b, head)
	}
	return nil
}

// peek returns the next n bytes, or all that are left.
func peek(r *bufio.Reader, n int) ([]byte, error) {
	head, err := r.Peek(min(n, r.Size()))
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
	return controls > 2+len(head)/100 && !charset.IsUTF8(head) && !hasMagic(head, "\xff\xfe", "\xfe\xff")
}

func (p *pass) unsupported(b blob) error {
	if !b.named {
		p.report.passOver(b.path, Unsupported)
		return nil
	}
	return &Error{Path: b.path, Err: errors.New("unsupported format"), hint: "save it as text, CSV or xlsx, or pack it as zip or tar"}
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
