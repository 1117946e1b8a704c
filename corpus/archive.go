package corpus

import (
	"archive/tar"
	"errors"
	"io"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/klauspost/compress/zip"
)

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
	return p.readMember(archive, f.Name, f.FileInfo().Size(), r)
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
			if err := p.readMember(b, h.Name, h.Size, t); err != nil {
				return err
			}
		}
	}
}

func (p *pass) readMember(archive blob, name string, size int64, r io.Reader) error {
	m := archive.member(name, meter{r, p.expand})
	m.size = min(max(0, size), sampleBytes)
	var why Reason
	for part := range strings.SplitSeq(m.name, "/") {
		if why = reasonByName(part); why != "" {
			p.report.passOver(m.path, why)
			break
		}
	}
	var err error
	if why == "" {
		err = p.readBlob(m)
	}
	if err == nil || p.opts.SkipBad && !errors.Is(err, errStopped) {
		// The checksum comes last. A fault here is the archive's.
		if _, err := io.Copy(io.Discard, m.r); err != nil {
			return locate(m.path, 0, err)
		}
	}
	return p.skipFile(err)
}

func (b blob) member(name string, r io.Reader) blob {
	if !utf8.ValidString(name) {
		name = (&url.URL{Path: name}).EscapedPath()
	}
	name = strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "./")
	return blob{path: b.path + "/" + printable(name), id: b.id + "/" + name, name: name, layers: b.layers + 1, r: r}
}
