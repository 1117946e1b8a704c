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
	for _, target := range []struct {
		name      string
		got, want float64
	}{
		{"the paper's model", s.PaperTag, 74.2},
		{"whole tags", s.Tag, 88},
		{"written words", s.Word, 85},
		{"numerals", s.Numerals.Percent(), 90},
		{"ordinals", s.Ordinals.Percent(), 73},
		{"base forms of what is expanded", s.Written.Percent(), 92},
		{"expansions of more than a letter", float64(s.WrittenLonger.Of), 596},
		{"PolEval, always answering", s.Always, 86.9},
	} {
		if target.got < target.want {
			t.Errorf("%s: got %.1f, want %.1f or more", target.name, target.got, target.want)
		}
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
