package main

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/suoxie/suoxie/export"
	"github.com/suoxie/suoxie/internal/realpath"
)

type exportFlags struct {
	format, output, existing string
	verbose                  bool
	export.Options
}

func newExportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export --format NAME",
		Short: "Write the list as search synonyms, a word list or a table",
		Long: `Export writes synonyms for a search engine (solr, which Elasticsearch and OpenSearch
also read from a file; elasticsearch, for its API; meilisearch; typesense), a word list
for a segmenter (jieba, ik), or a table (csv, tsv, json, xlsx).

The output is sorted. Whatever would flood a search, or an engine would ignore or
reject, is left out and counted on standard error.`,
		Example: `  suoxie export --format solr --output synonyms.txt
  suoxie export --format meilisearch --kind name --direction both
  suoxie export --format solr --existing ours.txt --merge --output synonyms.txt
  suoxie export --format xlsx --output abbreviations.xlsx`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	db, filter := addDBFlag(cmd), addFilterFlags(cmd)
	var flags exportFlags
	var names []string
	for _, f := range export.Formats() {
		names = append(names, f.Name)
	}
	addChoiceFlag(cmd, &flags.format, "format", "the format's `NAME`", names...)
	addChoiceFlag(cmd, &flags.Direction, "direction", "which `WAY` synonyms work, by default short-to-full",
		export.ShortToFull, export.FullToShort, export.Both)
	addChoiceFlag(cmd, &flags.Script, "script", "the `SPELLINGS` that fire a rule or enter a word list, by default both scripts",
		export.BothScripts, export.CorpusScript)
	cmd.Flags().StringVarP(&flags.output, "output", "o", "", "replace `FILE` in one step, instead of writing to standard output")
	cmd.Flags().StringVar(&flags.existing, "existing", "", "write only what the synonyms or word list in `FILE` lack, and report conflicts")
	cmd.Flags().BoolVar(&flags.Merge, "merge", false, "write all of the --existing file too, as one file")
	cmd.Flags().BoolVar(&flags.KeepFloods, "keep-floods", false, "keep the terms that mostly mean something else, or are parts of other words")
	cmd.Flags().BoolVar(&flags.verbose, "verbose", false, "name everything that is left out, not only the first few")

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		format, err := flags.check(cmd, db.path)
		if err != nil {
			return err
		}
		if err := flags.readExisting(cmd, format); err != nil {
			return err
		}
		rows, err := db.rows(cmd, *filter)
		if err != nil {
			return err
		}
		var out bytes.Buffer
		report, err := format.Write(&out, rows, flags.Options)
		if err != nil {
			return err
		}
		if err := flags.deliver(cmd, out.Bytes()); err != nil {
			return err
		}
		printExportReport(cmd.ErrOrStderr(), format, len(rows), report, flags.verbose)
		return nil
	}
	return cmd
}

func (f *exportFlags) check(cmd *cobra.Command, db string) (export.Format, error) {
	format, ok := export.FormatNamed(f.format)
	switch {
	case !ok:
		return format, usageErrorf("export needs a --format: %s", cmd.Flag("format").Value.(choice[string]).alternatives())
	case f.Direction != "" && format.Content != export.Rules:
		return format, usageErrorf("--direction is for synonyms, and %s holds %s", format.Name, format.Content)
	case f.Script != "" && format.Content == export.Pairs:
		return format, usageErrorf("--script is for synonyms and word lists, and %s is a table", format.Name)
	case f.Merge && !cmd.Flags().Changed("existing"):
		return format, usageErrorf("--merge needs the --existing file to merge with")
	case f.existing != "" && format.Content == export.Pairs:
		return format, usageErrorf("--existing is for synonyms and word lists, and %s is a table", format.Name)
	case format.Name == "xlsx" && f.toStdout() && isTerminal(cmd.OutOrStdout()):
		return format, withHint(usageErrorf("a workbook cannot be shown on a terminal"), "name a file with --output")
	case format.Name != "xlsx" && strings.EqualFold(filepath.Ext(f.output), ".xlsx"):
		return format, withHint(usageErrorf("a spreadsheet program could not open %s as %s", format.Name, f.output), "use --format xlsx")
	case realpath.Same(f.output, f.existing):
		return format, withHint(usageErrorf("--output %s would overwrite the existing file", f.output),
			"write to another file, which with --merge holds both; a pair that you reject later can then go again")
	}
	return format, checkOutput(cmd.Context(), f.output, db)
}

func (f *exportFlags) toStdout() bool { return f.output == "" || f.output == "-" }

func (f *exportFlags) readExisting(cmd *cobra.Command, format export.Format) error {
	if !cmd.Flags().Changed("existing") {
		return nil
	}
	file, err := os.Open(f.existing)
	if err != nil {
		return err
	}
	defer file.Close()
	if f.Existing, err = format.ReadExisting(file, f.existing); err != nil {
		return err
	}
	for _, warning := range firstOf(f.Existing.Warnings, forAPerson, f.verbose) {
		warnf(cmd, "%s", warning)
	}
	return nil
}

func (f *exportFlags) deliver(cmd *cobra.Command, data []byte) error {
	if !f.toStdout() {
		return replaceFile(f.output, data)
	}
	if isTerminal(cmd.OutOrStdout()) {
		data = printableFields(data)
	}
	_, err := cmd.OutOrStdout().Write(data)
	return err
}

// printableFields is printable for text in which tabs and line ends are separators.
func printableFields(text []byte) []byte {
	return bytes.Map(func(r rune) rune {
		if r == '\t' || r == '\n' {
			return r
		}
		return []rune(printable(string(r)))[0]
	}, text)
}

func printExportReport(w io.Writer, format export.Format, pairs int, report export.Report, verbose bool) {
	if format.Content == export.Pairs {
		fmt.Fprintf(w, "%s written: %d\n", format.Content, report.Written)
	} else {
		fmt.Fprintf(w, "%s written: %d (pairs read: %d)\n", format.Content, report.Written, pairs)
	}
	byReason := map[export.Reason][]string{}
	for _, o := range report.LeftOut {
		byReason[o.Reason] = append(byReason[o.Reason], o.String())
	}
	for _, reason := range slices.Sorted(maps.Keys(byReason)) {
		all, most := byReason[reason], asExamples
		if reason == export.Conflict {
			most = forAPerson
		}
		fmt.Fprintf(w, "left out %d: %s\n", len(all), reason)
		for _, line := range firstOf(all, most, verbose) {
			fmt.Fprintln(w, " ", printable(line))
		}
	}
}

// How many lines of one kind an export prints: of those that only inform, and of those to be settled.
const asExamples, forAPerson = 3, 10

func firstOf(lines []string, most int, verbose bool) []string {
	if verbose || len(lines) <= most {
		return lines
	}
	return append(lines[:most:most], fmt.Sprintf("and %d more, which --verbose names", len(lines)-most))
}
