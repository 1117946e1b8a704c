package expand

import (
	"cmp"
	"context"
	"fmt"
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
)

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
}

// DefaultOptions returns the options of the command suoxie expand.
func DefaultOptions() Options {
	return Options{Mode: Annotate, MinProbability: DefaultMinProbability}
}

// A Reason says what decided a Match.
type Reason string

// The reasons.
const (
	OnlySense   Reason = "only-sense"   // there was nothing to choose
	SameText    Reason = "same-text"    // the text holds the full form
	EarlierLine Reason = "earlier-line" // a line shortly before holds it
	Context     Reason = "context"      // the context model chose it
)

// A Match is one change to a text.
type Match struct {
	// Start and End are the byte offsets of the form that was found, and
	// Replacement is what takes its place.
	Start, End  int
	Replacement string
	// Abbreviation and FullForm are the pair. The one that was found is spelled as in the text.
	Abbreviation, FullForm string
	// Probability is that of this sense among the listed ones, and Score is the pair's in the list.
	Probability, Score float64
	Reason             Reason
}

// An Expander applies one list. It is safe for concurrent use.
type Expander struct {
	opts      Options
	lexicon   lexicon
	segmenter *segment.Segmenter
}

// New reads a list as its review decisions leave it, and loads the segmenter
// with the list's user dictionary. The list may be closed afterwards.
func New(ctx context.Context, list *store.Store, opts Options) (*Expander, error) {
	switch opts.Mode = cmp.Or(opts.Mode, Annotate); opts.Mode {
	case Annotate, Replace, Shorten:
	default:
		return nil, fmt.Errorf("unknown mode %q", opts.Mode)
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

// Close frees the segmenter.
func (e *Expander) Close() { e.segmenter.Close() }

// Pairs returns the number of pairs that may be written.
func (e *Expander) Pairs() int { return e.lexicon.writable }

// Find returns the changes to one text, such as an article, in order. They do not overlap.
func (e *Expander) Find(text string) []Match {
	return e.find(e.read(text), nil)
}

// Rewrite returns text with the changes that Find finds.
func (e *Expander) Rewrite(text string) string {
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
