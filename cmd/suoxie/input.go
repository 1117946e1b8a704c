package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/suoxie/suoxie/corpus"
	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/segment"
)

// inputFlags say how a command reads its corpus.
type inputFlags struct {
	opts    corpus.Options
	dryRun  bool
	checked bool // the user dictionaries
}

func (in *inputFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.Var((*encodingName)(&in.opts.Encoding), "encoding", "read the files that are not UTF-8 in this `ENCODING`, and drop stray bytes: utf-8, utf-16le, utf-16be, gbk, gb18030, big5 or big5-hkscs (default: detected)")
	flags.StringArrayVar(&in.opts.TextFields, "text-field", nil, "the `FIELD` that holds an article's text: a name, a dotted path or a column's number; may be repeated")
	flags.StringVar(&in.opts.TitleField, "title-field", "", "the `FIELD` that holds an article's title")
	flags.BoolVar(&in.opts.SkipBad, "skip-bad", false, "skip and count broken records and unreadable files instead of stopping at the first")
	flags.BoolVar(&in.dryRun, "dry-run", false, "show how each input would be read, and mine nothing")
}

func (in *inputFlags) open(cmd *cobra.Command, paths []string) (*corpus.Corpus, error) {
	if !in.checked {
		in.checked = true
		if err := checkUserDicts(cmd); err != nil {
			return nil, err
		}
	}
	opts := in.opts
	opts.Stdin, opts.Preview = cmd.InOrStdin(), in.dryRun
	return corpus.Open(paths, opts)
}

// checkUserDicts names the lines of the command's --user-dict files that cannot be used.
func checkUserDicts(cmd *cobra.Command) error {
	const most = 5
	flag := cmd.Flags().Lookup("user-dict")
	if flag == nil {
		return nil
	}
	for _, path := range flag.Value.(pflag.SliceValue).GetSlice() {
		if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() && !info.IsDir() {
			continue // A pipe can be read only once.
		}
		text, err := segment.ReadUserDict(path)
		if err != nil {
			return err
		}
		faults := segment.CheckUserDict(text)
		for _, fault := range faults[:min(len(faults), most)] {
			warnf(cmd, "user dictionary %s: left out %v", path, fault)
		}
		if len(faults) > most {
			warnf(cmd, "user dictionary %s: left out %d lines in all", path, len(faults))
		}
	}
	return nil
}

// warnOfInput says what reading the corpus passed over or skipped.
func warnOfInput(cmd *cobra.Command, c *corpus.Corpus) {
	for _, note := range c.Report().Notes() {
		warnf(cmd, "%s", note)
	}
}

// An encodingName is a flag's value that names a supported encoding.
type encodingName string

func (e *encodingName) String() string { return string(*e) }
func (e *encodingName) Type() string   { return "string" }

func (e *encodingName) Set(name string) error {
	*e = encodingName(name)
	return corpus.CheckEncoding(name)
}

// printDryRun reads the whole corpus, so it fails where mining would. It shows
// the inputs that came before a failure too.
func printDryRun(cmd *cobra.Command, c *corpus.Corpus) error {
	var failure error
	for _, err := range c.Documents(cmd.Context()) {
		failure = err
	}
	report := c.Report()
	var out strings.Builder
	for _, in := range report.Inputs {
		out.WriteString(describeInput(in))
	}
	if failure == nil {
		fmt.Fprintln(&out, report)
		for _, note := range report.Notes() {
			fmt.Fprintln(&out, note)
		}
		if report.Articles == 0 {
			failure = miner.ErrNoChinese
		}
	}
	if _, err := fmt.Fprint(cmd.OutOrStdout(), out.String()); err != nil {
		return err
	}
	return failure
}

func describeInput(in corpus.Input) string {
	var b strings.Builder
	fmt.Fprintln(&b, printable(in.Path))
	for _, row := range [][2]string{
		{"format", in.Format},
		{"encoding", in.Encoding},
		{"fields", strings.Join(in.Fields, ", ")},
		{"text", in.TextField},
		{"title", in.TitleField},
		{"articles", fmt.Sprint(in.Articles)},
	} {
		if row[1] != "" {
			fmt.Fprintf(&b, "  %-9s %s\n", row[0], printable(row[1]))
		}
	}
	for _, line := range in.FirstLines {
		fmt.Fprintln(&b, "  >", printable(line))
	}
	return b.String() + "\n"
}
