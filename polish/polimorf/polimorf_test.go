package polimorf_test

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/suoxie/suoxie/polish/polimorf"
)

func ExampleAnalyze() {
	for _, r := range polimorf.Analyze("ulicę") {
		fmt.Println(r.Lemma, r.Tag)
	}
	// Output: ulica subst:sg:acc:f
}

func TestLemmasAreDecodedWhateverTheyShareWithTheForm(t *testing.T) {
	for _, want := range []polimorf.Reading{
		{Form: "latach", Lemma: "rok", Tag: "subst:pl:loc:m3"},
		{Form: "najstarszej", Lemma: "stary", Tag: "adj:sg:gen:f:sup"},
		{Form: "księżmi", Lemma: "ksiądz", Tag: "subst:pl:inst:m1"},
		{Form: "Krakowie", Lemma: "Kraków", Tag: "subst:sg:loc:m3"},
		{Form: "czyta", Lemma: "czytać", Tag: "fin:sg:ter:imperf"},
	} {
		if got := polimorf.Analyze(want.Form); !slices.Contains(got, want) {
			t.Errorf("%v is not among %v", want, got)
		}
	}
}

func TestWhatIsNoWordHasNoReadings(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		form := rapid.SampledFrom([]string{"", "kot", "kot;AA"}).Draw(t, "start") +
			rapid.SampledFrom([]string{";", "\x00", "\xff", "qqq"}).Draw(t, "junk") + rapid.String().Draw(t, "end")
		if got := polimorf.Analyze(form); got != nil {
			t.Errorf("%q has readings %v", form, got)
		}
	})
}
