package miner

import (
	"context"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/suoxie/suoxie/internal/rounds"
)

// A candidate is a pair of forms, by their rows in the form table, that broke no rule.
type candidate struct {
	short, full uint32
	kept        uint32 // a bit for each character of the full form
	needs       uint32 // articles with both forms
}

func (t *formTable) proposal(c candidate) proposal {
	p := proposal{shortForm: &t.forms[c.short], fullForm: &t.forms[c.full]}
	p.alignment = alignment{kept: c.kept, parts: p.fullForm.Parts, length: int(p.fullForm.Length)}
	p.layout = p.alignment.layout()
	return p
}

// prefixOnly marks, in an index of short forms, a text that only begins one.
const prefixOnly = ^uint32(0)

// pair returns the candidates in the order of their full forms. It never compares all forms
// with all: it walks each full form's subsequences while they begin some short form.
func (t *formTable) pair(ctx context.Context, workers int) ([]candidate, error) {
	var shorts rounds.Index
	for row := range t.forms {
		if f := &t.forms[row]; f.canBeShort() {
			var hash uint64
			for _, r := range f.Text {
				hash = hashRune(hash, r)
				if entry := shorts.At(hash); *entry == 0 {
					*entry = prefixOnly
				}
			}
			*shorts.At(hash) = uint32(row + 1)
		}
	}
	const batch = 4096
	found := make([][]candidate, (len(t.forms)+batch-1)/batch)
	err := rounds.Parallel(ctx, workers, len(found), func(share iter.Seq[int]) error {
		w := subsequenceWalker{table: t, shorts: &shorts}
		for b := range share {
			w.found = w.found[:0]
			for row := b * batch; row < min((b+1)*batch, len(t.forms)); row++ {
				if t.forms[row].canBeFull() {
					w.start(uint32(row))
				}
			}
			found[b] = slices.Clone(w.found)
		}
		return nil
	})
	return slices.Concat(found...), err
}

type subsequenceWalker struct {
	table  *formTable
	shorts *rounds.Index
	found  []candidate

	full     uint32
	runes    []rune
	repeated uint32   // the characters that the full form has more than once
	pairs    []uint64 // its subsequences of two characters
	proposal proposal // the rules would move a local one to the heap
}

func (w *subsequenceWalker) start(full uint32) {
	w.full, w.runes, w.repeated = full, w.runes[:0], 0
	for _, r := range w.table.forms[full].Text {
		if first := slices.Index(w.runes, r); first >= 0 {
			w.repeated |= 1<<first | 1<<len(w.runes)
		}
		w.runes = append(w.runes, r)
	}
	w.pairs = w.pairs[:0]
	for i, first := range w.runes {
		for _, second := range w.runes[i+1:] {
			w.pairs = append(w.pairs, hashRune(hashRune(0, first), second))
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
		longer := hashRune(hash, w.runes[i])
		if kept != 0 {
			entry := w.shorts.Get(longer)
			if entry == 0 {
				continue
			}
			if entry != prefixOnly && entry-1 != w.full {
				w.propose(candidate{short: entry - 1, full: w.full, kept: kept | 1<<i})
			}
		}
		w.walk(longer, kept|1<<i, i+1)
	}
}

func (w *subsequenceWalker) propose(c candidate) {
	if c.kept&w.repeated != 0 {
		c.kept = keptCharacters(&w.table.forms[c.short], &w.table.forms[c.full])
	}
	if w.proposal = w.table.proposal(c); brokenRule(&w.proposal) == "" {
		c.needs = w.proposal.meetingsNeeded()
		w.found = append(w.found, c)
	}
}

// keptCharacters aligns two forms. Characters that stand in a row are taken as they stand:
// 银行 in 银行行长 is no abbreviation of two words.
func keptCharacters(short, full *form) (kept uint32) {
	if before, _, found := strings.Cut(full.Text, short.Text); found {
		return (1<<short.Length - 1) << utf8.RuneCountInString(before)
	}
	for _, i := range align([]rune(short.Text), []rune(full.Text), func(i int) bool { return full.Parts>>i&1 != 0 }) {
		kept |= 1 << i
	}
	return kept
}
