package corpus

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"os"
	"slices"
)

// A Part is some of a corpus's files, for another process to read. It can be sent by encoding/gob.
type Part struct {
	// Dir is the folder in which relative paths start.
	Dir                             string
	Files                           []PartFile
	Encoding, TextField, TitleField string
	SkipBad                         bool
}

// A PartFile is a file as [Open] found it.
type PartFile struct {
	Path   string
	Size   int64
	Named  bool
	Reason Reason
}

// A PartReport accounts for one [Part].
type PartReport struct {
	Report
	// Found holds the flags of the named fields that an input had.
	Found []string
}

// Split deals the files into at most n parts of about the same size. A file is never divided.
func (c *Corpus) Split(n int) ([]Part, error) {
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	empty := Part{Dir: dir, Encoding: c.opts.Encoding, TextField: c.opts.TextField, TitleField: c.opts.TitleField, SkipBad: c.opts.SkipBad}
	parts := slices.Repeat([]Part{empty}, min(max(1, n), len(c.files)))
	sizes := make([]int64, len(parts))
	for _, f := range slices.SortedStableFunc(slices.Values(c.files), func(a, b file) int { return cmp.Compare(b.size, a.size) }) {
		if f.stream {
			return nil, &Error{Path: f.path, Err: errors.New("another process cannot read a stream"), hint: "save it as a file"}
		}
		i := slices.Index(sizes, slices.Min(sizes))
		sizes[i] += f.size + 1
		parts[i].Files = append(parts[i].Files, PartFile{Path: f.path, Size: f.size, Named: f.named, Reason: f.reason})
	}
	return parts, nil
}

// Documents streams the part's articles as [Corpus.Documents] does, and fills in the report.
// It fails if a file is missing, or has not the size that it had when the corpus was opened.
func (part Part) Documents(ctx context.Context, report *PartReport) iter.Seq2[Document, error] {
	c := &Corpus{opts: Options{Encoding: part.Encoding, TextField: part.TextField, TitleField: part.TitleField, SkipBad: part.SkipBad}}
	return c.documents(ctx, func(p *pass) error {
		p.dir = part.Dir
		var files []file
		for _, f := range part.Files {
			files = append(files, file{path: f.Path, size: f.Size, named: f.Named, reason: f.Reason})
			if err := f.check(p.resolve(f.Path)); err != nil {
				return err
			}
		}
		err := p.readAll(files)
		*report = PartReport{Report: c.report}
		for _, name := range p.names.given {
			if name.found {
				report.Found = append(report.Found, name.flag)
			}
		}
		return err
	})
}

func (f PartFile) check(path string) error {
	if f.Reason != "" {
		return nil
	}
	info, err := os.Stat(path)
	switch {
	case err != nil:
		err = errors.Unwrap(err)
	case info.Size() != f.Size:
		err = fmt.Errorf("the file had %d bytes and now has %d", f.Size, info.Size())
	default:
		return nil
	}
	return &Error{Path: path, Err: err, hint: "every machine must see the same files at the same paths, unchanged"}
}

// Join makes the reports of all parts the corpus's own. It fails if no part had a named field.
func (c *Corpus) Join(reports []PartReport) error {
	c.report = Report{}
	p := &pass{names: newNaming(c.opts), report: &c.report}
	for _, r := range reports {
		c.report.add(r.Report)
		for _, name := range p.names.given {
			name.found = name.found || slices.Contains(r.Found, name.flag)
		}
	}
	return p.checkNamedFields()
}
