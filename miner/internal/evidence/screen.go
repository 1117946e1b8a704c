package evidence

import (
	"cmp"
	"context"
	"slices"

	"github.com/suoxie/suoxie/miner/internal/candidate"
	"github.com/suoxie/suoxie/miner/internal/measure"
	"github.com/suoxie/suoxie/miner/internal/term"
	"github.com/suoxie/suoxie/miner/internal/text"
)

// minScreenScore lets through the candidates whose contexts are worth comparing.
const minScreenScore = 0.05

// screenCandidates returns the likely candidates. They hold copies, so that the table can be freed.
func screenCandidates(ctx context.Context, c *text.Corpus, table *term.Table, candidates []candidate.Met, score measure.Scorer) ([]Evidence, error) {
	var formations []float64
	view := func(i int, e *Evidence) *Evidence {
		e.Met, e.Proposal, e.vocabulary = candidates[i], candidates[i].Proposal(table), c.Vocabulary
		if formations != nil {
			e.formation = formations[i]
		}
		return e
	}
	pair := func(i int) (string, string) {
		return table.Forms[candidates[i].Short].Text, table.Forms[candidates[i].Full].Text
	}
	formations, err := score(ctx, FormationStage.ViewSheet(len(candidates), view, pair))
	if err != nil {
		return nil, err
	}
	scores, err := score(ctx, ScreenStage.ViewSheet(len(candidates), view, pair))
	if err != nil {
		return nil, err
	}
	kept := map[uint32]*term.Form{}
	keep := func(row uint32) *term.Form {
		if kept[row] == nil {
			kept[row] = new(table.Forms[row])
		}
		return kept[row]
	}
	passed := pass(table, candidates, scores)
	finalists := make([]Evidence, 0, len(passed))
	for _, i := range passed {
		e := *view(i, &Evidence{screen: scores[i]})
		e.Meeting, e.ShortForm, e.FullForm = new(*e.Meeting), keep(e.Short), keep(e.Full)
		finalists = append(finalists, e)
	}
	return finalists, nil
}

// A common short form keeps its best few candidates from a lower score on, since missing it costs more.
const (
	minCommonDocs  = 10
	minCommonScore = 0.006
	keptOfCommon   = 3
)

// pass returns the rows of the candidates that get through the screen, in order.
func pass(table *term.Table, candidates []candidate.Met, scores []float64) (passed []int) {
	var doubtful []int
	taken := map[uint32]int{}
	for i, p := range scores {
		if short := candidates[i].Short; p >= minScreenScore {
			passed, taken[short] = append(passed, i), taken[short]+1
		} else if p >= minCommonScore && table.Forms[short].Docs >= minCommonDocs {
			doubtful = append(doubtful, i)
		}
	}
	slices.SortStableFunc(doubtful, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	for _, i := range doubtful {
		if short := candidates[i].Short; taken[short] < keptOfCommon {
			passed, taken[short] = append(passed, i), taken[short]+1
		}
	}
	slices.Sort(passed)
	return passed
}
