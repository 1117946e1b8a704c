package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/suoxie/suoxie/internal/stream"
)

// maxLine bounds a line or, with --wrapped, a paragraph.
const maxLine = 16 << 20

// softMemory has the garbage collector work before the heap doubles around a long line.
const softMemory = 68 << 20

func newExpandCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "expand [FILE]",
		Short: "Copy text with its abbreviations written out",
		Long: `Expand copies UTF-8 text from FILE or standard input, line for line, and writes
each abbreviation and symbol out in the form that its sentence needs. A doubtful
one is left alone, and all else is unchanged.

With --format json it prints an object for each line: the line's number, its text
before and after, and each expansion's byte offsets, lemma, tag and probability.`,
		Example: `  suoxie-pl expand ustawa.txt
  echo 'Przyszła z 3 osobami w 2023 r.' | suoxie-pl expand --numbers
  echo 'Skręć w ul. Lipową.' | suoxie-pl expand --format json`,
		Args: cobra.MaximumNArgs(1),
	}
	flags := addExpanderFlags(cmd)
	cmd.Flags().BoolVar(&flags.opts.Wrapped, "wrapped", false, "sentences run on across line breaks, up to a blank line")
	cmd.Flags().BoolVar(&flags.opts.Numbers, "numbers", false, "write numbers, dates and times out too")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if os.Getenv("GOMEMLIMIT") == "" {
			debug.SetMemoryLimit(softMemory)
		}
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
		if err := errors.Join(copyPassages(flushingReader{in, p.out}, flags.opts.Wrapped, p.print), p.out.Flush()); err != nil {
			return failed(fmt.Errorf("%s: %w", name, err))
		}
		return nil
	}
	return cmd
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

// copyPassages hands each line or wrapped paragraph to emit, and holds one at a time.
func copyPassages(in io.Reader, wrapped bool, emit func(passage string) error) error {
	lines := bufio.NewReaderSize(in, 64<<10)
	var passage strings.Builder
	for n, start := 1, 0; ; {
		piece, err := lines.ReadSlice('\n')
		if passage.Len()+len(piece) > maxLine {
			if start > 0 {
				return fmt.Errorf("line %d: the paragraph is longer than %d MB", n, maxLine>>20)
			}
			return fmt.Errorf("line %d: longer than %d MB", n, maxLine>>20)
		}
		if passage.Write(piece); errors.Is(err, bufio.ErrBufferFull) {
			continue
		}
		text := passage.String()
		line := text[start:]
		switch {
		case err != nil && !errors.Is(err, io.EOF):
			return errors.Join(emit(text[:start]), err)
		case !utf8.ValidString(line) || strings.IndexByte(line, 0) >= 0:
			return errors.Join(emit(text[:start]),
				fmt.Errorf("line %d: invalid UTF-8\nhint: convert the text first, as with `iconv -f WINDOWS-1250 -t UTF-8`", n))
		case err != nil:
			return emit(text)
		case !wrapped || strings.TrimSpace(line) == "":
			if err := emit(text); err != nil {
				return err
			}
			passage.Reset()
		}
		n, start = n+1, passage.Len()
	}
}
