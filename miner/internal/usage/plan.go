package usage

import (
	"context"
	"slices"
	"strings"

	"github.com/suoxie/suoxie/internal/han"
	"github.com/suoxie/suoxie/internal/rounds"
	"github.com/suoxie/suoxie/miner/internal/term"
	"github.com/suoxie/suoxie/miner/internal/text"
)

// A formWant says what to collect of a form.
type formWant struct {
	Examples int
	Contexts bool
	Periods  bool
	// Topics, which also asks for neighbours, is set for both forms of a sense.
	// Name and Titles are set for the full form and the abbreviation of a name.
	Topics, Name, Titles bool
	// Defined says that a text defines the form, so it is a word wherever the segmenter cut.
	Defined bool
}

// A Plan says which pairs to describe.
type Plan struct {
	Forms term.FormIndex
	// Acronyms numbers the Latin abbreviations, from 1, by their lower case.
	Acronyms rounds.Index
	// By form: what to collect, and the pairs in which it is the full form.
	Wants []formWant
	Pairs [][]usagePair
	Count uint32
}

type usagePair struct {
	Number, Short uint32
	Listed, Sense bool
}

// corpusKey is the row that counts every article.
const corpusKey = 1 << 63

func formKey(form uint32) uint64 { return text.Mix(uint64(form)) }

func pairKey(pair uint32) uint64 { return text.Mix(1<<32 | uint64(pair)) }

// Steps are the package's rounds, for a cluster's workers.
var Steps = []rounds.Step{describeUsage}

// NewPlan returns a plan with room for so many pairs.
func NewPlan(pairs int) *Plan { return &Plan{Forms: term.NewFormIndex(2 * pairs)} }

// A Wanted is a pair whose use is to be described.
type Wanted struct {
	Short, Full     string
	Listed, Defined bool
	// Examples is the number of sentences to keep for each form.
	Examples int
}

// Add asks for a pair and its forms. Pairs are numbered from 0 as they are added.
func (p *Plan) Add(pair Wanted) {
	short, full := p.Forms.Add(pair.Short), p.Forms.Add(pair.Full)
	for len(p.Wants) < p.Forms.Numbers.Used {
		p.Wants, p.Pairs = append(p.Wants, formWant{}), append(p.Pairs, nil)
	}
	p.Wants[short].Examples, p.Wants[full].Examples = max(p.Wants[short].Examples, pair.Examples), max(p.Wants[full].Examples, pair.Examples)
	p.Wants[full].Defined = p.Wants[full].Defined || pair.Defined
	p.Pairs[full] = append(p.Pairs[full], usagePair{Number: p.Count, Short: short, Listed: pair.Listed})
	p.Count++
	if pair.Listed {
		p.Wants[short].Periods, p.Wants[full].Periods = true, true
	}
	if !han.In(pair.Short) {
		*p.Acronyms.At(text.Hash(strings.ToLower(pair.Short))) = short + 1
	}
}

// WantSense asks what tells how far a pair that was added holds: the topics and neighbours
// of its forms and, if it has rivals, the contexts of its full form.
func (p *Plan) WantSense(shortKey, fullKey string, isName, hasRivals bool) {
	number, full := p.Forms.Add(shortKey), p.Forms.Add(fullKey)
	short, want := &p.Wants[number], &p.Wants[full]
	short.Topics, short.Titles = true, short.Titles || isName
	want.Topics, want.Contexts = true, want.Contexts || hasRivals
	want.Name = want.Name || isName
	for i, pair := range p.Pairs[full] {
		p.Pairs[full][i].Sense = pair.Sense || pair.Short == number
	}
}

// A Report is what a plan found.
type Report struct {
	plan  *Plan
	rows  rounds.Table[Usage]
	words rounds.Table[text.WordCounts]
}

// Run reads the corpus.
func (p *Plan) Run(ctx context.Context, c *text.Corpus) (Report, error) {
	rows, err := describeUsage.Run(ctx, c.Shards, p)
	return Report{p, rows, c.Words}, err
}

func (r Report) row(key uint64) *Usage {
	if row, found := slices.BinarySearch(r.rows.Keys, key); found {
		return &r.rows.Values[row]
	}
	return &Usage{}
}

// Form returns the use of a form in the plan.
func (r Report) Form(key string) *Usage { return r.row(formKey(r.plan.number(key))) }

func (p *Plan) number(key string) uint32 { return p.Forms.Numbers.Get(text.Hash(key)) - 1 }

// BothDocs counts the articles that use both forms of the pair with the given number.
func (r Report) BothDocs(pair int) int { return int(r.row(pairKey(uint32(pair))).Docs) }

// Periods counts all articles by month and category.
func (r Report) Periods() []Period { return r.row(corpusKey).Periods }

// Fingerprints returns those of all articles, in ascending order.
func (r Report) Fingerprints() []uint64 {
	return slices.Sorted(slices.Values(r.row(corpusKey).Fingerprints))
}
