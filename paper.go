package suoxie

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/suoxie/suoxie/corpus"
	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/miner/paper"
)

// PaperSettings are those of [MethodPaper], in the words of the command's flags.
type PaperSettings struct {
	Direction string // expand or abbreviate
	Filters   string // names joined by commas, or none
	Context   string // nouns, tags or both
	Window    string // the number of words on each side
}

func (s *PaperSettings) byName() map[string]*string {
	return map[string]*string{"direction": &s.Direction, "filters": &s.Filters, "context": &s.Context, "window": &s.Window}
}

func (s *PaperSettings) options() (opts paper.Options, err error) {
	opts = paper.DefaultOptions()
	opts.Direction = cmp.Or(paper.Direction(s.Direction), opts.Direction)
	opts.Template.Nouns, opts.Template.Tags = s.Context != "tags", s.Context != "nouns"
	if !slices.Contains([]string{"", "nouns", "tags", "both"}, s.Context) {
		return opts, OptionError("--context: want nouns, tags or both")
	}
	if opts.Template.Window, err = strconv.Atoi(cmp.Or(s.Window, strconv.Itoa(opts.Template.Window))); err != nil {
		return opts, OptionError("--window: want a number of words")
	}
	if s.Filters == "" {
		return opts, nil
	}
	var all []string
	for _, f := range opts.Filters {
		all = append(all, f.Name)
	}
	names := strings.Fields(strings.ReplaceAll(strings.ToLower(s.Filters), ",", " "))
	for _, name := range names {
		if !slices.Contains(all, name) && (name != "none" || len(names) > 1) {
			return opts, OptionError(fmt.Sprintf("--filters: want none, or some of %s", strings.Join(all, ",")))
		}
	}
	opts.Filters = slices.DeleteFunc(opts.Filters, func(f paper.Filter) bool { return !slices.Contains(names, f.Name) })
	return opts, nil
}

func minePaper(ctx context.Context, m *miner.Miner, docs iter.Seq2[corpus.Document, error], opts paper.Options) (*miner.Result, error) {
	prepared, err := m.Prepare(ctx, docs)
	if err != nil {
		return nil, err
	}
	defer prepared.Close()
	return paper.Mine(ctx, prepared, opts)
}
