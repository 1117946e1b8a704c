// Package evidence measures candidates and has them scored. Each file holds one kind of
// evidence: how it is gathered, and the group of measures that the models see of it.
package evidence

import (
	"context"
	"math"
	"slices"

	"github.com/suoxie/suoxie/internal/rounds"
	"github.com/suoxie/suoxie/miner/internal/candidate"
	"github.com/suoxie/suoxie/miner/internal/define"
	"github.com/suoxie/suoxie/miner/internal/measure"
	"github.com/suoxie/suoxie/miner/internal/term"
	"github.com/suoxie/suoxie/miner/internal/text"
)

// Evidence is what is known about a candidate. Each stage of the model adds to it.
type Evidence struct {
	candidate.Met
	candidate.Proposal
	vocabulary *text.Vocabulary

	formation, screen, wording, salienceWords float64
	likeness
	lettering
	afterLeft, beforeRight substitution
	standing
	// first is the score before the candidate is compared with the corpus's other pairs.
	first float64
	peers
	overview
	// Score is the probability that the pair is right, and Salience that it is salient if so.
	Score, Salience float64
}

type pairMeasure = measure.Measure[Evidence]

// Each stage sees the measures of the one before, and more.
var (
	screenGroups = []measure.Group[Evidence]{alignmentGroup, formationGroup, frequencyGroup, boundaryGroup, tagGroup, meetingGroup}
	firstGroups  = append(slices.Clip(screenGroups), wordingGroup, salienceGroup, contextGroup, letterGroup, phraseGroup, rivalGroup)
	FinalGroups  = append(slices.Clip(firstGroups), peerGroup, abbreviationGroup)

	ScreenStage = measure.NewStage("screen", (*Evidence).pair, screenGroups...)
	FirstStage  = measure.NewStage("first", (*Evidence).pair, firstGroups...)
	FinalStage  = measure.NewStage("final", (*Evidence).pair, FinalGroups...)
)

func (e *Evidence) pair() (short, full string) { return e.ShortForm.Text, e.FullForm.Text }

// Weigh returns the likely candidates with their scores.
func Weigh(ctx context.Context, c *text.Corpus, table *term.Table, candidates []candidate.Met, defined []define.Definition, score measure.Scorer) ([]Evidence, error) {
	finalists, err := screenCandidates(ctx, c, table, candidates, score)
	if err != nil {
		return nil, err
	}
	if err := compareContexts(ctx, c, planContexts(c, table, finalists), table.Counts(), finalists); err != nil {
		return nil, err
	}
	if err := rate(ctx, WordingStage, finalists, score, func(e *Evidence) *float64 { return &e.wording }); err != nil {
		return nil, err
	}
	if err := rate(ctx, SalienceWordsStage, finalists, score, func(e *Evidence) *float64 { return &e.salienceWords }); err != nil {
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
	if err := each(ctx, c, finalists, overseer(finalists, defined)); err != nil {
		return nil, err
	}
	if err := rate(ctx, SalienceStage, finalists, score, func(e *Evidence) *float64 { return &e.Salience }); err != nil {
		return nil, err
	}
	return finalists, rate(ctx, FinalStage, finalists, score, func(e *Evidence) *float64 { return &e.Score })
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

// importance weighs common abbreviations and names up. They are few, but readers meet them most.
func (e *Evidence) importance() float64 {
	common := 0.3 + (math.Log2(float64(min(e.ShortForm.Docs+1, 512)))+math.Log2(float64(min(e.FullForm.Docs+1, 64))))/10
	return common * (1 + measure.Is(e.FullForm.FirstTag == text.TagPlace || e.FullForm.FirstTag == text.TagOrganisation))
}
