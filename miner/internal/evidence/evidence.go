// Package evidence measures candidates and has them scored. Each file holds one kind of
// Evidence: how it is gathered, and the group of measures that the models see of it.
package evidence

import (
	"context"
	"math"
	"slices"

	"github.com/suoxie/suoxie/internal/rounds"
	"github.com/suoxie/suoxie/miner/internal/candidate"
	"github.com/suoxie/suoxie/miner/internal/measure"
	"github.com/suoxie/suoxie/miner/internal/term"
	"github.com/suoxie/suoxie/miner/internal/text"
)

// Evidence is what is known about a candidate. Each stage of the model adds to it.
type Evidence struct {
	candidate.Met
	candidate.Proposal
	vocabulary *text.Vocabulary

	screen float64
	likeness
	standing
	// first is the score before the candidate is compared with the corpus's other pairs.
	first float64
	peers
	Score float64
}

type pairMeasure = measure.Measure[Evidence]

// Each stage sees the measures of the one before, and more.
var (
	screenGroups = []measure.Group[Evidence]{alignmentGroup, frequencyGroup, boundaryGroup, TagGroup, meetingGroup}
	firstGroups  = append(slices.Clip(screenGroups), contextGroup, rivalGroup)
	FinalGroups  = append(slices.Clip(firstGroups), peerGroup)

	ScreenStage = measure.NewStage("screen", (*Evidence).pair, screenGroups...)
	FirstStage  = measure.NewStage("first", (*Evidence).pair, firstGroups...)
	FinalStage  = measure.NewStage("final", (*Evidence).pair, FinalGroups...)
)

func (e *Evidence) pair() (short, full string) { return e.ShortForm.Text, e.FullForm.Text }

// minScreenScore lets through the candidates whose contexts are worth comparing.
const minScreenScore = 0.02

// Weigh returns the likely candidates with their scores.
func Weigh(ctx context.Context, c *text.Corpus, table *term.Table, candidates []candidate.Met, score measure.Scorer) ([]Evidence, error) {
	finalists, err := screenCandidates(ctx, c, table, candidates, score)
	if err != nil {
		return nil, err
	}
	if err := compareContexts(ctx, c, planContexts(c, table, finalists), finalists); err != nil {
		return nil, err
	}
	if err := each(ctx, c, finalists, rivalRanker(finalists)); err != nil {
		return nil, err
	}
	if err := rate(ctx, FirstStage, finalists, score, func(e *Evidence) *float64 { return &e.first }); err != nil {
		return nil, err
	}
	if err := each(ctx, c, finalists, peerConsultant(finalists)); err != nil {
		return nil, err
	}
	return finalists, rate(ctx, FinalStage, finalists, score, func(e *Evidence) *float64 { return &e.Score })
}

// screenCandidates returns the likely candidates. They hold copies, so that the table can be freed.
func screenCandidates(ctx context.Context, c *text.Corpus, table *term.Table, candidates []candidate.Met, score measure.Scorer) ([]Evidence, error) {
	view := func(i int, e *Evidence) *Evidence {
		e.Met, e.Proposal, e.vocabulary = candidates[i], candidates[i].Proposal(table), c.Vocabulary
		return e
	}
	scores, err := score(ctx, ScreenStage.ViewSheet(len(candidates), view, func(i int) (string, string) {
		return table.Forms[candidates[i].Short].Text, table.Forms[candidates[i].Full].Text
	}))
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
	passed := 0
	for _, p := range scores {
		passed += int(measure.Count(p >= minScreenScore))
	}
	finalists := make([]Evidence, 0, passed)
	for i, p := range scores {
		if p >= minScreenScore {
			e := *view(i, &Evidence{screen: p})
			e.Meeting, e.ShortForm, e.FullForm = new(*e.Meeting), keep(e.Short), keep(e.Full)
			finalists = append(finalists, e)
		}
	}
	return finalists, nil
}

func each(ctx context.Context, c *text.Corpus, finalists []Evidence, visit func(*Evidence)) error {
	return rounds.Each(ctx, c.Workers, len(finalists), func() func(int) { return func(i int) { visit(&finalists[i]) } })
}

// rate has a stage score the finalists, into the given field.
func rate(ctx context.Context, at *measure.Stage[Evidence], finalists []Evidence, score measure.Scorer, field func(*Evidence) *float64) error {
	s := at.Sheet(finalists)
	s.Importance = func(i int) float64 { return finalists[i].importance() }
	scores, err := score(ctx, s)
	for i, p := range scores {
		*field(&finalists[i]) = p
	}
	return err
}

// importance weighs common pairs and names up. They are few, but an error in one does the most harm.
func (e *Evidence) importance() float64 {
	common := 0.4 + math.Log2(1+float64(min(e.ShortForm.Docs, e.FullForm.Docs, 255)))/5
	return common * (1 + measure.Is(e.FullForm.FirstTag == text.TagPlace || e.FullForm.FirstTag == text.TagOrganisation))
}
