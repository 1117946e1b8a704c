package candidate

import (
	"context"

	"github.com/suoxie/suoxie/miner/internal/term"
	"github.com/suoxie/suoxie/miner/internal/text"
)

// bySubsequence pairs the forms whose LCS is the whole short one, and that break no rule.
func bySubsequence(ctx context.Context, c *text.Corpus, t *term.Table) ([]Candidate, error) {
	return pairAll(ctx, c, t, indexShorts(t, (*term.Form).CanBeShort), fullForms(t), func(p *Proposal) (uint8, bool) {
		if p.BrokenRule() >= 0 {
			return 0, false
		}
		return p.meetingsNeeded(), true
	})
}

// fullForms returns the rows that could be full forms.
func fullForms(t *term.Table) (rows []uint32) {
	for row := range t.Forms {
		if t.Forms[row].CanBeFull() {
			rows = append(rows, uint32(row))
		}
	}
	return rows
}
