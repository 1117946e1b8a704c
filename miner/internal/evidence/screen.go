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

// The scores from which a candidate's contexts are worth comparing. Missing a common short form
// costs more, so it needs less, and keeps its best few candidates from a still lower score on.
const (
	minRareScore, minCommonScore, minBestScore = 0.2, 0.1, 0.02
	minCommonDocs, keptOfCommon                = 10, 3
)

// pass returns the rows of the candidates that get through the screen, in order.
func pass(table *term.Table, candidates []candidate.Met, scores []float64) (passed []int) {
	var doubtful []int
	taken := map[uint32]int{}
	for i, p := range scores {
		if p < minBestScore {
			continue
		}
		short := candidates[i].Short
		if common := table.Forms[short].Docs >= minCommonDocs; p >= minRareScore || common && p >= minCommonScore {
			passed, taken[short] = append(passed, i), taken[short]+1
		} else if common {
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
