package miner

import (
	"bytes"
	"iter"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/suoxie/suoxie/corpus"
)

func TestEveryMeasureAndRuleThatUsersSeeHasAGlossAndNoOtherHas(t *testing.T) {
	want := map[string]bool{LowScore: true, "not-subsequence": true, "length": true}
	for _, name := range []string{"odd-length", "unknown-word", "not-best"} { // of package paper
		want[name] = true
	}
	for _, r := range pairRules {
		want[r.name] = true
	}
	for _, r := range listRules {
		want[r.name] = true
	}
	for _, column := range slices.Concat(stageColumns()[stageFinal], stageColumns()[stageDefinition]) {
		want[column.Name] = true
	}
	for name := range want {
		if Gloss(name).English == name {
			t.Errorf("%s has no gloss", name)
		}
	}
	for name := range glosses() {
		if !want[name] {
			t.Errorf("nothing is called %s", name)
		}
	}
}

func TestTheEmbeddedModelHoldsNoWordAndSavesAsItWasLoaded(t *testing.T) {
	if bytes.ContainsFunc(embeddedModelFile, isHan) {
		t.Error("the model holds Chinese text")
	}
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
	for _, file := range []string{"", "{}", "null", `{"suoxie_model":1}`, `{"suoxie_model":2}`, whole[:len(whole)/2], strings.Replace(whole, "short-length", "other", 1)} {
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
			sums[count(j.Right)] += p.Score
			counts[count(j.Right)]++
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
		r, err := newRun(t.Context(), c)
		if err != nil {
			t.Fatal(err)
		}
		s, err := r.findCandidates(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		seen, values, read := map[string]map[float32]bool{}, make([]float32, len(s.columns)), s.reader()
		for _, column := range s.columns {
			seen[column.Name] = map[float32]bool{}
		}
		for row := range s.rows {
			read(row, values)
			for i, column := range s.columns {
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
