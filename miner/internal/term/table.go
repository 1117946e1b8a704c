// Package term counts the runs of words that a corpus repeats, keeps those that could be an
// abbreviation or a full form, and finds their mentions.
package term

import (
	"context"
	"strings"

	"github.com/suoxie/suoxie/internal/rounds"
	"github.com/suoxie/suoxie/miner/internal/text"
)

// A Table holds the forms of a corpus in the order of their ids, and the counts of all its terms.
// The zero value is that of an empty corpus.
type Table struct {
	Forms []Form
	rows  rounds.Index
	terms terms
	// texts hold the text of every form, a line each.
	texts []string
}

// Steps are the package's rounds, for a cluster's workers.
var Steps = []rounds.Step{countRuns, collectForms, gatherNames}

// Collect counts the corpus's terms and forms.
func Collect(ctx context.Context, c *text.Corpus) (*Table, error) {
	counted, err := countTerms(ctx, c.Shards, c.Words, c.Vocabulary.Tokens)
	if err != nil {
		return nil, err
	}
	forms, err := collectForms.Run(ctx, c.Shards, counted)
	if err != nil {
		return nil, err
	}
	t := &Table{Forms: forms.Values, rows: rounds.NewIndex(forms.Len()), terms: *counted}
	t.packTexts(t.Forms)
	for i, key := range forms.Keys {
		*t.rows.At(key) = uint32(i + 1)
	}
	return t, nil
}

// packTexts moves the forms' texts into one string. The garbage collector then has one object to
// visit for millions, and a pass over the rows reads memory in order.
func (t *Table) packTexts(forms []Form) {
	var texts strings.Builder
	size := 0
	for i := range forms {
		size += len(forms[i].Text) + 1
	}
	texts.Grow(size)
	for i := range forms {
		start := texts.Len()
		texts.WriteString(forms[i].Text)
		forms[i].Text = texts.String()[start:]
		texts.WriteByte('\n')
	}
	t.texts = append(t.texts, texts.String())
}

// Find returns the form with the given text, or one that was never used.
func (t *Table) Find(key string) *Form {
	if row := t.rows.Get(text.Hash(key)); row != 0 {
		return &t.Forms[row-1]
	}
	return &Form{Text: key}
}

// Count returns how often a text stands as a run of tokens, or 0 if that is below the floor.
func (t *Table) Count(key string) float64 { return float64(t.terms.Counts.Get(text.Hash(key))) }

// Keys returns a function that lists the text of every form. It does not keep the table in memory.
func (t *Table) Keys() func() []string {
	texts, forms := t.texts, len(t.Forms)
	return func() []string {
		keys := make([]string, 0, forms)
		for _, lines := range texts {
			for line := range strings.Lines(lines) {
				keys = append(keys, line[:len(line)-1])
			}
		}
		return keys
	}
}

// Seal frees what only [Table.Add] and [Table.Find] need. Neither may be called afterwards.
func (t *Table) Seal() { t.rows = rounds.Index{} }

// Terms returns the counts of all terms by their ids, for a round's plan.
func (t *Table) Terms() rounds.Index { return t.terms.Counts }
