package suoxie

import (
	"context"
	"errors"
	"iter"
	"slices"
	"time"

	"github.com/suoxie/suoxie/corpus"
	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/store"
)

// Build mines the input into a new list at path. It fails with store.ErrExists if there is one.
func Build(ctx context.Context, path string, in Input, opts Options) (*Summary, error) {
	return mine(ctx, path, store.Create, in, opts)
}

// Update mines the list's kept articles together with those of the input that it has not seen.
// A listed pair stays unless they now speak clearly against it. If there is no list, it starts one.
func Update(ctx context.Context, path string, in Input, opts Options) (*Summary, error) {
	return mine(ctx, path, store.Update, in, opts)
}

// Replace mines the input alone, and drops what the list had mined and kept before.
func Replace(ctx context.Context, path string, in Input, opts Options) (*Summary, error) {
	return mine(ctx, path, store.Replace, in, opts)
}

// A job is one run on a list.
type job struct {
	path string
	mode store.Mode
	in   Input
	opts Options
	*settings
	keeper store.Keeper

	// Of the list as the run found it:
	listed []store.Row
	seen   store.Seen
	// resumed says that the list has kept articles, and rejudges that the options change how they are mined.
	// With resettled, there is work to do even without a new article.
	resumed, rejudges, resettled bool

	skipped int
}

func mine(ctx context.Context, path string, mode store.Mode, in Input, opts Options) (*Summary, error) {
	started := time.Now()
	j := &job{path: path, mode: mode, in: in, opts: opts}
	defer j.keeper.Close()
	if err := j.prepare(ctx); err != nil {
		return nil, err
	}
	result, err := j.mine(ctx)
	for _, note := range j.in.notes() {
		opts.warnf("%s", note)
	}
	if errors.Is(err, errNothingNew) {
		if j.rejudges || j.keep && !j.resumed {
			opts.warnf("%s has no kept articles to mine again; mine all the text with --replace to keep them, or to change a setting", path)
		}
		return j.summarize(ctx, nil)
	}
	if err != nil {
		return nil, err
	}
	j.run.Started, j.run.Inputs, j.run.Files = started, in.paths, slices.Concat(j.in.files(), opts.UserDicts, opts.Sources)
	if err := store.Save(ctx, path, mode, result, j.run); err != nil {
		return nil, err
	}
	// The list is written, so from here on an interruption must not report a failure.
	return j.summarize(context.WithoutCancel(ctx), result)
}

// prepare fails on whatever can be known before the long work.
func (j *job) prepare(ctx context.Context) error {
	if j.in.cluster != nil && j.mode == store.Update {
		return OptionError("a cluster cannot update a list")
	}
	if err := j.in.open(ctx); err != nil {
		return err
	}
	if err := store.Check(ctx, j.path, j.mode); err != nil {
		return err
	}
	list, err := store.Open(ctx, j.path)
	switch {
	case err == nil:
		defer list.Close()
	case !errors.Is(err, store.ErrNoList):
		return err
	case j.mode == store.Update:
		j.opts.warnf("there is no list at %s to update, so this run starts one", j.path)
	}
	if j.settings, err = settle(ctx, j.opts, j.mode, list); err != nil {
		return err
	}
	if j.in.cluster == nil {
		j.run.Keeper, j.keeper.None = &j.keeper, !j.keep
	}
	if !j.opts.KeepSince.IsZero() {
		j.keeper.Since = j.opts.KeepSince.Format(time.DateOnly)
	}
	if list != nil {
		if err := j.readList(ctx, list); err != nil {
			return err
		}
	}
	if j.resumed || j.run.Keeper == nil || !j.keep {
		return nil
	}
	if err = store.StrayArticles(ctx, j.path); store.IsStray(err) {
		j.opts.warnf("%v; the file will be moved to %s", err, store.AsidePath(store.ArticlesPath(j.path)))
		return nil
	}
	return err
}

