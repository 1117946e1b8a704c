package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/suoxie/suoxie/corpus"
	"github.com/suoxie/suoxie/internal/score"
	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/store"
)

// fewLabels is a small part of what the built-in model learned from.
const fewLabels = 2000

type trainFlags struct {
	labels, decisions, without []string
	seed                       uint64
	output, lists              string
	input                      inputFlags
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
	flags.StringArrayVar(&f.labels, "labels", nil, "a `FILE` with the columns abbreviation, full_form and label (name, term, edge or wrong), and perhaps salience (0 to 2); repeatable")
	flags.StringArrayVar(&f.decisions, "decisions", nil, "also learn from the review decisions in this list `FILE`, which overrule the labels; repeatable")
	flags.StringVar(&f.output, "output", "", "write the model to this `FILE`")
	flags.StringVar(&f.lists, "lists", "", "write a cross-validated list for each corpus into this `FOLDER`, for eval")
	flags.Var((*probability)(&f.miner.MinScore), "min-score", "the lowest score `P` in the cross-validated lists")
	flags.StringArrayVar(&f.without, "without", nil, "leave out this `GROUP` of measures, to see what it is worth; repeatable")
	flags.Uint64Var(&f.seed, "seed", 0, "the `NUMBER` that fixes the random draws; try several to tell a gain from noise")
	flags.StringArrayVar(&f.miner.UserDicts, "user-dict", nil, "a `FILE` of extra words for the segmenter; repeatable")
	f.input.register(cmd)
	return cmd
}

func (f *trainFlags) run(cmd *cobra.Command, paths []string) error {
	if f.input.dryRun {
		c, err := f.input.open(cmd, paths)
		if err != nil {
			return err
		}
		return printDryRun(cmd, c)
	}
	if err := f.check(); err != nil {
		return err
	}
	var corpora []*corpus.Corpus
	opts := miner.TrainOptions{Without: f.without, Seed: f.seed}
	for _, path := range paths {
		c, err := f.input.open(cmd, []string{path})
		if err != nil {
			return err
		}
		corpora, opts.Corpora = append(corpora, c), append(opts.Corpora, c.Documents(cmd.Context()))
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
	for _, c := range corpora {
		warnOfInput(cmd, c)
	}
	if err != nil {
		return err
	}
	if training.Labelled < fewLabels {
		warnf(cmd, "the corpora hold only %s, so this model is probably worse than the built-in one; "+
			"add corpora and labels, and compare the two with eval", counted(training.Labelled, "labelled pair"))
	}
	return f.save(cmd, paths, lists, training)
}

func (f *trainFlags) check() error {
	switch {
	case len(f.labels)+len(f.decisions) == 0:
		return usageErrorf("name what to learn from with --labels or --decisions")
	case f.output == "" && f.lists == "":
		return usageErrorf("name the model's file with --output, or a folder with --lists")
	}
	for _, group := range f.without {
		if !slices.Contains(miner.MeasureGroups(), group) {
			return usageErrorf("--without takes one of: %s", strings.Join(miner.MeasureGroups(), ", "))
		}
	}
	// The file might be the labels, a part of the corpus or a list.
	if info, err := os.Stat(f.output); err == nil && info.Mode().IsRegular() && info.Size() > 0 {
		if _, err := loadModel(f.output); err != nil {
			return withHint(usageErrorf("--output %s would overwrite a file that is not a usable model", f.output),
				"write to another file, or empty this one first")
		}
	}
	return nil
}

func (f *trainFlags) save(cmd *cobra.Command, paths, lists []string, training *miner.Training) error {
	if f.output != "" {
		var model bytes.Buffer
		if err := training.Model.Save(&model); err != nil {
			return err
		}
		if err := replaceFile(f.output, model.Bytes()); err != nil {
			return err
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
	salient, err := score.ReadSalience(f.labels...)
	if err != nil {
		return nil, err
	}
	judgements := map[[2]string]miner.Judgement{}
	for pair, label := range labels {
		j := miner.Judgement{Right: label.Right()}
		if j.Right {
			j.Kind = miner.Kind(label)
			j.Salient, j.Graded = salient[pair]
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
