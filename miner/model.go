package miner

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"sync"

	"github.com/suoxie/suoxie/internal/scorecard"
	"github.com/suoxie/suoxie/miner/internal/define"
	"github.com/suoxie/suoxie/miner/internal/evidence"
	"github.com/suoxie/suoxie/miner/internal/measure"
)

type card = scorecard.Card

// A Model holds a two-class maximum-entropy model for each stage of the evidence method.
// Its features are ranges of measures, and words and characters that at least three
// abbreviations share: it names no abbreviation and no pair.
type Model struct {
	cards map[string]*card
	// lean is how far the pairs' odds follow their worth to readers. With 0 they stay as they are.
	lean float64
}

//go:embed model.json
var embeddedModelFile []byte

var embeddedModel = sync.OnceValues(func() (*Model, error) { return LoadModel(bytes.NewReader(embeddedModelFile)) })

// modelFormat is the version of a model's file. Adding a measure does not change it.
const modelFormat = 2

// stageColumns holds the measures of each stage.
var stageColumns = map[string][]scorecard.Column{
	define.EdgeStage.Name: define.EdgeStage.Columns, define.TrustStage.Name: define.TrustStage.Columns,
	evidence.ScreenStage.Name: evidence.ScreenStage.Columns, evidence.FirstStage.Name: evidence.FirstStage.Columns, evidence.FinalStage.Name: evidence.FinalStage.Columns,
	kindStage.Name:             kindStage.Columns,
	define.EdgeWordsStage.Name: nil, define.FormationStage.Name: nil, evidence.FormationStage.Name: nil, evidence.WordingStage.Name: nil,
	kindWordsStage.Name: nil, evidence.SalienceWordsStage.Name: nil, evidence.SalienceStage.Name: evidence.SalienceStage.Columns,
}

type modelFile struct {
	Format int              `json:"suoxie_model"`
	Lean   float64          `json:"lean"`
	Stages map[string]*card `json:"stages"`
}

// LoadModel reads a model that [Model.Save] wrote.
func LoadModel(r io.Reader) (*Model, error) {
	var file modelFile
	switch err := json.NewDecoder(r).Decode(&file); {
	case file.Format > modelFormat:
		return nil, fmt.Errorf("the model has format %d, from a newer version of suoxie", file.Format)
	case err != nil:
		return nil, fmt.Errorf("not a suoxie model, or a damaged one: %w", err)
	case file.Format < 1 || file.Stages == nil || file.Lean < 0 || file.Lean > 2*defaultLean:
		return nil, errors.New("not a suoxie model")
	}
	if file.Format == 1 {
		upgradeFormat1(file.Stages)
	}
	for _, stage := range slices.Sorted(maps.Keys(stageColumns)) {
		if err := file.Stages[stage].Arrange(stageColumns[stage]); err != nil {
			return nil, fmt.Errorf("the model's %s stage is damaged, or from a newer version of suoxie: %w", stage, err)
		}
	}
	return &Model{cards: file.Stages, lean: file.Lean}, nil
}

// upgradeFormat1 gives a model of format 1 empty stages of words and of salience, and has it refuse the kinds of
// candidate and definition that it was never trained on.
func upgradeFormat1(cards map[string]*card) {
	const never = -30
	for stage, columns := range stageColumns {
		if columns == nil {
			cards[stage] = new(card)
		}
	}
	// Its probability is exactly 0, which says that the salience is not known.
	cards[evidence.SalienceStage.Name] = &card{Bias: -1000, Columns: []scorecard.Binned{{Column: evidence.SalienceStage.Columns[0], Weights: []float32{0}}}}
	for stage, veto := range map[string]scorecard.Binned{
		evidence.ScreenStage.Name: {Column: scorecard.Column{Name: "source", Unordered: true}, Cuts: []float32{0}, Weights: []float32{never, 0}},
		define.TrustStage.Name:    {Column: scorecard.Column{Name: "loose-cue"}, Cuts: []float32{1}, Weights: []float32{0, never}},
	} {
		if c := cards[stage]; c != nil {
			c.Columns = append(c.Columns, veto)
		}
	}
}

// Save writes the model as JSON.
func (m *Model) Save(w io.Writer) error {
	data, err := json.Marshal(modelFile{modelFormat, m.lean, m.cards})
	if err != nil {
		return err
	}
	// A line for each object keeps the file readable and its diffs small.
	_, err = w.Write(append(bytes.ReplaceAll(data, []byte(`{"`), []byte("\n{\""))[1:], '\n'))
	return err
}

// scorer scores each sheet by its stage's card.
func (m *Model) scorer(workers int) measure.Scorer {
	return func(ctx context.Context, s *measure.Sheet) ([]float64, error) {
		judge := m.cards[s.Stage]
		return s.Score(ctx, workers, func(int) *card { return judge })
	}
}
