package miner

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"sync"

	"github.com/suoxie/suoxie/internal/rounds"
	"github.com/suoxie/suoxie/internal/scorecard"
)

type card = scorecard.Card

// A Model holds a two-class maximum-entropy model for each stage of the evidence method.
// Its features are ranges of measures: it names no abbreviation and no full form.
type Model struct {
	cards map[string]*card
}

//go:embed model.json
var embeddedModelFile []byte

var embeddedModel = sync.OnceValues(func() (*Model, error) { return LoadModel(bytes.NewReader(embeddedModelFile)) })

func stageColumns() map[string][]scorecard.Column {
	columns := map[string][]scorecard.Column{}
	columns[stageEdge], _ = columnsOf(edgeMeasures)
	columns[stageDefinition], _ = columnsOf(definitionMeasures)
	columns[stageScreen], _ = columnsOf(screenMeasures)
	columns[stageFirst], _ = columnsOf(firstMeasures)
	columns[stageFinal], _ = columnsOf(finalMeasures)
	columns[stageKind], _ = columnsOf(kindMeasures)
	return columns
}

// modelFormat is the version of a model's file. Adding a measure does not change it.
const modelFormat = 1

type modelFile struct {
	Format int              `json:"suoxie_model"`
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
	case file.Format != modelFormat:
		return nil, errors.New("not a suoxie model")
	}
	columns := stageColumns()
	for _, stage := range stages {
		if err := file.Stages[stage.name].Arrange(columns[stage.name]); err != nil {
			return nil, fmt.Errorf("the model's %s stage is damaged, or from a newer version of suoxie: %w", stage.name, err)
		}
	}
	return &Model{cards: file.Stages}, nil
}

// Save writes the model as JSON.
func (m *Model) Save(w io.Writer) error {
	data, err := json.Marshal(modelFile{modelFormat, m.cards})
	if err != nil {
		return err
	}
	// A line for each object keeps the file readable and its diffs small.
	_, err = w.Write(append(bytes.ReplaceAll(data, []byte(`{"`), []byte("\n{\""))[1:], '\n'))
	return err
}

// score returns the probability of each row, by the card that is to judge it.
func (s *sheet) score(ctx context.Context, workers int, judge func(row int) *card) ([]float64, error) {
	const batch = 1024
	scores := make([]float64, s.rows)
	return scores, rounds.Parallel(ctx, workers, (s.rows+batch-1)/batch, func(share iter.Seq[int]) error {
		read, values := s.reader(), make([]float32, len(s.columns))
		for b := range share {
			for row := b * batch; row < min((b+1)*batch, s.rows); row++ {
				read(row, values)
				scores[row] = judge(row).Probability(values)
			}
		}
		return nil
	})
}
