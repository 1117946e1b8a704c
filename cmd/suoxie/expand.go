package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"math"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/suoxie/suoxie/expand"
	"github.com/suoxie/suoxie/internal/stream"
)

func newExpandCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "expand [FILE]",
		Short: "Copy text, adding the full form of each abbreviation",
		Long: `Copy UTF-8 text from FILE or standard input, line for line, and write each listed
abbreviation as 北大（北京大学）. All other bytes pass through unchanged.

Where an abbreviation has several senses, a full form in the same line or shortly
before it decides, or else the context model stored in the list. If no sense is
likely, the word is left alone.`,
		Example: `  echo 北大今天开学 | suoxie expand
  suoxie expand --whole --kind name article.txt
  suoxie expand --mode replace --min-score 0.9 lines.txt
  suoxie expand --format json lines.txt`,
		Args: needArgs(0, 1, "at most one file"),
	}
	opts, format := expand.DefaultOptions(), "text"
	db, filter := addDBFlag(cmd), addFilterFlags(cmd)
	addChoiceFlag(cmd, &opts.Mode, "mode", "rewrite in this `MODE`", expand.Annotate, expand.Replace, expand.Shorten)
	addChoiceFlag(cmd, &format, "format", "write the text, or its changes with byte offsets, as `FORMAT`", "text", "json")
	cmd.Flags().Var((*probability)(&opts.MinProbability), "min-probability", "leave a word alone unless one of its senses has probability `P`")
	whole := cmd.Flags().Bool("whole", false, "read the input as one article instead of line by line")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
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

		read, write := expander.Lines, writeExpandedText
		if *whole {
			read = expander.Whole
		}
		if format == "json" {
			write = writeExpandedJSON
		}
		out := bufio.NewWriterSize(cmd.OutOrStdout(), 64<<10)
		pieces := read(flushingReader{cmd.Context(), input, out})
		if err := write(out, warnIfNotUTF8(cmd, name, pieces)); err != nil {
			return err
		}
		return out.Flush()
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

func writeExpandedText(out *bufio.Writer, pieces iter.Seq2[expand.Piece, error]) error {
	for piece, err := range pieces {
		if err != nil {
			return err
		}
		if _, err := out.WriteString(expand.Apply(piece.Text, piece.Matches)); err != nil {
			return err
		}
	}
	return nil
}

// A change is one element of the output of --format json.
type change struct {
	Line         int           `json:"line"`
	Start        int64         `json:"start"`
	End          int64         `json:"end"`
	Abbreviation string        `json:"abbreviation"`
	FullForm     string        `json:"full_form"`
	Replacement  string        `json:"replacement"`
	Probability  float64       `json:"probability"`
	Score        float64       `json:"score"`
	Reason       expand.Reason `json:"reason"`
}

// writeExpandedJSON streams one array with a change on each line.
func writeExpandedJSON(out *bufio.Writer, pieces iter.Seq2[expand.Piece, error]) error {
	round := func(p float64) float64 { return math.Round(p*1000) / 1000 }
	fmt.Fprint(out, "[")
	separator := "\n"
	for piece, err := range pieces {
		if err != nil {
			return err
		}
		line, counted := piece.Line, 0
		for _, m := range piece.Matches {
			line, counted = line+strings.Count(piece.Text[counted:m.Start], "\n"), m.Start
			encoded, err := json.Marshal(change{
				Line: line, Start: piece.Offset + int64(m.Start), End: piece.Offset + int64(m.End),
				Abbreviation: m.Abbreviation, FullForm: m.FullForm, Replacement: m.Replacement,
				Probability: round(m.Probability), Score: round(m.Score), Reason: m.Reason,
			})
			if err != nil {
				return err
			}
			fmt.Fprintf(out, "%s%s", separator, encoded)
			separator = ",\n"
		}
	}
	_, err := fmt.Fprint(out, "\n]\n")
	return err
}
