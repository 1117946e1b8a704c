package candidate

import (
	"context"
	"iter"
	"slices"

	"github.com/suoxie/suoxie/internal/rounds"
	"github.com/suoxie/suoxie/miner/internal/term"
	"github.com/suoxie/suoxie/miner/internal/text"
)

// indexShorts numbers the wanted forms by their rows.
func indexShorts(t *term.Table, wanted func(*term.Form) bool) *term.FormIndex {
	rows := rowsOf(t, wanted)
	shorts := term.NewFormIndex(len(rows))
	for _, row := range rows {
		shorts.Set(t.Forms[row].Text, row)
	}
	return &shorts
}

func rowsOf(t *term.Table, wanted func(*term.Form) bool) (rows []uint32) {
	for row := range t.Forms {
		if wanted(&t.Forms[row]) {
			rows = append(rows, uint32(row))
		}
	}
	return rows
}

// An admission calls admit if a proposal is a candidate, once so many articles use both its forms.
type admission func(p *Proposal, admit func(origin Origin, meetings uint8))

// pairAll returns the admitted pairs whose LCS is the whole short form. It never compares all
// forms with all: it walks each full form's subsequences while they begin some short form.
func pairAll(ctx context.Context, c *text.Corpus, t *term.Table, shorts *term.FormIndex, fulls []uint32, judge admission) ([][]Candidate, error) {
	batches := slices.Collect(slices.Chunk(fulls, 4096))
	found := make([][]Candidate, len(batches))
	err := rounds.Parallel(ctx, c.Workers, len(found), func(share iter.Seq[int]) error {
		w := subsequenceWalker{table: t, shorts: shorts, judge: judge}
		w.admit = func(origin Origin, meetings uint8) {
			w.candidate.Origin, w.candidate.needs = origin, meetings
			w.found = append(w.found, w.candidate)
		}
		for b := range share {
			w.found = w.found[:0]
			for _, row := range batches[b] {
				w.start(row)
			}
			found[b] = slices.Clone(w.found)
		}
		return nil
	})
	return found, err
}

type subsequenceWalker struct {
	table  *term.Table
	shorts *term.FormIndex
	found  []Candidate
	judge  admission
	admit  func(Origin, uint8)

	full      uint32
	runes     []rune
	repeated  uint32 // the characters that the full form has more than once
	candidate Candidate
	proposal  Proposal // the rules would move a local one to the heap
}

func (w *subsequenceWalker) start(full uint32) {
	w.full, w.runes, w.repeated = full, w.runes[:0], 0
	for _, r := range w.table.Forms[full].Text {
		if first := slices.Index(w.runes, r); first >= 0 {
			w.repeated |= 1<<first | 1<<len(w.runes)
		}
		w.runes = append(w.runes, r)
	}
	w.walk(0, 0, 0)
}

// walk extends the subsequence with the given hash and characters by those from the next on.
func (w *subsequenceWalker) walk(hash uint64, kept uint32, next int) {
	for i := next; i < len(w.runes); i++ {
		if w.repeated>>i&1 != 0 && slices.Contains(w.runes[next:i], w.runes[i]) {
			continue // the same subsequence again
		}
		longer := text.HashRune(hash, w.runes[i])
		form, goesOn := w.shorts.Sift(longer)
		if form && kept != 0 {
			if row := w.shorts.Numbers.Get(longer); row != 0 && row-1 != w.full {
				w.propose(Candidate{Short: row - 1, Full: w.full, kept: kept | 1<<i})
			}
		}
		if goesOn {
			w.walk(longer, kept|1<<i, i+1)
		}
	}
}

func (w *subsequenceWalker) propose(c Candidate) {
	if c.kept&w.repeated != 0 {
		c.kept = keptCharacters(&w.table.Forms[c.Short], &w.table.Forms[c.Full])
	}
	w.candidate, w.proposal = c, c.Proposal(w.table)
	w.judge(&w.proposal, w.admit)
}
