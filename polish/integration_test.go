//go:build integration

package polish

import (
	"bytes"
	"os"
	"testing"
)

var dataFolder = os.DirFS("../../shared/data/polish")

func TestTheEmbeddedModelReachesItsTargets(t *testing.T) {
	data, err := ReadTest(dataFolder)
	if err != nil {
		t.Fatal(err)
	}
	s := newExpander(t, DefaultOptions()).Evaluate(data)
	t.Logf("%+v", s)
	if s.Cases != 1303 || s.Questions != 4574 {
		t.Error("these are not the published test sets")
	}
	if s.PaperTag < 74.2 || s.Tag < 88 || s.Word < 85 || s.PolEval < 82 {
		t.Error("want PaperTag 74.2, Tag 88, Word 85 and PolEval 82, or more")
	}
}

func TestTheEmbeddedFormsAreThoseOfTheTable(t *testing.T) {
	data, err := ReadTraining(dataFolder)
	if err != nil {
		t.Fatal(err)
	}
	var fresh bytes.Buffer
	if err := collectForms(data.Manual, data.Automatic).Write(&fresh); err != nil {
		t.Fatal(err)
	}
	if stored, _ := embedded.ReadFile("model/" + formsFile); !bytes.Equal(stored, fresh.Bytes()) {
		t.Error("model/forms.tsv is stale: run suoxie-pl train --only forms")
	}
}
