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
	Dir   string
	Files []PartFile
	// Options has no Stdin.
	Options Options
}

// A PartReport accounts for one [Part].
type PartReport struct {
	Report
	// Found holds the named fields that an input had.
	Found []string
}

// Split deals the files into at most n parts of about the same size. A file is never divided.
func (c *Corpus) Split(n int) ([]Part, error) {
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	empty := Part{Dir: dir, Options: c.opts}
	empty.Options.Stdin = nil
	parts := slices.Repeat([]Part{empty}, min(max(1, n), len(c.files)))
	sizes := make([]int64, len(parts))
	for _, f := range slices.SortedStableFunc(slices.Values(c.files), func(a, b PartFile) int { return cmp.Compare(b.Size, a.Size) }) {
		if f.Stream {
			return nil, &Error{Path: f.Path, Err: errors.New("another process cannot read a stream"), hint: "save it as a file"}
		}
		i := slices.Index(sizes, slices.Min(sizes))
		sizes[i] += f.Size + 1
		parts[i].Files = append(parts[i].Files, f)
	}
	return parts, nil
}

// Documents streams the part's articles as [Corpus.Documents] does, and fills in the report.
// It fails if a file is missing, or has not the size that it had when the corpus was opened.
func (part Part) Documents(ctx context.Context, report *PartReport) iter.Seq2[Document, error] {
	c := &Corpus{opts: part.Options}
	return c.documents(ctx, func(p *pass) error {
		p.dir = part.Dir
		for _, f := range part.Files {
			if err := f.check(p.resolve(f.Path)); err != nil {
				return err
			}
		}
		err := p.readAll(part.Files)
		*report = PartReport{c.report, p.names.found()}
		return err
	})
}

func (f PartFile) check(path string) error {
	if f.Size == 0 { // It is passed over, empty or unreadable.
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
		p.names.note(r.Found)
	}
	return p.checkNamedFields()
}
