package main

import (
	"github.com/spf13/cobra"

	"github.com/suoxie/suoxie/corpus"
	"github.com/suoxie/suoxie/export"
	"github.com/suoxie/suoxie/internal/experiment"
	"github.com/suoxie/suoxie/internal/score"
)

type experimentsFlags struct {
	categories []string
	judging    judgingFlags
	input      inputFlags
	miner      minerFlags
	format     *outputFormat
}

func newExperimentsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "experiments PATH...",
		Short: "Rerun the experiments of Huang and Yang's paper on a corpus",
		Long: `Experiments reruns those of Huang and Yang, "Chinese Abbreviations and Expansion", under
the paper's numbers: the twelve ways to choose the best candidate, beside a baseline, then
precision after each filter, by category and mixed, in both directions. Each one trains on
four fifths of its articles and is tested on the rest.

Choices are scored against --labels, as by eval, with 95% intervals. The best-candidate
experiments take every word with several candidates of which one is labelled right;
--sample applies to the others. The whole corpus is held in memory, at four bytes a word.`,
		Example: `  suoxie experiments news/ --labels labels/pairs.tsv --labels labels/paper.tsv --sample 100
  suoxie experiments news/ --labels labels/pairs.tsv --sample 100 --unjudged > new.tsv`,
		Args: needArgs(1, -1, "the files or folders to read, or - for standard input"),
	}
	f := &experimentsFlags{format: addFormatFlag(cmd)}
	cmd.Flags().StringSliceVar(&f.categories, "categories", nil, "the `CATEGORIES` to compare, joined by commas; the filters are tried on the first (default: the four largest)")
	f.judging.register(cmd)
	f.miner.register(cmd)
	f.input.register(cmd)
	cmd.RunE = f.run
	return cmd
}

func (f *experimentsFlags) run(cmd *cobra.Command, paths []string) error {
	input, err := f.input.open(cmd, paths)
	if err != nil {
		return err
	}
	if f.input.dryRun {
		return printDryRun(cmd, input)
	}
	if len(f.judging.labels) == 0 && !f.judging.unjudged {
		return usageErrorf("experiments needs --labels or --unjudged")
	}
	labels, err := score.ReadLabels(f.judging.labels...)
	if err != nil {
		return err
	}
	archive, err := f.load(cmd, input)
	warnOfInput(cmd, input)
	if err != nil {
		return err
	}
	results, err := experiment.Run(cmd.Context(), archive, experiment.Options{
		Labels: labels, Sample: f.judging.sample, Categories: f.categories, Workers: f.miner.opts.Workers,
	})
	if err != nil {
		return err
	}

	sheet := judgingSheet(archive.Unjudged(results))
	if f.judging.unjudged {
		return sheet.print(cmd, *f.format, f.judging.sample.Seed)
	}
	if len(sheet) > 0 {
		warnf(cmd, "%d of the scored pairs have no label; --unjudged prints them", len(sheet))
	}
	table := export.Table{Columns: []string{"experiment", "direction", "setting", "articles", "rows", "precision", "low", "high", "right", "unjudged", "total"}}
	for _, r := range results {
		row := []export.Cell{export.Text(r.Experiment), export.Text(string(r.Direction)), export.Text(r.Setting), export.Int(r.Articles), export.Int(r.Rows)}
		table.Rows = append(table.Rows, append(row, shareCells(r.Precision)...))
	}
	return printTable(cmd.OutOrStdout(), *f.format, table)
}

func (f *experimentsFlags) load(cmd *cobra.Command, input *corpus.Corpus) (experiment.Archive, error) {
	bar := startProgress(cmd.ErrOrStderr(), input)
	defer bar.stop()
	m, err := f.miner.newMiner(bar.show)
	if err != nil {
		return experiment.Archive{}, err
	}
	prepared, err := m.Prepare(cmd.Context(), input.Documents(cmd.Context()))
	if err != nil {
		return experiment.Archive{}, err
	}
	defer prepared.Close()
	return experiment.Load(prepared.Articles(cmd.Context()))
}
