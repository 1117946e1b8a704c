package candidate

import (
	"context"
	"math"

	"github.com/suoxie/suoxie/miner/internal/term"
	"github.com/suoxie/suoxie/miner/internal/text"
)

// bySubsequence pairs the forms whose LCS is the whole short one. The pair must break no rule,
// unless its short form is frequent.
func bySubsequence(ctx context.Context, c *text.Corpus, t *term.Table) ([][]Candidate, error) {
	shorts, fulls := indexShorts(t, (*term.Form).CanBeShort), rowsOf(t, (*term.Form).CanBeFull)
	return pairAll(ctx, c, t, shorts, fulls, func(p *Proposal, admit func(Origin, uint8)) {
		byRules := uint8(math.MaxUint8)
		if p.BrokenRule() < 0 {
			byRules = p.meetingsNeeded()
			admit(fromRules, byRules)
		}
		if byRules > 0 && isFrequent(p.ShortForm) {
			if needs, admitted := admitFrequent(p); admitted && needs < byRules {
				admit(fromFrequentShort, needs)
			}
		}
	})
}
