package main

import (
	"errors"
	"fmt"
	"iter"
	"time"

	"github.com/spf13/cobra"

	"github.com/suoxie/suoxie/corpus"
	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/store"
)

const methodEvidence = "evidence"

type mineFlags struct {
	db              *dbFlag
	replace, update bool
	method          string
	input           inputFlags
	miner           minerFlags
	paper           paperFlags
}

func newMineCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "mine PATH...",
		Short: "Build the list from Chinese text",
		Long: `Mine reads articles from files and folders, or from standard input given -, and writes
the pairs that it finds to the list. It leaves an existing list alone unless it is given
--replace or --update. Both keep every review decision.

An update mines only the articles that the list has not seen. Unless told otherwise it uses
the last run's --method, --min-score, --examples, user dictionary and paper settings,
but raises a default --min-score a little, so that wrong pairs do not pile up.
--replace starts from the defaults, except that --examples 0 stays in force.`,
		Example: `  suoxie mine news/
  suoxie mine this-week.csv --update
  suoxie mine news/ --replace --examples 0 --memory 700MB`,
		Args: needArgs(1, -1, "the files or folders to read, or - for standard input"),
	}
	f := &mineFlags{db: addDBFlag(cmd), method: methodEvidence}
	cmd.Flags().BoolVar(&f.replace, "replace", false, "mine an existing list afresh")
	cmd.Flags().BoolVar(&f.update, "update", false, "add what new articles show to an existing list")
	addChoiceFlag(cmd, &f.method, "method", "the mining `METHOD`", methodEvidence, methodPaper)
	f.miner.register(cmd)
	f.miner.registerListing(cmd)
	f.paper.register(cmd)
	f.input.register(cmd)
	cmd.RunE = f.run
	return cmd
}

func (f *mineFlags) mode() store.Mode {
	switch {
	case f.replace:
		return store.Replace
	case f.update:
		return store.Update
	}
	return store.Create
}

func (f *mineFlags) run(cmd *cobra.Command, paths []string) error {
	ctx, started := cmd.Context(), time.Now()
	if f.replace && f.update {
		return usageErrorf("--replace and --update exclude each other")
	}
	input, err := f.input.open(cmd, paths)
	if err != nil {
		return err
	}
	if f.input.dryRun {
		return printDryRun(cmd, input)
	}
	if err := store.Check(ctx, f.db.path, f.mode()); err != nil {
		return err
	}
	if f.method == methodPaper && !cmd.Flags().Changed("min-score") {
		f.miner.opts.MinScore = 0 // the paper has no threshold
	}
	articles := new(articleLog)
	if articles.seen, err = f.followLastRun(cmd); err != nil {
		return err
	}
	if err := f.paper.check(cmd, f.method); err != nil {
		return err
	}

	result, err := f.mine(cmd, input, articles)
	warnOfInput(cmd, input)
	switch {
	case errors.Is(err, miner.ErrNoChinese) && articles.skipped > 0:
		_, err := fmt.Fprintf(cmd.OutOrStdout(), "No new articles: %s is unchanged.\n", printable(f.db.path))
		return err
	case errors.Is(err, miner.ErrNoChinese):
		return withHint(err, "see how the input is read with --dry-run")
	case err != nil:
		return err
	case articles.skipped > 0:
		cmd.PrintErrf("Passed over %s that earlier runs had mined.\n", counted(articles.skipped, "article"))
	}
	run := f.miner.describeRun(cmd, paths)
	run.Started, run.Method, run.Fingerprints = started, f.method, articles.fingerprints
	return saveResult(cmd, f.db.path, f.mode(), result, run)
}

func (f *mineFlags) mine(cmd *cobra.Command, input *corpus.Corpus, articles *articleLog) (*miner.Result, error) {
	bar := startProgress(cmd.ErrOrStderr(), input)
	defer bar.stop()
	m, done, err := f.miner.newMiner(bar.show)
	if err != nil {
		return nil, err
	}
	defer done()
	docs := articles.unseen(readAhead(input.Documents(cmd.Context())))
	if f.method == methodPaper {
		return f.paper.mine(cmd.Context(), m, docs, f.miner.opts)
	}
	return m.Mine(cmd.Context(), docs)
}

// An articleLog notes the articles that a run mines, and holds back those of earlier runs.
type articleLog struct {
	seen         store.Seen
	fingerprints []uint64
	skipped      int
}

func (l *articleLog) unseen(docs iter.Seq2[corpus.Document, error]) iter.Seq2[corpus.Document, error] {
	return func(yield func(corpus.Document, error) bool) {
		for doc, err := range docs {
			if err == nil {
				fingerprint := miner.Fingerprint(doc)
				if l.seen.Has(fingerprint) {
					l.skipped++
					continue
				}
				l.fingerprints = append(l.fingerprints, fingerprint)
			}
			if !yield(doc, err) {
				return
			}
		}
	}
}
