package expand

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/suoxie/suoxie/segment"
	"github.com/suoxie/suoxie/store"
)

// A Mode says how text is rewritten.
type Mode string

// The modes.
const (
	Annotate Mode = "annotate" // 北大 becomes 北大（北京大学）
	Replace  Mode = "replace"  // 北大 becomes 北京大学
	Shorten  Mode = "shorten"  // 北京大学 becomes 北大
	Query    Mode = "query"    // 北大 becomes (北大 OR 北京大学)
)

// Modes lists the modes.
var Modes = []Mode{Annotate, Replace, Shorten, Query}

// DefaultMinProbability is how likely a sense must be unless Options say otherwise.
const DefaultMinProbability = 0.55

// Options configure an Expander.
type Options struct {
	// Mode is Annotate if left empty.
	Mode Mode
	// Filter chooses the pairs that may be written. The list's other senses
	// still compete, and where one of them wins the word is left alone.
	Filter store.Filter
	// MinProbability is how likely the best of several senses must be.
	// With 0 the best is always taken.
	MinProbability float64
	// All also writes out what any reader knows, such as plain words (昨晚) and places' everyday
	// names (中国), and the terms that are listed on little evidence.
	All bool
	// TextFields names the fields of a JSON record that Lines and Whole rewrite, as
	// corpus.Options does. Without any, they are its title and text.
	TextFields []string
}

func (o *Options) check() error {
	if o.Mode = cmp.Or(o.Mode, Annotate); !slices.Contains(Modes, o.Mode) {
		return fmt.Errorf("unknown mode %q: want one of %v", o.Mode, Modes)
	}
	if o.Mode == Query && len(o.TextFields) > 0 {
		return errors.New("a query has no fields")
	}
	return nil
}

// DefaultOptions returns the options of the command suoxie expand.
func DefaultOptions() Options {
	return Options{Mode: Annotate, MinProbability: DefaultMinProbability}
}

// A Reason says what decided a Match.
type Reason string

// The reasons.
const (
	OnlySense  Reason = "only-sense"  // there was nothing to choose
	SameText   Reason = "same-text"   // the text holds the full form
	Context    Reason = "context"     // the context model chose it
	UsualSense Reason = "usual-sense" // no model knows the word, and its other senses are rare
)

// A Match is one change to a text.
type Match struct {
	// Start and End are the byte offsets of the form that was found, and
	// Replacement is what takes its place.
	Start, End  int
	Replacement string
	// Abbreviation and FullForm are the pair. The one that was found is spelled as in the text.
	Abbreviation, FullForm string
	// Probability is that of this sense, and Score is the pair's in the list.
	Probability, Score float64
	Reason             Reason
}

// An Expander applies one list. It is safe for concurrent use.
type Expander struct {
	opts      Options
	lexicon   *lexicon
	segmenter *segment.Segmenter
}

// New reads a list as its review decisions leave it, and loads the segmenter
// with the list's user dictionary. The list may be closed afterwards.
func New(ctx context.Context, list *store.Store, opts Options) (*Expander, error) {
	if err := opts.check(); err != nil {
		return nil, err
	}
	forms, err := readLexicon(ctx, list, opts.Filter)
	if err != nil {
		return nil, err
	}
	runs, err := list.Runs(ctx)
	if err != nil {
		return nil, err
	}
	segmenter, err := segment.New(segment.Options{
		UserDictText: runs[len(runs)-1].UserDict,
		Rates:        forms.rates(articlesMined(runs)),
	})
	if err != nil {
		return nil, err
	}
	return &Expander{opts: opts, lexicon: forms, segmenter: segmenter}, nil
}

// articlesMined counts the articles behind the list's present counts.
func articlesMined(runs []store.Run) int {
	articles := 0
	for _, run := range runs {
		if run.Mode != store.Update {
			articles = 0
		}
		articles += run.Articles
	}
	return articles
}

// With returns an Expander that shares e's list, filter and segmenter, under other options.
// Closing either closes both.
func (e *Expander) With(opts Options) (*Expander, error) {
	if err := opts.check(); err != nil {
		return nil, err
	}
	return &Expander{opts: opts, lexicon: e.lexicon, segmenter: e.segmenter}, nil
}

// Close frees the segmenter.
func (e *Expander) Close() { e.segmenter.Close() }

// Pairs returns the number of pairs that may be written.
func (e *Expander) Pairs() int { return e.lexicon.writable }

// Find returns the changes to one text, such as an article, in order. They do not overlap.
// In mode Query there are none: see [Expander.Alternatives].
func (e *Expander) Find(text string) []Match {
	var matches []Match
	for offset, part := range parts(text) {
		var found []Match
		switch e.opts.Mode {
		case Annotate, Replace:
			found = e.expand(e.read(part))
		case Shorten:
			found = shorten(e.read(part))
		case Query:
		}
		for _, m := range found {
			m.Start, m.End = m.Start+offset, m.End+offset
			matches = append(matches, m)
		}
	}
	return matches
}

// Rewrite returns text with the changes that Find finds, or in mode Query with its alternatives.
func (e *Expander) Rewrite(text string) string {
	if e.opts.Mode == Query {
		return LuceneQuery(text, e.Alternatives(text))
	}
	return Apply(text, e.Find(text))
}

// Apply returns text with the given changes, and every other byte as it was.
func Apply(text string, matches []Match) string {
	var out strings.Builder
	copied := 0
	for _, m := range matches {
		out.WriteString(text[copied:m.Start])
		out.WriteString(m.Replacement)
		copied = m.End
	}
	if copied == 0 {
		return text
	}
	out.WriteString(text[copied:])
	return out.String()
}
