package main

import (
	"errors"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/suoxie/suoxie"
	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/store"
)

type mineFlags struct {
	db                    *dbFlag
	replace, update, keep bool
	model                 string
	known                 []string
	input                 inputFlags
	miner                 minerFlags
	opts                  suoxie.Options
}

func newMineCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "mine PATH...",
		Short: "Build the list from Chinese text",
		Long: `Mine reads articles from files and folders, or from standard input given -, and writes
the pairs that it finds to the list. It keeps the articles, compressed, in the file
LIST.articles. It leaves an existing list alone unless it is given --replace or --update.
Both keep every review decision.

An update mines the kept articles together with the new ones. A listed pair stays unless
they now speak clearly against it. Unless told otherwise an update uses the last run's
--method, --min-score, --examples, --keep-articles, --known, --model, user dictionary and
paper settings. --replace starts from the defaults, except that --examples 0 and
--keep-articles=false stay in force.

With --known, a full name becomes a candidate however rare it is, and a pair is listed where
the corpus uses the abbreviation and does not contradict it. A table has the columns
abbreviation and full_form (or 简称 and 全称) and, if you like, decision or label: a pair
marked rejected, wrong or edge is not listed. The list stores what the file holds, for updates.`,
		Example: `  suoxie mine news/
  suoxie mine this-week.csv --update --keep-since 2024-01-01
  suoxie mine news/ --replace --known synonyms.txt --examples 0 --memory 700MB`,
		Args: needArgs(1, -1, "the files or folders to read, or - for standard input"),
	}
	f := &mineFlags{db: addDBFlag(cmd)}
	flags := cmd.Flags()
	flags.BoolVar(&f.replace, "replace", false, "mine an existing list afresh")
	flags.BoolVar(&f.update, "update", false, "add new articles to an existing list")
	flags.BoolVar(&f.keep, "keep-articles", true, "keep the articles beside the list, for updates, concord and accepted pairs; off with --examples 0")
	flags.Var((*day)(&f.opts.KeepSince), "keep-since", "after this run, forget the articles from before `DATE`")
	addChoiceFlag(cmd, &f.opts.Method, "method", "the mining `METHOD` (default: evidence)", suoxie.MethodEvidence, suoxie.MethodPaper)
	f.miner.register(cmd)
	f.registerListing(cmd)
	addPaperFlags(cmd, &f.opts.Paper)
	f.input.register(cmd)
	cmd.RunE = f.run
	return cmd
}

// registerListing adds, after the miner's flags, those of any command that makes a list.
func (f *mineFlags) registerListing(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.Var((*probability)(&f.miner.opts.MinScore), "min-score", "list the pairs that score at least `P`, from 0 to 1")
	flags.Var((*count)(&f.miner.opts.Examples), "examples", "keep `N` example sentences of each form; 0 leaves no article text in the list")
	flags.StringVar(&f.model, "model", "", "score pairs with the model in `FILE`, made by train (default: the built-in one)")
	flags.StringArrayVar(&f.known, "known", nil, "start from the Solr synonyms, table of pairs or list of full names in `FILE`; may be repeated")
}

func (f *mineFlags) run(cmd *cobra.Command, paths []string) error {
	if f.replace && f.update {
		return usageErrorf("--replace and --update exclude each other")
	}
	input, err := f.input.open(cmd, paths)
	if err != nil {
		return err
	}
	if f.input.dryRun {
		if _, err := f.options(cmd); err != nil {
			return err
		}
		return printDryRun(cmd, input)
	}
	return f.mine(cmd, suoxie.Corpus(input, paths...), startProgress(cmd.ErrOrStderr(), input))
}

// mine makes the list and prints the summary.
func (f *mineFlags) mine(cmd *cobra.Command, input suoxie.Input, bar *progress) error {
	defer bar.stop()
	started, build := time.Now(), suoxie.Build
	if f.replace {
		build = suoxie.Replace
	} else if f.update {
		build = suoxie.Update
	}
	opts, err := f.options(cmd)
	if err != nil {
		return err
	}
	if _, err := f.miner.newMiner(nil); err != nil { // for its hold on the process's memory
		return err
	}
	opts.Progress = bar.show
	opts.Warn = func(message string) { bar.pause(func() { warnf(cmd, "%s", message) }) }
	summary, err := build(cmd.Context(), f.db.path, input, opts)
	bar.stop()
	if _, wrongCall := errors.AsType[suoxie.OptionError](err); wrongCall {
		return usageError{err}
	} else if errors.Is(err, miner.ErrNoChinese) {
		return withHint(err, "see how the input is read with --dry-run")
	} else if err != nil {
		return err
	}
	return printSummary(cmd, f.db.path, summary, time.Since(started))
}

// options sets only what the flags give, and leaves the rest to the defaults or the last run.
func (f *mineFlags) options(cmd *cobra.Command) (opts suoxie.Options, err error) {
	opts, general, given := f.opts, &f.miner.opts, cmd.Flags().Changed
	opts.Workers, opts.Memory, opts.UserDicts = general.Workers, general.Memory, general.UserDicts
	if given("min-score") {
		opts.MinScore = &general.MinScore
	}
	if given("examples") {
		opts.Examples = &general.Examples
	}
	if given("keep-articles") {
		opts.KeepArticles = &f.keep
	}
	opts.Settings = map[string]string{}
	cmd.Flags().Visit(func(flag *pflag.Flag) { opts.Settings[flag.Name] = flag.Value.String() })
	delete(opts.Settings, "db")
	for name, paths := range map[string][]string{"model": {f.model}, "known": f.known, "user-dict": general.UserDicts} {
		if given(name) {
			opts.Settings[name] = strings.Join(convert(paths, store.ShareableName), ",")
			opts.Sources = append(opts.Sources, paths...)
		}
	}
	if opts.Known, err = suoxie.ReadKnown(f.known...); err != nil {
		return opts, err
	}
	opts.Model, err = loadModel(f.model)
	return opts, err
}
