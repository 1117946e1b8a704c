package polish

import (
	"math"
	"testing"

	"github.com/suoxie/suoxie/polish/nkjp"
)

func TestPolEvalWeighsBaseFormsThreeToOne(t *testing.T) {
	s := newExpander(t, DefaultOptions()).Evaluate(Data{Questions: []Question{
		{"Przeszedł 5 ", "km.", " Potem usiadł.", "Kilometrów", "kilometr"},
		{"To jest ", "kot.", " Ma wąsy.", "kot.", "kot."},
		{"Mieszka przy ", "ul.", " Długiej.", "a wrong form", "ulica"},
		{"Zob. art. 5 ", "k.", " c.", "kodeksu", "kodeks"},
		{"Zrobił to ", "xyz.", " wczoraj.", "unknown", "unknown"},
	}})
	if s.Inflected != 60 || s.Base != 80 || math.Abs(s.PolEval-75) > 1e-9 {
		t.Errorf("got %+v", s)
	}
}

func TestOnlyExpandedRowsCountAsWritten(t *testing.T) {
	s := newExpander(t, DefaultOptions()).Evaluate(Data{Questions: []Question{
		{"Przeszedł 5 ", "km.", " Potem usiadł.", "kilometrów", "kilometr"},
		{"Zmarł w 2005 ", "r.", " w domu.", "another", "word"},
		{"Hotel Pod Lipą (", "d.", " Zacisze)", "dawne", "dawny"},
	}})
	if s.Written != (Share{1, 2}) || s.WrittenLonger != (Share{1, 1}) {
		t.Errorf("got %+v", s)
	}
}

func TestSpelledNumbersAreScoredFromTheirDigits(t *testing.T) {
	s := nkjp.Sentence{
		{Form: "z"}, {Form: "dwudziestoma", Tag: "num"}, {Form: "trzema", Tag: "num"}, {Form: "osobami"},
		{Form: "na"}, {Form: "piątym", Lemma: "piąty", Tag: "adj"}, {Form: "piętrze"},
	}
	cases := newExpander(t, DefaultOptions()).numberCases([]nkjp.Sentence{s})
	if len(cases) != 2 || cases[0].text != "z 23 osobami na 5. piętrze" || cases[0].written != "dwudziestoma trzema" || !cases[1].isRight() {
		t.Errorf("got %+v", cases)
	}
}

func TestACaseIsAbbreviatedAsAWriterWould(t *testing.T) {
	s := nkjp.Sentence{
		{Form: "Ulicą", Lemma: "ulica"}, {Form: "od"}, {Form: "lat", Lemma: "rok", Glued: true}, {Form: "."},
	}
	for at, want := range map[int]string{0: "Ul. od lat.", 2: "Ulicą od l."} {
		if got := abbreviated(nkjp.Gap{Sentence: s, At: at}).text(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestTheHiddenWordsFormAndTagAreNotRead(t *testing.T) {
	m, err := Embedded()
	if err != nil {
		t.Fatal(err)
	}
	g := nkjp.Gap{At: 1, Sentence: nkjp.Sentence{
		{Form: "przed", Lemma: "przed", Tag: "prep:inst:nwok"},
		{Form: "lat", Lemma: "rok", Tag: "subst:pl:gen:m3"},
		{Form: "szkolnym", Lemma: "szkolny", Tag: "adj:sg:inst:m3:pos"},
	}}
	byPaper, _ := m.Paper.Predict(g)
	if got, want := m.PredictTag(g), nkjp.Tag("subst:sg:inst:m3"); got != want || byPaper != want {
		t.Errorf("got %s and, by the paper's model, %s; want %s", got, byPaper, want)
	}
}
