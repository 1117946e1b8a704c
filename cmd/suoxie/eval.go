package main

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/suoxie/suoxie/corpus"
	"github.com/suoxie/suoxie/export"
	"github.com/suoxie/suoxie/internal/score"
	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/store"
)

type evalFlags struct {
	dbs, published []string
	plot, mentions string
	misses         bool
	filter         store.Filter
	judging        judgingFlags
	input          inputFlags
	format         *outputFormat
}

func newEvalCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "eval [CORPUS...]",
		Short: "Score a list by judged labels, marked sentences and published lists",
		Long: `Eval scores a list. With --labels it prints

  precision  the share of rows labelled name or term, with a 95% interval
  yield      the number of distinct abbreviations with such a row
  name ...   the same among the rows marked name
  common ... the same for the 500 abbreviations in the most articles
  latin ...  the same for abbreviations such as IMF, which count nowhere else
  kind       the share of right rows whose kind is their label
  score ...  precision in each band of scores, beside the band's mean score

A row without a label counts as wrong in the value and at the low end, and as
right at the high end. To close that gap, print such rows with --unjudged, fill in
their labels and give the file as one more --labels. With the same --sample on
both runs, only a random sample needs judging; yield still counts every row.

With --mentions it prints coverage: the share of the abbreviations in marked
sentences that the list resolves, by kind and shape, and where the others were
lost. Each line of the file is like
  {"mentions": [{"abbreviation": "北大", "full_forms": ["北京大学"], "kind": "name"}]}
A mention may also have a "shape", and "reachable": false if the corpus lacks its
full form. Each sense counts at most five times. With --labels, a longer or shorter
wording counts too if it is labelled right.

With --published and the corpus that was mined, it prints recall: the share of
published pairs that the list holds, among those whose two forms occur in the corpus.`,
		Example: `  suoxie eval --labels labels/pairs.tsv
  suoxie eval --labels labels/pairs.tsv --sample 200 --unjudged > new.tsv
  suoxie eval --labels labels/pairs.tsv --labels new.tsv --sample 200
  suoxie eval --mentions marked.jsonl --labels labels/pairs.tsv --misses
  suoxie eval --published dictionary.tsv news/
  suoxie eval --labels labels/pairs.tsv --db a.db --db b.db --plot quality.svg`,
	}
	f := &evalFlags{format: addFormatFlag(cmd)}
	cmd.Flags().StringArrayVar(&f.dbs, "db", []string{"abbreviations.db"}, "the list, a SQLite `FILE`; repeat it to compare lists")
	cmd.Flags().Var((*probability)(&f.filter.MinScore), "min-score", "only pairs that score at least `P`, from 0 to 1")
	addChoiceFlag(cmd, &f.filter.Source, "source", "only pairs from this `SOURCE`", miner.Inferred, miner.Defined, miner.Known, miner.Manual)
	cmd.Flags().StringArrayVar(&f.published, "published", nil, "measure recall of the pairs in this `FILE`, with the columns abbreviation and full_form; may be repeated")
	cmd.Flags().StringVar(&f.plot, "plot", "", "draw precision against yield, and calibration, into this .svg or .png `FILE`")
	cmd.Flags().StringVar(&f.mentions, "mentions", "", "measure coverage of the abbreviations marked in this JSON Lines `FILE`")
	cmd.Flags().BoolVar(&f.misses, "misses", false, "print each mention that the list misses instead, and where it was lost")
	f.judging.register(cmd)
	f.input.register(cmd)
	cmd.RunE = f.run
	return cmd
}

func (f *evalFlags) plotFormat() string {
	return strings.TrimPrefix(strings.ToLower(filepath.Ext(f.plot)), ".")
}

func (f *evalFlags) check(paths []string) error {
	labelled, published := len(f.judging.labels) > 0, len(f.published) > 0
	switch {
	case !labelled && !published && !f.judging.unjudged && f.mentions == "":
		return usageErrorf("eval needs --labels, --mentions, --published or --unjudged")
	case f.misses && (f.mentions == "" || f.judging.unjudged):
		return usageErrorf("--misses needs --mentions, and excludes --unjudged")
	case published != (len(paths) > 0):
		return usageErrorf("--published and the paths of the corpus go together; name the list with --db")
	case published && f.judging.unjudged:
		return usageErrorf("--unjudged prints no recall: leave out --published")
	case f.input.dryRun && !published:
		return usageErrorf("--dry-run needs a corpus to read")
	case f.plot != "" && !labelled:
		return usageErrorf("--plot needs --labels")
	case f.plot != "" && f.plotFormat() != "svg" && f.plotFormat() != "png":
		return usageErrorf("--plot takes a file whose name ends in .svg or .png")
	}
	return nil
}

// A scoredList is one --db and its score.
type scoredList struct {
	path     string
	rows     []score.Row
	report   score.Report
	coverage score.Coverage
	losses   []loss
}

