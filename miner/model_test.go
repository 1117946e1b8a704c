package miner

import (
	"bytes"
	"context"
	"errors"
	"iter"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/suoxie/suoxie/corpus"
	"github.com/suoxie/suoxie/internal/han"
	"github.com/suoxie/suoxie/miner/internal/define"
	"github.com/suoxie/suoxie/miner/internal/evidence"
	"github.com/suoxie/suoxie/miner/internal/measure"
)

func TestTheEmbeddedModelSavesAsItWasLoaded(t *testing.T) {
	model, err := embeddedModel()
	if err != nil {
		t.Fatal(err)
	}
	var saved bytes.Buffer
	if err := model.Save(&saved); err != nil || !bytes.Equal(saved.Bytes(), embeddedModelFile) {
		t.Errorf("the saved model differs (%v)", err)
	}
}

func TestAFileThatIsNoModelIsRefused(t *testing.T) {
	whole := string(embeddedModelFile)
	for _, file := range []string{"", "{}", "null", `{"suoxie_model":1}`, `{"suoxie_model":2}`, `{"suoxie_model":3}`, whole[:len(whole)/2], strings.Replace(whole, "short-length", "other", 1)} {
		if _, err := LoadModel(strings.NewReader(file)); err == nil {
			t.Errorf("%.20q: accepted", file)
		}
	}
}

// Every later version must open the fixture, which train made from the sample.
// To keep it small, it has only the first conjunction of each stage.
func TestAModelOfFormat1Mines(t *testing.T) {
	file, err := os.Open("testdata/format1.model.json")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	model, err := LoadModel(file)
	if err != nil {
		t.Fatal(err)
	}
	result := mineWith(t, newMiner(t, func(o *Options) { o.Model, o.MinScore = model, 0.5 }), sampleDocs())
	if _, found := find(result.Pairs, "北大", "北京大学"); !found || reflect.DeepEqual(result.Pairs[0], sampleResult(t).Pairs[0]) {
		t.Errorf("want 北大, scored by the fixture; got %v", result.Pairs)
	}
	if p, _ := find(result.Pairs, "北大", "北京大学"); p.Salience != 0 {
		t.Errorf("it knows no salience, but gives %v", p.Salience)
	}
}

// The labels say the opposite of the embedded model, so only a model that learned from them passes.
func TestATrainedModelFollowsItsLabels(t *testing.T) {
	labels := map[[2]string]Judgement{}
	for _, p := range slices.Concat(sampleResult(t).Pairs, sampleResult(t).NearMisses) {
		labels[[2]string{p.Short, p.Full}] = Judgement{Right: p.StoppedBy != ""}
	}
	training, err := newMiner(t, nil).Train(t.Context(), TrainOptions{Corpora: []iter.Seq2[corpus.Document, error]{Documents(sampleDocs())}, Labels: labels})
	if err != nil {
		t.Fatal(err)
	}
	result := mineWith(t, newMiner(t, func(o *Options) { o.Model, o.MinScore = training.Model, 0 }), sampleDocs())
	var sums, counts [2]float64
	for _, p := range result.Pairs {
		if j, found := labels[[2]string{p.Short, p.Full}]; found && p.Source == Inferred {
			sums[measure.Count(j.Right)] += p.Score
			counts[measure.Count(j.Right)]++
		}
	}
	if right, wrong := sums[1]/counts[1], sums[0]/counts[0]; !(right > wrong) || len(training.Lists) != 1 {
		t.Errorf("pairs labelled right score %.2f on average, those labelled wrong %.2f", right, wrong)
	}
}

// A measure that a whole corpus shares would tell the training corpora apart, and put a cliff
// at the size of each: one word fewer would then change every score.
func TestNoMeasureIsTheSameForAWholeCorpus(t *testing.T) {
	m := newMiner(t, nil)
	measured := func(docs []corpus.Document) map[string]map[float32]bool {
		c, err := m.Prepare(t.Context(), Documents(docs))
		if err != nil {
			t.Fatal(err)
		}
		defer c.Close()
		var s *measure.Sheet
		_, err = m.mine(t.Context(), c, builtIn(t), func(ctx context.Context, next *measure.Sheet) ([]float64, error) {
			if s = next; s.Stage == evidence.ScreenStage.Name {
				return nil, context.Canceled
			}
			return builtIn(t).scorer(1)(ctx, s)
		})
		if !errors.Is(err, context.Canceled) {
			t.Fatal(err)
		}
		seen, values, read := map[string]map[float32]bool{}, make([]float32, len(s.Columns)), s.Reader()
		for _, column := range s.Columns {
			seen[column.Name] = map[float32]bool{}
		}
		for row := range s.Rows {
			read(row, values)
			for i, column := range s.Columns {
				seen[column.Name][values[i]] = true
			}
		}
		return seen
	}
	docs := sampleDocs()
	whole, less := measured(docs), measured(docs[1:])
	for name, values := range whole {
		if len(values) == 1 && len(less[name]) == 1 && !maps.Equal(values, less[name]) {
			t.Errorf("%s is %v for every pair, and %v without one article", name, values, less[name])
		}
	}
}

func TestEveryMeasureAndRuleThatUsersSeeHasAGloss(t *testing.T) {
	for _, column := range slices.Concat(evidence.FinalStage.Columns, define.TrustStage.Columns) {
		if Gloss(column.Name).English == column.Name {
			t.Errorf("%s has no gloss", column.Name)
		}
	}
	for name, gloss := range glosses() {
		if gloss[0] == "" || !han.In(gloss[1]) || !han.In(gloss[2]) {
			t.Errorf("%s has the gloss %q", name, gloss)
		}
	}
}

// A feature that held for one abbreviation alone would be an entry of a dictionary.
func TestNoFeatureOfWordsNamesTheShortFormOrAFullFormOfSeveralWords(t *testing.T) {
	m := newMiner(t, nil)
	c, err := m.Prepare(t.Context(), Documents(sampleDocs()))
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	seen := 0
	_, err = m.mine(t.Context(), c, builtIn(t), func(ctx context.Context, s *measure.Sheet) ([]float64, error) {
		for row := 0; s.Marker != nil && row < s.Rows; row++ {
			short, full := s.Pair(row)
			for _, mark := range s.Marker()(row, nil) {
				if seen++; mark.Text == short || s.Stage == evidence.WordingStage.Name && mark.Text == full && han.Length(full) > 5 {
					t.Errorf("%s: %s = %s has the feature %+v", s.Stage, short, full, mark)
				}
			}
		}
		return builtIn(t).scorer(1)(ctx, s)
	})
	if err != nil || seen == 0 {
		t.Errorf("%d features, %v", seen, err)
	}
}

func builtIn(t *testing.T) *Model {
	t.Helper()
	model, err := embeddedModel()
	if err != nil {
		t.Fatal(err)
	}
	return model
}
