package maxent_test

import (
	"bytes"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/suoxie/suoxie/maxent"
)

func namesOf(list ...string) *maxent.Names {
	var names maxent.Names
	for _, name := range list {
		names.Add(name)
	}
	return &names
}

func TestASavedModelLoadsAsItWas(t *testing.T) {
	for _, names := range []*maxent.Names{nil, namesOf("", "右\t\"院\"\n", "c")} {
		m, _ := train(t, randomEvents(1, 50, 3, 3), 3, maxent.Options{})
		m.Names = names
		var file bytes.Buffer
		if err := m.Save(&file); err != nil {
			t.Fatal(err)
		}
		if loaded, err := maxent.Load(&file); err != nil || !reflect.DeepEqual(loaded, m) {
			t.Errorf("got %+v, %v; want %+v", loaded, err, m)
		}
	}
}

func TestBrokenModelFilesAreRefused(t *testing.T) {
	const head = `{"format":"maxent/1","classes":1,"features":[`
	for file, want := range map[string]string{
		head:                         "not a maxent model",
		`{}`:                         "not a maxent model",
		`{"format":"maxent/1"}`:      "no classes",
		head + `{"weights":[1,2]}]}`: "2 weights for 1 classes",
		head + `{"name":"a","weights":[1]},{"name":"a","weights":[1]}]}`: "feature 1 has no name of its own",
	} {
		if _, err := maxent.Load(strings.NewReader(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", file, err, want)
		}
	}
}

func TestCompactKeepsOnlyFeaturesWithWeights(t *testing.T) {
	m, _ := train(t, []maxent.Event{{Features: []int32{1}}}, 2, maxent.Options{})
	m.Names = namesOf("unseen", "seen", "later")
	small := m.Compact()
	if !reflect.DeepEqual(small.Names, namesOf("seen")) ||
		!slices.Equal(small.Probabilities([]int32{0}, nil), m.Probabilities([]int32{0, 1, 2}, nil)) {
		t.Errorf("got %+v from %+v", small, m)
	}
}
