package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"
	"github.com/spf13/cobra"

	"github.com/suoxie/suoxie/corpus"
	"github.com/suoxie/suoxie/internal/score"
	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/store"
)

type trainFlags struct {
	labels, decisions, without []string
	output, lists              string
	miner                      miner.Options
}

func newTrainCommand() *cobra.Command {
	f := trainFlags{miner: miner.DefaultOptions()}
	cmd := &cobra.Command{
		Use:   "train CORPUS... --labels FILE --output FILE",
		Short: "Fit the pair model to labelled pairs",
		Long: `Train mines each corpus, a file or a folder, on its own, and fits the model that scores
pairs to the evidence for the labelled ones. Use the result with mine --model.

A candidate without a label counts as probably wrong, so label all that score well:
eval --unjudged lists them. Training holds the corpora in memory.`,
		Example: `  suoxie train news/ --labels labels/pairs.tsv --decisions abbreviations.db --output model.json
  suoxie mine news/ --model model.json --replace`,
		Args: needArgs(1, -1, "a corpus"),
		RunE: f.run,
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&f.labels, "labels", nil, "a `FILE` with the columns abbreviation, full_form and label; repeatable")
	flags.StringArrayVar(&f.decisions, "decisions", nil, "also learn from the review decisions in this list `FILE`, which overrule the labels; repeatable")
	flags.StringVar(&f.output, "output", "", "write the model to this `FILE`")
	flags.StringVar(&f.lists, "lists", "", "write a cross-validated list for each corpus into this `FOLDER`, for eval")
	flags.Var((*probability)(&f.miner.MinScore), "min-score", "the lowest score `P` in the cross-validated lists")
	flags.StringArrayVar(&f.without, "without", nil, "leave out this `GROUP` of measures, to see what it is worth; repeatable")
	flags.StringArrayVar(&f.miner.UserDicts, "user-dict", nil, "a `FILE` of extra words for the segmenter; repeatable")
	return cmd
}

func (f *trainFlags) run(cmd *cobra.Command, paths []string) error {
	switch {
	case len(f.labels)+len(f.decisions) == 0:
		return usageErrorf("name what to learn from with --labels or --decisions")
	case f.output == "" && f.lists == "":
		return usageErrorf("name the model's file with --output, or a folder with --lists")
	}
	opts := miner.TrainOptions{Without: f.without}
	for _, path := range paths {
		c, err := corpus.Open([]string{path}, corpus.Options{Stdin: cmd.InOrStdin()})
		if err != nil {
			return err
		}
		opts.Corpora = append(opts.Corpora, c.Documents(cmd.Context()))
	}
	lists, err := f.listPaths(paths)
	if err != nil {
		return err
	}
	if opts.Labels, err = f.judgements(cmd); err != nil {
		return err
	}
	m, err := miner.New(f.miner)
	if err != nil {
		return err
	}
	opts.Report = func(line string) { fmt.Fprintln(cmd.ErrOrStderr(), line) }
	training, err := m.Train(cmd.Context(), opts)
	if err != nil {
		return err
	}
	if f.output != "" {
		var model bytes.Buffer
		if err := training.Model.Save(&model); err != nil {
			return err
		}
		if err := renameio.WriteFile(f.output, model.Bytes(), 0o644); err != nil {
			return fmt.Errorf("write the model: %w", err)
		}
	}
	for i, list := range lists {
		run := store.Run{Version: version(), Method: "evidence", MinScore: f.miner.MinScore, Examples: f.miner.Examples,
			Inputs: paths[i : i+1], Settings: map[string]string{"model": "cross-validated"}}
		if err := store.Save(cmd.Context(), list, store.Create, training.Lists[i], run); err != nil {
			return err
		}
	}
	return nil
}

// listPaths names each corpus's cross-validated list, and checks the outputs before the long work.
func (f *trainFlags) listPaths(corpora []string) (lists []string, _ error) {
	if _, err := os.Stat(filepath.Dir(f.output)); err != nil {
		return nil, fmt.Errorf("--output: %w", err)
	}
	if f.lists == "" {
		return nil, nil
	}
	taken := map[string]bool{}
	for _, path := range corpora {
		list := filepath.Join(f.lists, filepath.Base(path)+".db")
		if _, err := os.Stat(list); err == nil || taken[list] {
			return nil, withHint(fmt.Errorf("%s would be overwritten", list), "give --lists an empty folder, and each corpus a name of its own")
		}
		lists, taken[list] = append(lists, list), true
	}
	return lists, os.MkdirAll(f.lists, 0o755)
}

func (f *trainFlags) judgements(cmd *cobra.Command) (map[[2]string]miner.Judgement, error) {
	labels, err := score.ReadLabels(f.labels...)
	if err != nil {
		return nil, err
	}
	judgements := map[[2]string]miner.Judgement{}
	for pair, label := range labels {
		j := miner.Judgement{Right: label.Right()}
		if j.Right {
			j.Kind = miner.Kind(label)
		}
		judgements[[2]string{pair.Short, pair.Full}] = j
	}
	for _, path := range f.decisions {
		list, err := store.Open(cmd.Context(), path)
		if err != nil {
			return nil, err
		}
		decisions, err := list.Decisions(cmd.Context())
		list.Close()
		if err != nil {
			return nil, err
		}
		for _, d := range decisions {
			pair := score.NewPair(d.Short, d.Full)
			judgements[[2]string{pair.Short, pair.Full}] = miner.Judgement{Right: d.Verdict == store.Accepted, Kind: d.Kind}
		}
	}
	return judgements, nil
}
