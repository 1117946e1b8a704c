package sense_test

import (
	"bytes"
	"fmt"
	"log"
	"slices"
	"strings"
	"testing"

	"github.com/suoxie/suoxie/miner/sense"
	"github.com/suoxie/suoxie/segment"
)

// parse reads words such as 教授/n. One without a tag is a noun, and the form is the one tagged "form".
func parse(text string) (tokens []segment.Token, from, to int) {
	for field := range strings.FieldsSeq(text) {
		word, tag, ok := strings.Cut(field, "/")
		if tag == "form" {
			from = len(tokens)
		}
		if !ok || tag == "form" {
			tag = "n"
		}
		tokens = append(tokens, segment.Token{Text: word, Tag: tag})
	}
	return tokens, from, from + 1
}

func contexts(texts ...string) []sense.Context {
	var all []sense.Context
	for _, text := range texts {
		all = append(all, sense.ContextAt(parse(text)))
	}
	return all
}

func training() map[string][]sense.Context {
	return map[string][]sense.Context{
		"中国人民大学": contexts("中国人民大学/form 教授 学生", "考入/v 中国人民大学/form 教授", "学生 中国人民大学/form 校园"),
		"人民代表大会": slices.Repeat(contexts("市 人民代表大会/form 审议/v 草案", "省 人民代表大会/form 会议"), 20),
	}
}

func train(t *testing.T, contexts map[string][]sense.Context) (*sense.Model, []byte) {
	t.Helper()
	model, err := sense.Train(contexts)
	if err != nil {
		t.Fatal(err)
	}
	encoded, err := model.MarshalBinary()
	if err != nil {
		t.Fatal(err)
	}
	return model, encoded
}

func TestTemplatesCountWordsButNotPunctuation(t *testing.T) {
	tokens, from, to := parse("太远 部会 ，/x 的/uj 中研院/form 谢启瑞/x 。/x 说/v 太远")
	for template, want := range map[sense.Template]string{
		{Nouns: true, Window: 2}:             "noun=谢启瑞 noun=部会",
		{Tags: true, Window: 2}:              "tag=n tag=uj tag=v tag=x",
		{Nouns: true, Tags: true, Window: 1}: "noun=谢启瑞 tag=uj tag=x",
	} {
		if got := strings.Join(template.Features(tokens, from, to), " "); got != want {
			t.Errorf("%+v: got %s, want %s", template, got, want)
		}
	}
}

func TestAContextDoesNotShowItsOwnForm(t *testing.T) {
	both := contexts("在/p 人大/form 教授 说/v 人大 很/d", "在/p 人民大学/form 教授 说/v 人民大学 很/d")
	if !slices.Equal(both[0].Features, both[1].Features) {
		t.Error("the same surroundings gave different contexts")
	}
}

func TestContextDecidesAndTheNumberOfExamplesDoesNot(t *testing.T) {
	model, _ := train(t, training())
	for text, want := range map[string][2]float64{
		"人大/form 教授":     {0.8, 1},
		"市 人大/form":      {0, 0.3},
		"人大/form":        {0.5, 0.5},
		"人大/form 没见过":    {0.4, 0.6},
		"人大/form ，/x 代表": {0, 0.3}, // a word of one sense's name
	} {
		if p := model.Probabilities(contexts(text)[0])[0]; p < want[0] || p > want[1] {
			t.Errorf("%s: the university has %.2f, want %v", text, p, want)
		}
	}
}

func TestAModelDoesNotDependOnOrderAndSurvivesEncoding(t *testing.T) {
	model, encoded := train(t, training())
	reversed := training()
	for _, sample := range reversed {
		slices.Reverse(sample)
	}
	if _, again := train(t, reversed); !bytes.Equal(encoded, again) {
		t.Error("another order gave another model")
	}
	var loaded sense.Model
	if err := loaded.UnmarshalBinary(encoded); err != nil {
		t.Fatal(err)
	}
	if c := contexts("人大/form 教授")[0]; !slices.Equal(loaded.Probabilities(c), model.Probabilities(c)) {
		t.Error("the loaded model differs")
	}
	for _, damaged := range []string{"", "{}", string(encoded[:len(encoded)/2]), `{"senses":["a"],"features":[1]}`} {
		if loaded.UnmarshalBinary([]byte(damaged)) == nil {
			t.Errorf("loaded %q", damaged)
		}
	}
}

func TestTooFewContexts(t *testing.T) {
	if _, err := sense.Train(map[string][]sense.Context{"a": nil}); err == nil {
		t.Error("trained on nothing")
	}
	if model, _ := train(t, map[string][]sense.Context{"a": nil, "b": {{}}}); !slices.Equal(model.Senses(), []string{"b"}) {
		t.Errorf("senses %v", model.Senses())
	}
	if model, _ := train(t, map[string][]sense.Context{"a": {{}}, "b": {{}}}); model.Probabilities(sense.Context{})[0] != 0.5 {
		t.Error("empty contexts favour a sense")
	}
}

func ExampleTrain() {
	// contexts calls sense.ContextAt on each segmented text.
	model, err := sense.Train(map[string][]sense.Context{
		"中国人民大学": contexts("中国人民大学/form 教授", "中国人民大学/form 教授 学生"),
		"人民代表大会": contexts("人民代表大会/form 会议", "市 人民代表大会/form 会议"),
	})
	if err != nil {
		log.Fatal(err)
	}
	p := model.Probabilities(contexts("人大/form 教授")[0])
	fmt.Println(model.Senses()[slices.Index(p, slices.Max(p))])
	// Output: 中国人民大学
}
