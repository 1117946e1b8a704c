package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/suoxie/suoxie/expand"
	"github.com/suoxie/suoxie/internal/stream"
)

func newExpandCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "expand [FILE]",
		Short: "Write out the abbreviations in text, JSON records or queries",
		Long: `Copy UTF-8 text from FILE or standard input, line for line, and write each listed
abbreviation as 北大（北京大学）. All other bytes pass through unchanged. In JSON Lines
only the title and text change.

Where an abbreviation has several senses, a full form in the same line decides, or
else the context model stored in the list. If no sense is likely, the word is left alone.

With --mode query each line is a search query, and comes out in Lucene's syntax with
its alternatives: (北大 OR 北京大学) 招生.`,
		Example: `  echo 北大今天开学 | suoxie expand
  suoxie expand --whole --kind name article.txt
  suoxie expand --mode replace --text-field body documents.jsonl
  suoxie expand --mode query --format jsonl queries.txt`,
		Args: needArgs(0, 1, "at most one file"),
	}
	opts, format := expand.DefaultOptions(), "text"
	db, filter := addDBFlag(cmd), addFilterFlags(cmd)
	addChoiceFlag(cmd, &opts.Mode, "mode", "rewrite in this `MODE`", expand.Modes...)
	addChoiceFlag(cmd, &format, "format", "write the text, one array of its changes, or an object for each line, as `FORMAT`", "text", "json", "jsonl")
	cmd.Flags().BoolVar(&opts.All, "all", false, "also write out what any reader knows, such as 昨晚 and 中国")
	cmd.Flags().StringArrayVar(&opts.TextFields, "text-field", nil, "rewrite this `FIELD` of JSON records, a name or a dotted path, instead of the title and text; may be repeated")
	cmd.Flags().Var((*probability)(&opts.MinProbability), "min-probability", "leave a word alone unless one of its senses has probability `P`")
	whole := cmd.Flags().Bool("whole", false, "read the input as one article instead of line by line")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if opts.Mode == expand.Query && (*whole || len(opts.TextFields) > 0) {
			return usageErrorf("--mode query reads a query from each line, so it takes neither --whole nor --text-field")
		}
		name, input, err := stream.Open(args, cmd.InOrStdin(), cmd.OutOrStdout())
		if errors.Is(err, fs.ErrNotExist) {
			return withHint(err, "name a file, or pipe the text in: echo TEXT | suoxie expand")
		} else if err != nil {
			return err
		}
		defer input.Close()
		opts.Filter = *filter
		expander, err := loadExpander(cmd, db, opts)
		if err != nil {
			return err
		}
		defer expander.Close()

		read := expander.Lines
		if *whole {
			read = expander.Whole
		}
		write := map[string]func(io.Writer, iter.Seq2[expand.Piece, error]) error{
			"text": expand.WriteText, "json": expand.WriteJSON, "jsonl": expand.WriteJSONLines,
		}[format]
		out := bufio.NewWriterSize(cmd.OutOrStdout(), 64<<10)
		err = write(out, warnIfNotUTF8(cmd, name, read(flushingReader{cmd.Context(), input, out})))
		if _, ok := errors.AsType[*expand.InputError](err); ok {
			err = fmt.Errorf("%s: %w", name, err)
		}
		return cmp.Or(out.Flush(), err)
	}
	return cmd
}

func loadExpander(cmd *cobra.Command, db *dbFlag, opts expand.Options) (*expand.Expander, error) {
	list, err := db.open(cmd)
	if err != nil {
		return nil, err
	}
	defer list.Close()
	expander, err := expand.New(cmd.Context(), list, opts)
	if err == nil && expander.Pairs() == 0 {
		warnf(cmd, "%s has no pair to apply, so the text stays as it is", db.path)
	}
	return expander, err
}

// A flushingReader sends the output so far before it waits for input, so that
// a line typed or piped in is answered at once. Ctrl-C ends the wait.
type flushingReader struct {
	ctx context.Context
	in  io.Reader
	out *bufio.Writer
}

func (r flushingReader) Read(p []byte) (int, error) {
	if err := r.out.Flush(); err != nil {
		return 0, err
	}
	type result struct {
		n   int
		err error
	}
	// The read may outlive this call, so it has a buffer of its own.
	buf, done := make([]byte, min(len(p), 64<<10)), make(chan result, 1)
	go func() {
		n, err := r.in.Read(buf)
		done <- result{n, err}
	}()
	select {
	case <-r.ctx.Done():
		return 0, r.ctx.Err()
	case got := <-done:
		return copy(p, buf[:got.n]), got.err
	}
}

// warnIfNotUTF8 says once why text in another encoding comes out unchanged.
func warnIfNotUTF8(cmd *cobra.Command, name string, pieces iter.Seq2[expand.Piece, error]) iter.Seq2[expand.Piece, error] {
	return func(yield func(expand.Piece, error) bool) {
		warned := false
		for piece, err := range pieces {
			if !warned && !utf8.ValidString(piece.Text) {
				warned = true
				warnf(cmd, "%s:%d: bytes that are not UTF-8 are copied unchanged; convert such text first, as with iconv -f GB18030 -t UTF-8", name, piece.Line)
			}
			if !yield(piece, err) {
				return
			}
		}
	}
}
