package paper_test

import (
	"bytes"
	"context"
	"fmt"
	"testing"

	"github.com/suoxie/suoxie/polish/nkjp"
	"github.com/suoxie/suoxie/polish/paper"
)

var corpus = []nkjp.Sentence{
	{{Form: "do", Tag: "prep:gen"}, {Form: "roku", Lemma: "rok", Tag: "subst:sg:gen:m3"}},
	{{Form: "przez", Tag: "prep:acc"}, {Form: "rok", Lemma: "rok", Tag: "subst:sg:acc:m3"}},
	{{Form: "ulicą", Lemma: "ulica", Tag: "subst:sg:inst:f"}, {Form: "Polną", Tag: "adj:sg:inst:f:pos"}},
	{{Form: "r", Lemma: "rok", Tag: "brev:pun"}},
}

func ExampleCases() {
	for _, g := range paper.Cases(corpus) {
		fmt.Println(g.Word().Form, paper.Abbreviations[g.Word().Lemma])
	}
	// Output:
	// roku r.
	// rok r.
	// ulicą ul.
}

func TestAStoredModelHasLearnedCaseFromBothSides(t *testing.T) {
	trained, err := paper.Train(context.Background(), paper.Training{Manual: corpus, Validation: corpus, Epochs: 2, EpochSize: 480})
	if err != nil {
		t.Fatal(err)
	}
	var file bytes.Buffer
	if err := trained.Write(&file); err != nil {
		t.Fatal(err)
	}
	m, err := paper.Read(&file)
	if err != nil {
		t.Fatal(err)
	}
	for _, g := range paper.Cases(corpus) {
		if got, _ := m.Predict(g); got != g.Word().Tag {
			t.Errorf("%s: got %s, want %s", g.Word().Form, got, g.Word().Tag)
		}
	}
}
