package candidate

import (
	"context"
	"iter"
	"slices"

	"github.com/suoxie/suoxie/internal/rounds"
	"github.com/suoxie/suoxie/miner/internal/term"
	"github.com/suoxie/suoxie/miner/internal/text"
)

// prefixOnly marks, in an index of short forms, a text that only begins one.
const prefixOnly = ^uint32(0)

// indexShorts maps the ids of the wanted forms to their rows, from 1, and those of their prefixes to prefixOnly.
func indexShorts(t *term.Table, wanted func(*term.Form) bool) *rounds.Index {
	shorts := new(rounds.Index)
	for row := range t.Forms {
		if f := &t.Forms[row]; wanted(f) {
			var hash uint64
			for _, r := range f.Text {
				hash = text.HashRune(hash, r)
				if entry := shorts.At(hash); *entry == 0 {
					*entry = prefixOnly
				}
			}
			*shorts.At(hash) = uint32(row + 1)
		}
	}
	return shorts
}

// An admission says whether a proposal is a candidate, once so many articles use both its forms.
type admission func(*Proposal) (meetings uint8, admitted bool)

// pairAll returns the admitted pairs whose LCS is the whole short form. It never compares all
// forms with all: it walks each full form's subsequences while they begin some short form.
func pairAll(ctx context.Context, c *text.Corpus, t *term.Table, shorts *rounds.Index, fulls []uint32, admit admission) ([]Candidate, error) {
	batches := slices.Collect(slices.Chunk(fulls, 4096))
	found := make([][]Candidate, len(batches))
	err := rounds.Parallel(ctx, c.Workers, len(found), func(share iter.Seq[int]) error {
		w := subsequenceWalker{table: t, shorts: shorts, admit: admit}
		for b := range share {
			w.found = w.found[:0]
			for _, row := range batches[b] {
				w.start(row)
			}
			found[b] = slices.Clone(w.found)
		}
		return nil
	})
	return slices.Concat(found...), err
}

type subsequenceWalker struct {
	table  *term.Table
	shorts *rounds.Index
	found  []Candidate
	admit  admission

	full     uint32
	runes    []rune
	repeated uint32   // the characters that the full form has more than once
	pairs    []uint64 // its subsequences of two characters
	proposal Proposal // the rules would move a local one to the heap
}

func (w *subsequenceWalker) start(full uint32) {
	w.full, w.runes, w.repeated = full, w.runes[:0], 0
	for _, r := range w.table.Forms[full].Text {
		if first := slices.Index(w.runes, r); first >= 0 {
			w.repeated |= 1<<first | 1<<len(w.runes)
		}
		w.runes = append(w.runes, r)
	}
	w.pairs = w.pairs[:0]
	for i, first := range w.runes {
		for _, second := range w.runes[i+1:] {
			w.pairs = append(w.pairs, text.HashRune(text.HashRune(0, first), second))
		}
	}
	w.shorts.Warm(w.pairs)
	w.walk(0, 0, 0)
}

// walk extends the subsequence with the given hash and characters by those from the next on.
func (w *subsequenceWalker) walk(hash uint64, kept uint32, next int) {
	for i := next; i < len(w.runes); i++ {
		if w.repeated>>i&1 != 0 && slices.Contains(w.runes[next:i], w.runes[i]) {
			continue // the same subsequence again
		}
		longer := text.HashRune(hash, w.runes[i])
		if kept != 0 {
			entry := w.shorts.Get(longer)
			if entry == 0 {
				continue
			}
			if entry != prefixOnly && entry-1 != w.full {
				w.propose(Candidate{Short: entry - 1, Full: w.full, kept: kept | 1<<i})
			}
		}
		w.walk(longer, kept|1<<i, i+1)
	}
}

func (w *subsequenceWalker) propose(c Candidate) {
	if c.kept&w.repeated != 0 {
		c.kept = keptCharacters(&w.table.Forms[c.Short], &w.table.Forms[c.Full])
	}
	w.proposal = c.Proposal(w.table)
	if needs, admitted := w.admit(&w.proposal); admitted {
		c.needs = needs
		w.found = append(w.found, c)
	}
}
