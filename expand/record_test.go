package expand_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"unicode/utf16"

	"pgregory.net/rapid"

	"github.com/suoxie/suoxie/expand"
)

// drawString returns a string, and a JSON literal for it that escapes some of its characters.
func drawString(t *rapid.T) (value, literal string) {
	parts := []string{"北大", "清华", "IMF", "教授", "環保", "😀", "，", "\"", "\\", "\n", "/", " ", `\u5317`, "\x00", "}"}
	value = strings.Join(rapid.SliceOfN(rapid.SampledFrom(parts), 0, 6).Draw(t, "parts"), "")
	for _, r := range value {
		plain, _ := json.Marshal(string(r))
		if rapid.Bool().Draw(t, "plain") {
			literal += string(plain[1 : len(plain)-1])
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			literal += fmt.Sprintf(`\u%04X`, unit)
		}
	}
	return value, `"` + literal + `"`
}

// drawOther returns a member of an object that is not named like a title or a text.
func drawOther(t *rapid.T) string {
	_, literal := drawString(t)
	name := rapid.SampledFrom([]string{`"id"`, `"url"`, `"北大"`, `"tags"`, `"author"`}).Draw(t, "name")
	values := []string{literal, "[" + literal + ", 1e400]", `{"name":` + literal + "}", "12345678901234567890.10", "null"}
	return name + rapid.SampledFrom([]string{":", " : "}).Draw(t, "colon") + rapid.SampledFrom(values).Draw(t, "value")
}

func TestARecordComesBackWithOnlyItsChosenFieldsChanged(t *testing.T) {
	base := newExpander(t, pairs+`教授 "引号\教授"`, nil, all())
	changed := 0
	rapid.Check(t, func(t *rapid.T) {
		opts := all()
		opts.Mode = rapid.SampledFrom([]expand.Mode{expand.Annotate, expand.Replace}).Draw(t, "mode")
		chosen, decoy := rapid.SampledFrom([]string{"title", "text"}).Draw(t, "field"), ""
		if rapid.Bool().Draw(t, "named") {
			chosen, decoy, opts.TextFields = "note", `"title":"北大","text":"北大",`, []string{"note"}
		}
		e, _ := base.With(opts)
		value, literal := drawString(t)
		before := "{" + drawOther(t) + "," + decoy + `"` + chosen + `":`
		after := " ," + drawOther(t) + "}" + rapid.SampledFrom([]string{"", "\n", "\r\n"}).Draw(t, "ending")
		if chosen == "title" {
			after = `,"text":""` + after
		}

		var out strings.Builder
		if err := expand.WriteText(&out, e.Lines(strings.NewReader(before+literal+after))); err != nil {
			t.Fatal(err)
		}
		rest, sameBefore := strings.CutPrefix(out.String(), before)
		rest, sameAfter := strings.CutSuffix(rest, after)
		var got string
		if err := json.Unmarshal([]byte(rest), &got); err != nil || !sameBefore || !sameAfter || got != e.Rewrite(value) {
			t.Fatalf("%s became %s, want the value %q (%v)", before+literal+after, out.String(), e.Rewrite(value), err)
		}
		if got != value {
			changed++
		} else if rest != literal {
			t.Fatalf("%s was written anew as %s", literal, rest)
		}
	})
	if changed == 0 {
		t.Error("no record changed")
	}
}

func TestARecordIsOneArticle(t *testing.T) {
	e := newExpander(t, pairs, nil, expand.DefaultOptions())
	const (
		records = `{"title":"人大","text":["一段","人民大学"]}` + "\n" + `{"title":"人大","text":"一段"}`
		want    = `{"title":"人大（人民大学）","text":["一段","人民大学"]}` + "\n" + `{"title":"人大","text":"一段"}`
	)
	for _, got := range []string{rewriteStream(t, e.Lines(strings.NewReader(records))), rewriteStream(t, e.Whole(strings.NewReader(records)))} {
		if got != want {
			t.Errorf("got %s", got)
		}
	}
}
