package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/suoxie/suoxie/internal/stream"
	"github.com/suoxie/suoxie/polish"
)

// maxLine bounds a line or, with --wrapped, a paragraph.
const maxLine = 16 << 20

func newExpandCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "expand [FILE]",
		Short: "Copy text with its abbreviations written out",
		Long: `Expand copies UTF-8 text from FILE or standard input, line for line, and writes
each abbreviation out in the form that its sentence needs. All else is unchanged.

With --format json it prints an object for each line: the line's number, its text
before and after, and each expansion's byte offsets, lemma, tag and probability.`,
		Example: `  suoxie-pl expand ustawa.txt
  echo 'Skręć w ul. Lipową.' | suoxie-pl expand --format json`,
		Args: cobra.MaximumNArgs(1),
	}
	flags := addExpanderFlags(cmd)
	cmd.Flags().BoolVar(&flags.opts.Wrapped, "wrapped", false, "sentences run on across line breaks, up to a blank line")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		expander, err := flags.expander()
		if err != nil {
			return err
		}
		name, in, err := stream.Open(args, cmd.InOrStdin(), cmd.OutOrStdout())
		if err != nil {
			return failed(err)
		}
		defer in.Close()
		p := printer{expander: expander, format: flags.format, out: bufio.NewWriter(cmd.OutOrStdout())}
		if err := errors.Join(p.copy(in, flags.opts.Wrapped), p.out.Flush()); err != nil {
			return failed(fmt.Errorf("%s: %w", name, err))
		}
		return nil
	}
	return cmd
}

type printer struct {
	expander *polish.Expander
	format   format
	out      *bufio.Writer
	lines    int // printed so far
}

// Each read first flushes the output, so that a program at the other end of a
// pipe gets its answer before it sends the next line.
type flushingReader struct {
	io.Reader
	out *bufio.Writer
}

func (r flushingReader) Read(b []byte) (int, error) {
	if err := r.out.Flush(); err != nil {
		return 0, err
	}
	return r.Reader.Read(b)
}

func (p *printer) copy(in io.Reader, wrapped bool) error {
	lines := bufio.NewScanner(flushingReader{in, p.out})
	lines.Buffer(make([]byte, 64<<10), maxLine)
	lines.Split(linesWithEnds)
	var passage strings.Builder
	n := 1
	for ; lines.Scan(); n++ {
		line := lines.Bytes()
		if !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0 {
			return errors.Join(p.print(passage.String()),
				fmt.Errorf("line %d: invalid UTF-8\nhint: convert the text first, as with `iconv -f WINDOWS-1250 -t UTF-8`", n))
		}
		if passage.Write(line); passage.Len() > maxLine {
			return fmt.Errorf("line %d: the paragraph is longer than %d MB", n, maxLine>>20)
		}
		if !wrapped || len(bytes.TrimSpace(line)) == 0 {
			if err := p.print(passage.String()); err != nil {
				return err
			}
			passage.Reset()
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("line %d: longer than %d MB", n, maxLine>>20)
	}
	return errors.Join(p.print(passage.String()), lines.Err())
}

// linesWithEnds is bufio.ScanLines without the loss of "\r" and "\n".
func linesWithEnds(data []byte, atEOF bool) (advance int, line []byte, err error) {
	if advance, _, err = bufio.ScanLines(data, atEOF); advance > 0 {
		line = data[:advance]
	}
	return advance, line, err
}

// A lineRecord is the JSON form of a line. Its offsets count bytes of Text.
type lineRecord struct {
	Line       int                `json:"line"`
	Text       string             `json:"text"`
	Expanded   string             `json:"expanded"`
	Expansions []polish.Expansion `json:"expansions"`
}

func (p *printer) print(passage string) error {
	found := p.expander.Find(passage)
	if p.format == formatText {
		_, err := p.out.WriteString(polish.Apply(passage, found))
		return err
	}
	encoder := json.NewEncoder(p.out)
	encoder.SetEscapeHTML(false)
	start := 0
	for line := range strings.Lines(passage) {
		p.lines++
		r := lineRecord{Line: p.lines, Text: strings.TrimRight(line, "\r\n"), Expansions: []polish.Expansion{}}
		for ; len(found) > 0 && found[0].Start < start+len(line); found = found[1:] {
			x := found[0]
			x.Start, x.End = x.Start-start, x.End-start
			r.Expansions = append(r.Expansions, x)
		}
		r.Expanded = polish.Apply(r.Text, r.Expansions)
		if err := encoder.Encode(r); err != nil {
			return err
		}
		start += len(line)
	}
	return nil
}