// readList takes what the run needs from a list that exists.
func (j *job) readList(ctx context.Context, list *store.Store) (err error) {
	if j.listed, err = list.Rows(ctx, store.Filter{}); err != nil {
		return err
	}
	// An update needs fresh counts of every listed pair, since it may stay without being found again.
	for _, r := range j.listed {
		if r.Review == store.Accepted || j.mode == store.Update {
			j.miner.Accepted = append(j.miner.Accepted, miner.KnownPair{Short: r.Short.Key, Full: r.Full.Key, Kind: r.Kind})
		}
	}
	if j.run.Counted = j.miner.Accepted; j.mode != store.Update {
		return nil
	}
	switch j.resumed, err = j.keeper.Resume(ctx, list); {
	case errors.Is(err, store.ErrArticlesMissing):
		j.opts.warnf("%v; this run mines only the new ones, and every listed pair stays", err)
	case err != nil:
		return err
	case !j.keeper.InStep():
		j.opts.warnf("%s and its kept articles were last written by different runs; this one mines those that are there", j.path)
	}
	last, err := list.LastRun(ctx)
	if err != nil {
		return err
	}
	j.rejudges = j.run.MinScore != last.MinScore || j.run.UserDict != last.UserDict || len(j.run.Attachments) > 0 || j.opts.Paper != PaperSettings{}
	j.resettled = j.miner.Examples != last.Examples || j.resumed && (j.rejudges || !j.keep || j.keeper.Since != "")
	j.seen, err = list.Seen(ctx)
	return err
}

// errNothingNew ends an update that would change nothing.
var errNothingNew = errors.New("no new articles")

func (j *job) mine(ctx context.Context) (result *miner.Result, err error) {
	m, done, err := newMiner(j.miner, j.run.UserDict)
	if err != nil {
		return nil, err
	}
	defer done()
	switch {
	case j.in.cluster != nil:
		result, j.run.Fingerprints, err = j.in.cluster(ctx, m)
	case j.run.Method == MethodPaper:
		result, err = minePaper(ctx, m, j.articles(ctx), j.paper)
	default:
		result, err = m.Mine(ctx, j.articles(ctx))
	}
	if errors.Is(err, miner.ErrNoChinese) && j.skipped > 0 {
		return new(miner.Result), nil // only the settings change
	}
	if err == nil {
		markKnownWrong(result.NearMisses, j.miner.Known)
	}
	return result, err
}

// markKnownWrong stops also the listed pairs that were only counted, which an update would else carry over.
func markKnownWrong(nearMisses []miner.Pair, known []miner.KnownPair) {
	wrong := map[[2]string]bool{}
	for _, p := range known {
		if p.Wrong {
			wrong[[2]string{store.Key(p.Short), store.Key(p.Full)}] = true
		}
	}
	for i, p := range nearMisses {
		if wrong[[2]string{p.Short, p.Full}] {
			nearMisses[i].StoppedBy = miner.KnownWrong
		}
	}
}

// articles yields the input's articles that the list has not seen, and then those that it has kept.
func (j *job) articles(ctx context.Context) iter.Seq2[corpus.Document, error] {
	return func(yield func(corpus.Document, error) bool) {
		if j.mode == store.Update { // a result names all articles, not only the new
			j.run.Fingerprints = []uint64{}
		}
		for doc, err := range j.in.docs {
			if err == nil && !j.admit(doc) {
				continue
			}
			if !yield(doc, err) || err != nil {
				return
			}
		}
		switch {
		case j.mode == store.Update && len(j.run.Fingerprints) == 0 && j.skipped == 0:
			yield(corpus.Document{}, miner.ErrNoChinese)
		case j.mode == store.Update && len(j.run.Fingerprints) == 0 && !j.resettled:
			yield(corpus.Document{}, errNothingNew)
		default:
			j.keeper.Earlier(ctx)(yield)
		}
	}
}

// admit reports whether an article is new to the list, and then keeps it.
func (j *job) admit(doc corpus.Document) bool {
	if j.mode == store.Update {
		fingerprint := miner.Fingerprint(doc)
		if j.seen.Has(fingerprint) {
			j.skipped++
			return false
		}
		j.run.Fingerprints = append(j.run.Fingerprints, fingerprint)
	}
	j.keeper.Add(doc)
	return true
}
