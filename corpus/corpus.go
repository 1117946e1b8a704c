package corpus

import (
	"context"
	"io"
	"iter"
	"os"
	"slices"
	"sync/atomic"
)

// Options say how to read a corpus. The zero value detects everything.
type Options struct {
	// Encoding names the encoding of the files that are not UTF-8 and have no
	// byte-order mark. Stray bytes are then dropped and counted, not an error.
	Encoding string
	// TextField and TitleField name the fields that hold body and title: a
	// name, a dotted path, or the number of a column. An input that lacks the
	// field is read by the usual names; it is an error if every input does.
	TextField, TitleField string
	// TextFields name more fields of the text. They are joined in the record's order.
	TextFields []string
	// SkipBad counts broken records, and unreadable files among several, instead of stopping at the first.
	SkipBad bool
	// Preview keeps each input's first lines in the report.
	Preview bool
	// Stdin is what the path "-" reads; nil means os.Stdin.
	Stdin io.Reader
}

func (o Options) textFields() []string {
	return slices.DeleteFunc(append([]string{o.TextField}, o.TextFields...), func(name string) bool { return name == "" })
}

// A Corpus is a list of inputs, ready to be read.
type Corpus struct {
	opts   Options
	files  []PartFile
	total  int64
	read   atomic.Int64
	report Report
}

// Open finds the files under paths, where "-" is standard input. It reads
// none of them, but fails if a path is missing.
func Open(paths []string, opts Options) (*Corpus, error) {
	if err := CheckEncoding(opts.Encoding); err != nil {
		return nil, err
	}
	if opts.Stdin == nil {
		opts.Stdin = os.Stdin
	}
	files, err := findFiles(paths, opts.SkipBad)
	if err != nil {
		return nil, err
	}
	c := &Corpus{opts: opts, files: files}
	for _, f := range files {
		if f.Stream {
			c.total = 0
			break
		}
		c.total += f.Size
	}
	return c, nil
}

// Documents streams the articles of every input, in the order of the paths
// and, within a folder, of the names. Each has Chinese text, in valid UTF-8
// with no markup or control characters and a paragraph on each line. An
// article longer than [MaxDocumentBytes] comes as several windows.
//
// It reads ahead on other goroutines. An error ends the sequence.
// Files can be read again, one pass at a time.
func (c *Corpus) Documents(ctx context.Context) iter.Seq2[Document, error] {
	return c.documents(ctx, func(p *pass) error {
		if err := p.readAll(c.files); err != nil {
			return err
		}
		return p.checkNamedFields()
	})
}

func (c *Corpus) documents(ctx context.Context, read func(*pass) error) iter.Seq2[Document, error] {
	return func(yield func(Document, error) bool) {
		c.report = Report{}
		c.read.Store(0)
		stopped := false
		p := &pass{
			ctx: ctx, opts: c.opts, names: newNaming(c.opts),
			report: &c.report, progress: &c.read,
			yield: func(d Document) bool { stopped = !yield(d, nil); return !stopped },
		}
		switch err := read(p); {
		case err == nil, stopped:
		case ctx.Err() != nil:
			yield(Document{}, ctx.Err())
		default:
			yield(Document{}, err)
		}
	}
}

// Files returns the paths of the files that Documents opens.
func (c *Corpus) Files() []string {
	var paths []string
	for _, f := range c.files {
		if f.Reason == "" && f.Path != "-" {
			paths = append(paths, f.Path)
		}
	}
	return paths
}

// Progress returns the bytes read so far and the size of all inputs, which
// is 0 if unknown. It is safe to call while Documents runs.
func (c *Corpus) Progress() (read, total int64) { return c.read.Load(), c.total }

// Report describes the last pass of Documents. Call it when that has ended.
func (c *Corpus) Report() Report { return c.report }
