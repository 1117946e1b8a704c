// Package term counts the runs of words that a corpus repeats, keeps those that could be an
// abbreviation or a full form, and finds their mentions.
package term

import (
	"context"
	"slices"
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
	// The table is the largest thing in memory. Room for the rarer forms spares it a copy.
	t := &Table{Forms: make([]Form, 0, 2*forms.Len()), terms: *counted}
	t.enter(forms)
	return t, nil
}

// enter makes forms of the records that the table lacks, and returns the rows of all. Their texts
// share one string, so that the garbage collector has one object to visit for millions.
func (t *Table) enter(records rounds.Table[Record]) []uint32 {
	rows, added := make([]uint32, records.Len()), records.Values[:0]
	t.rows.Reserve(len(rows))
	size := 0
	for i, r := range records.Values {
		row := t.rows.At(records.Keys[i])
		if *row == 0 {
			added, size = append(added, r), size+len("一")*int(r.Length)+1
			*row = uint32(len(t.Forms) + len(added))
		}
		rows[i] = *row - 1
	}
	var texts strings.Builder
	var spelled []byte
	texts.Grow(size)
	t.Forms = slices.Grow(t.Forms, len(added))
	for i := range added {
		spelled = append(added[i].appendText(spelled[:0]), '\n')
		texts.Write(spelled)
		t.Forms = append(t.Forms, Form{Text: texts.String()[texts.Len()-len(spelled) : texts.Len()-1], Use: added[i].Use})
	}
	t.texts = append(t.texts, texts.String())
	return rows
}

// Find returns the form with the given text, or one that was never used.
func (t *Table) Find(key string) *Form {
	if row := t.rows.Get(text.Hash(key)); row != 0 {
		return &t.Forms[row-1]
	}
	return &Form{Text: key}
}

// Count returns how often a text stands as a run of tokens, or 0 if that is below the floor.
func (t *Table) Count(key string) float64 { return t.CountOf(text.Hash(key)) }

// CountOf is [Table.Count] for the text's id.
func (t *Table) CountOf(id uint64) float64 { return float64(t.terms.Counts.Get(id)) }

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

// Rows numbers the forms by their ids, for a round's plan.
func (t *Table) Rows() rounds.Index { return t.rows }

// Counts returns a table that only counts, so that the forms can be freed.
func (t *Table) Counts() *Table { return &Table{terms: t.terms} }