func (f *evalFlags) run(cmd *cobra.Command, paths []string) error {
	if err := f.check(paths); err != nil {
		return err
	}
	c, err := f.input.open(cmd, paths)
	if err != nil {
		return err
	}
	if f.input.dryRun {
		return printDryRun(cmd, c)
	}
	labels, err := score.ReadLabels(f.judging.labels...)
	if err != nil {
		return err
	}
	var mentions []score.Mention
	if f.mentions != "" {
		if mentions, err = score.ReadMentions(f.mentions); err != nil {
			return err
		}
	}
	lists := make([]scoredList, len(f.dbs))
	for i, path := range f.dbs {
		rows, err := (&dbFlag{path}).rows(cmd, f.filter)
		if err != nil {
			return err
		}
		list := scoredList{path: path}
		for _, r := range rows {
			list.rows = append(list.rows, score.Row{Pair: score.Pair{Short: r.Short.Key, Full: r.Full.Key}, Score: r.Score, Kind: score.Label(r.Kind), Docs: r.Short.Docs})
		}
		list.report = score.List(list.rows, labels, f.judging.sample)
		if err := list.cover(cmd.Context(), mentions, labels); err != nil {
			return err
		}
		lists[i] = list
	}
	if f.plot != "" {
		if err := checkOutput(cmd.Context(), f.plot, slices.Concat(f.dbs, f.judging.labels, f.published, paths, []string{f.mentions})...); err != nil {
			return err
		}
		if err := f.writePlot(lists, labels); err != nil {
			return err
		}
	}
	if f.judging.unjudged {
		return f.printUnjudged(cmd, lists)
	}
	if f.misses {
		return printTable(cmd.OutOrStdout(), *f.format, missesTable(lists))
	}
	return f.printScores(cmd, lists, c)
}

func (f *evalFlags) writePlot(lists []scoredList, labels score.Labels) error {
	var series []score.Series
	for _, list := range lists {
		series = append(series, score.Series{Name: stem(list.path), Curve: f.judging.sample.Curve(list.rows, labels), Bands: list.report.Bands})
	}
	var picture bytes.Buffer
	if err := score.Plot(&picture, f.plotFormat(), series); err != nil {
		return err
	}
	return replaceFile(f.plot, picture.Bytes())
}

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

func (f *evalFlags) printUnjudged(cmd *cobra.Command, lists []scoredList) error {
	sheet := judgingSheet{}
	for _, scored := range lists {
		if err := addUnjudged(cmd, sheet, scored); err != nil {
			return err
		}
	}
	return sheet.print(cmd, *f.format, f.judging.sample.Seed)
}

func addUnjudged(cmd *cobra.Command, sheet judgingSheet, scored scoredList) error {
	list, err := store.Open(cmd.Context(), scored.path)
	if err != nil {
		return err
	}
	defer list.Close()
	for _, row := range scored.report.Unjudged {
		details, err := list.Details(cmd.Context(), row.Short, row.Full)
		if err != nil {
			return err
		}
		sheet[row.Pair] = append(sheet[row.Pair], details.ShortExamples...)
	}
	return nil
}

func (f *evalFlags) printScores(cmd *cobra.Command, lists []scoredList, c *corpus.Corpus) error {
	published, occurring, err := f.readPublished(cmd, c)
	if err != nil {
		return err
	}
	table := export.Table{Columns: []string{"list", "measure", "value", "low", "high", "right", "unjudged", "total"}}
	for _, list := range lists {
		add := func(measure string, cells ...export.Cell) {
			row := make([]export.Cell, len(table.Columns))
			copy(row, append([]export.Cell{export.Text(list.path), export.Text(measure)}, cells...))
			table.Rows = append(table.Rows, row)
		}
		if len(f.judging.labels) > 0 {
			addReport(add, list.report)
			if n := len(list.report.Unjudged); n > 0 {
				warnf(cmd, "%s: %d of the scored rows have no label; --unjudged prints them", list.path, n)
			}
		}
		if f.mentions != "" {
			list.addCoverage(add)
		}
		for i, pairs := range published {
			add("recall "+stem(f.published[i]), shareCells(score.Recall(list.rows, pairs, occurring))...)
		}
	}
	return printTable(cmd.OutOrStdout(), *f.format, table)
}

func addReport(add func(measure string, cells ...export.Cell), report score.Report) {
	addPart := func(prefix string, p score.Part) {
		add(prefix+"rows", export.Int(p.Rows))
		add(prefix+"precision", shareCells(p.Precision)...)
		add(prefix+"yield", export.Int(p.Yield), export.Int(p.Yield), export.Int(p.MaxYield))
	}
	addPart("", report.All)
	addPart("name ", report.Names)
	addPart("common ", report.Common)
	addPart("latin ", report.Latin)
	add("kind", shareCells(report.Kind)...)
	for _, b := range slices.Backward(report.Bands) {
		add(fmt.Sprintf("score %.1f-%.1f, mean %.3f", b.Low, b.High, b.MeanScore), shareCells(b.Precision)...)
	}
}

// readPublished returns the pairs of each published list, and those of them that occur in the corpus.
func (f *evalFlags) readPublished(cmd *cobra.Command, c *corpus.Corpus) (lists [][]score.Pair, occurring map[score.Pair]bool, err error) {
	if len(f.published) == 0 {
		return nil, nil, nil
	}
	for _, path := range f.published {
		pairs, err := score.ReadPublished(path)
		if err != nil {
			return nil, nil, err
		}
		lists = append(lists, pairs)
	}
	if occurring, err = score.Occurring(c.Documents(cmd.Context()), slices.Concat(lists...)); err != nil {
		return nil, nil, err
	}
	warnOfInput(cmd, c)
	if c.Report().Articles == 0 {
		return nil, nil, errors.New("the input holds no Chinese text")
	}
	return lists, occurring, nil
}
