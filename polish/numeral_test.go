package polish

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/suoxie/suoxie/polish/internal/numeral"
	"github.com/suoxie/suoxie/polish/polimorf"
)

// valueOf reads a spelled number back through the dictionary.
func valueOf(spelled string) (total int64) {
	scales := map[string]int64{"tysiąc": 1e3, "milion": 1e6, "miliard": 1e9, "bilion": 1e12} //nolint:misspell // Polish
	var group int64
	for word := range strings.FieldsSeq(spelled) {
		readings := polimorf.Analyze(word)
		if at := slices.IndexFunc(readings, func(r polimorf.Reading) bool { return scales[r.Lemma] > 0 }); at >= 0 {
			total, group = total+max(group, 1)*scales[readings[at].Lemma], 0
			continue
		}
		for _, r := range readings {
			if n, _ := numeral.Value(r.Lemma); n > 0 {
				group += int64(n)
				break
			}
		}
	}
	return total + group
}

func TestEveryFormOfANumberHasItsValue(t *testing.T) {
	m, err := Embedded()
	if err != nil {
		t.Fatal(err)
	}
	f := numeral.Forms(m.forms)
	for _, tag := range adjectiveTags {
		for n := int64(1); n < 1000; n += 1 + n/100*49 {
			for _, spelled := range []string{f.Ordinal(n, tag), f.Cardinal(n, tag, numeral.Plain)} {
				if valueOf(spelled) != n {
					t.Errorf("%d as %s is %q", n, tag, spelled)
				}
			}
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		n, tag := rapid.Int64Range(1, numeral.MaxCardinal).Draw(t, "n"), rapid.SampledFrom(nounTags).Draw(t, "tag")
		if spelled := f.Cardinal(n, tag, numeral.Plain); valueOf(spelled) != n {
			t.Fatalf("%d as %s is %q", n, tag, spelled)
		}
	})
}
