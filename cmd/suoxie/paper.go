package main

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/suoxie/suoxie/corpus"
	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/miner/paper"
	"github.com/suoxie/suoxie/miner/sense"
)

const methodPaper = "paper"

// paperFlags are the settings of mine --method paper.
type paperFlags struct {
	opts            paper.Options
	context, window string
}

var paperFlagNames = []string{"direction", "filters", "context", "window"}

func (f *paperFlags) register(cmd *cobra.Command) {
	f.opts, f.context, f.window = paper.DefaultOptions(), "both", "10"
	addChoiceFlag(cmd, &f.opts.Direction, "direction", "with --method paper, the `WAY` to go, from each abbreviation or from each full form", paper.Expand, paper.Abbreviate)
	cmd.Flags().Var((*filterList)(&f.opts.Filters), "filters", "with --method paper, the `FILTERS` in force, joined by commas, or none")
	addChoiceFlag(cmd, &f.context, "context", "with --method paper, the `FEATURES` of a context", "nouns", "tags", "both")
	addChoiceFlag(cmd, &f.window, "window", "with --method paper, the `WORDS` of context on each side", "5", "10")
}

// check refuses the flags that the chosen method would ignore.
func (f *paperFlags) check(cmd *cobra.Command, method string) error {
	if method == methodPaper {
		if cmd.Flags().Changed("model") {
			return usageErrorf("--method paper takes no --model: it learns from the corpus")
		}
		return nil
	}
	if i := slices.IndexFunc(paperFlagNames, cmd.Flags().Changed); i >= 0 {
		return usageErrorf("--%s needs --method paper", paperFlagNames[i])
	}
	return nil
}

// inherit takes from an earlier run's settings those that the flags leave open.
func (f *paperFlags) inherit(cmd *cobra.Command, settings map[string]string) error {
	for _, name := range paperFlagNames {
		if value, set := settings[name]; set && !cmd.Flags().Changed(name) {
			if err := cmd.Flags().Set(name, value); err != nil {
				return fmt.Errorf("the last run's settings: %w", err)
			}
		}
	}
	return nil
}

func (f *paperFlags) mine(ctx context.Context, m *miner.Miner, docs iter.Seq2[corpus.Document, error], general miner.Options) (*miner.Result, error) {
	prepared, err := m.Prepare(ctx, docs)
	if err != nil {
		return nil, err
	}
	defer prepared.Close()
	opts := f.opts
	opts.MinScore, opts.Workers = general.MinScore, general.Workers
	opts.Template = sense.Template{Nouns: f.context != "tags", Tags: f.context != "nouns", Window: map[string]int{"5": 5, "10": 10}[f.window]}
	return paper.Mine(ctx, prepared, opts)
}

// A filterList is a flag's choice among the paper's filters, kept in the paper's order.
type filterList []paper.Filter

func (l *filterList) Type() string { return "string" }

func (l *filterList) String() string {
	var names []string
	for _, f := range *l {
		names = append(names, f.Name)
	}
	return cmp.Or(strings.Join(names, ","), "none")
}

func (l *filterList) Set(text string) error {
	all := filterList(paper.AllFilters())
	names := strings.Fields(strings.ReplaceAll(strings.ToLower(text), ",", " "))
	for _, name := range names {
		if !slices.ContainsFunc(all, func(f paper.Filter) bool { return f.Name == name }) && (name != "none" || len(names) > 1) {
			return fmt.Errorf("want none, or some of %s", &all)
		}
	}
	*l = slices.DeleteFunc(all, func(f paper.Filter) bool { return !slices.Contains(names, f.Name) })
	return nil
}
