// Package candidate proposes pairs of forms, and counts how the two forms meet in articles.
// Each source of candidates has a file, and a line in sources.
package candidate

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/suoxie/suoxie/internal/han"
	"github.com/suoxie/suoxie/internal/rounds"
	"github.com/suoxie/suoxie/miner/internal/align"
	"github.com/suoxie/suoxie/miner/internal/term"
	"github.com/suoxie/suoxie/miner/internal/text"
)

// A source proposes candidates, in batches.
type source func(ctx context.Context, c *text.Corpus, table *term.Table) ([][]Candidate, error)

// sources are asked in this order.
var sources = []source{bySubsequence, bySeeking, byJoining}

// An Origin says how a pair was proposed. One that has several keeps the first.
// Models know the numbers, so a new one goes last.
type Origin uint8

const (
	fromRules Origin = iota
	fromFrequentShort
	fromSeeking
	fromJoining
)

// Steps are the package's rounds, for a cluster's workers.
var Steps = []rounds.Step{seekFullForms, gatherLists, countMeetings}

// A Candidate is a pair of forms, by their rows in the form table.
type Candidate struct {
	Short, Full uint32
	kept        uint32 // a bit for each character of the full form
	needs       uint8  // articles with both forms
	Origin      Origin
}

// Propose returns the candidates of all sources whose forms meet often enough. It seals the table.
func Propose(ctx context.Context, c *text.Corpus, table *term.Table) ([]Met, error) {
	var found [][]Candidate
	for _, find := range sources {
		batches, err := find(ctx, c, table)
		if err != nil {
			return nil, err
		}
		found = append(found, batches...)
	}
	table.Seal()
	met, err := meet(ctx, c.Shards, table, inOrder(found, len(table.Forms)))
	return slices.CompactFunc(met, func(a, b Met) bool { return a.pair() == b.pair() }), err
}

// inOrder sorts the candidates by full form, which it does by counting, then by short form and origin.
func inOrder(found [][]Candidate, forms int) []Candidate {
	next := make([]uint32, forms+1)
	for _, candidates := range found {
		for _, c := range candidates {
			next[c.Full+1]++
		}
	}
	for row := range forms {
		next[row+1] += next[row]
	}
	all := make([]Candidate, next[forms])
	for _, candidates := range found {
		for _, c := range candidates {
			all[next[c.Full]] = c
			next[c.Full]++
		}
	}
	start := uint32(0)
	for _, end := range next {
		slices.SortFunc(all[start:end], func(a, b Candidate) int {
			return cmp.Or(cmp.Compare(a.Short, b.Short), cmp.Compare(a.Origin, b.Origin), cmp.Compare(a.kept, b.kept))
		})
		start = end
	}
	return all
}

func (c Candidate) pair() uint64 { return uint64(c.Full)<<32 | uint64(c.Short) }

// A Proposal is a candidate with its forms, aligned.
type Proposal struct {
	ShortForm, FullForm *term.Form
	align.Alignment
	align.Layout
}

// Proposal looks the candidate's forms up, and aligns them.
func (c Candidate) Proposal(t *term.Table) Proposal {
	p := Proposal{ShortForm: &t.Forms[c.Short], FullForm: &t.Forms[c.Full]}
	p.Alignment = align.Alignment{Kept: c.kept, Parts: p.FullForm.Parts, Length: int(p.FullForm.Length)}
	p.Layout = p.Alignment.Layout()
	return p
}

// keptCharacters aligns two forms. Characters that stand in a row are taken as they stand:
// 银行 in 银行行长 is no abbreviation of two words.
func keptCharacters(short, full *term.Form) (kept uint32) {
	if before, _, found := strings.Cut(full.Text, short.Text); found {
		return (1<<short.Length - 1) << han.Length(before)
	}
	for _, i := range align.Kept([]rune(short.Text), []rune(full.Text), func(i int) bool { return full.Parts>>i&1 != 0 }) {
		kept |= 1 << i
	}
	return kept
}
