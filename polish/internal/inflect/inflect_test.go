package inflect

import (
	"bytes"
	"context"
	"testing"

	"github.com/suoxie/suoxie/polish/nkjp"
)

func TestNumbersAreClassedByTheFormTheyGiveANoun(t *testing.T) {
	for want, numbers := range map[Shape][]string{
		One:     {"1", "0-1"},
		Few:     {"2", "4", "22", "1 003", "2024", "1.002", "1–3"},
		Many:    {"0", "5", "12", "114", "21", "101", "10 000", "3-5", "1.000"},
		Decimal: {"2,5", "1,002", "0.5", "0.125", "12.50", "1 200,50", "1-1,5", "1/2"},
	} {
		for _, n := range numbers {
			if got := Quantity(n); got != want {
				t.Errorf("%s is %s, want %s", n, got, want)
			}
		}
	}
}

func TestAStoredModelCarriesAgreementOverToNewWords(t *testing.T) {
	tags := []nkjp.Tag{"subst:sg:nom:f", "subst:sg:gen:f", "subst:pl:inst:f"}
	gap := func(adjective string) Gap { return Gap{After: []*Word{Analyze(adjective)}, Lemma: "ulica", Tags: tags} }
	var trainer Trainer
	for i, adjective := range []string{"długa", "długiej", "długimi"} {
		trainer.Add(gap(adjective), func(tag nkjp.Tag) bool { return tag == tags[i] }, 20, "")
	}
	trained, err := trainer.Train(context.Background())
	if err != nil {
		t.Fatal(err)
	}
	var file bytes.Buffer
	if err := trained.Write(&file); err != nil {
		t.Fatal(err)
	}
	m, err := Read(&file)
	if err != nil {
		t.Fatal(err)
	}
	for i, adjective := range []string{"leśna", "leśnej", "leśnymi"} {
		if p := m.Predict(gap(adjective)); p[i] < 0.8 {
			t.Errorf("before %s, %s has probability %.2f", adjective, tags[i], p[i])
		}
	}
}
