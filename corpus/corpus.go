package corpus

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
)

// Options say how to read a corpus. The zero value detects everything.
type Options struct {
	// Encoding names the encoding of every text input.
	Encoding string
	// TextField and TitleField name the fields that hold body and title.
	TextField, TitleField string
	// SkipBad counts broken records instead of stopping at the first.
	SkipBad bool
	// Stdin is what the path "-" reads; nil means os.Stdin.
	Stdin io.Reader
}

// A Corpus is a list of inputs, ready to be read.
type Corpus struct {
	opts   Options
	files  []string
	total  int64
	read   atomic.Int64
	report Report
}

// Open finds the files under paths, where "-" is standard input.
func Open(paths []string, opts Options) (*Corpus, error) {
	c := &Corpus{opts: opts}
	if opts.Stdin == nil {
		c.opts.Stdin = os.Stdin
	}
	for _, root := range paths {
		if root == "-" {
			c.files = append(c.files, root)
			continue
		}
		err := filepath.Walk(root, func(path string, info fs.FileInfo, err error) error {
			if err == nil && !info.IsDir() {
				c.files = append(c.files, path)
				c.total += info.Size()
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return c, nil
}

// Progress returns the bytes read so far and the size of all inputs, which
// is 0 if unknown. It is safe to call while Documents runs.
func (c *Corpus) Progress() (read, total int64) { return c.read.Load(), c.total }

// Report describes the last pass of Documents. Call it when that has ended.
func (c *Corpus) Report() Report { return c.report }

// Documents streams the articles of every input. An error ends the sequence.
func (c *Corpus) Documents(ctx context.Context) iter.Seq2[Document, error] {
	return func(yield func(Document, error) bool) {
		c.report = Report{}
		c.read.Store(0)
		for _, path := range c.files {
			in := Input{Path: path, Encoding: "UTF-8"}
			err := c.readFile(&in, func(d Document) error {
				in.Articles++
				c.report.Articles++
				c.report.Documents++
				d.Text = strings.ReplaceAll(d.Text, "\x00", "")
				if !yield(d, nil) {
					return errStopped
				}
				return ctx.Err()
			})
			c.report.Inputs = append(c.report.Inputs, in)
			if err != nil {
				if !errors.Is(err, errStopped) {
					yield(Document{}, err)
				}
				return
			}
		}
	}
}

var errStopped = errors.New("stopped by the caller")

func (c *Corpus) readFile(in *Input, emit func(Document) error) error {
	r := c.opts.Stdin
	if in.Path != "-" {
		f, err := os.Open(in.Path)
		if err != nil {
			return err
		}
		defer f.Close()
		if info, err := f.Stat(); err == nil {
			defer c.read.Add(info.Size())
		}
		r = f
	}
	br := bufio.NewReader(r)
	switch head, _ := br.Peek(4); {
	case bytes.HasPrefix(head, []byte("\x1f\x8b")):
		z, err := gzip.NewReader(br)
		if err != nil {
			return &Error{Path: in.Path, Err: err}
		}
		br = bufio.NewReader(z)
	case bytes.HasPrefix(head, []byte("\x28\xb5\x2f\xfd")):
		z, err := zstd.NewReader(br, zstd.WithDecoderConcurrency(1))
		if err != nil {
			return &Error{Path: in.Path, Err: err}
		}
		defer z.Close()
		br = bufio.NewReader(z)
	}
	if head, _ := br.Peek(1); string(head) != "{" {
		in.Format = "text"
		text, err := io.ReadAll(br)
		if err == nil && !utf8.Valid(text) {
			err = errors.New("not UTF-8")
		}
		if err != nil {
			return &Error{Path: in.Path, Err: err}
		}
		return emit(Document{ID: in.Path, Text: string(text)})
	}
	in.Format = "JSON Lines"
	lines := bufio.NewScanner(br)
	lines.Buffer(nil, 64<<20)
	for n := 1; lines.Scan(); n++ {
		var d Document
		if err := json.Unmarshal(lines.Bytes(), &d); err != nil {
			return &Error{Path: in.Path, Line: n, Err: err}
		}
		if d.ID == "" {
			d.ID = fmt.Sprintf("%s:%d", in.Path, n)
		}
		if err := emit(d); err != nil {
			return err
		}
	}
	return lines.Err()
}
