//go:build integration

package enginetest

import (
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/suoxie/suoxie/corpus"
	"github.com/suoxie/suoxie/export"
	"github.com/suoxie/suoxie/internal/han"
	"github.com/suoxie/suoxie/segment/script"
)

// mostMentions caps the weight of one abbreviation, so that a few common ones do not decide.
const mostMentions = 5

// A query asks for one form, and should gain the articles that use only the others.
// Its key and others are folded.
type query struct {
	key    string
	others []string
	// typed holds the query in the corpus's script, and in the other.
	typed    [2]string
	mentions int
}

type markedSentence struct {
	Sentence string
	Mentions []struct {
		Abbreviation string
		FullForms    []string `json:"full_forms"`
	}
}

// markedQueries returns a query for each abbreviation marked in the corpus's sample of sentences,
// or for its usual full form. No list has a say in them, and their script is OpenCC's work.
func markedQueries(t *testing.T, name string, direction export.Direction) []query {
	sentences := readMarks(t, name)
	texts := make([]string, len(sentences))
	for i, s := range sentences {
		texts[i] = strings.ReplaceAll(s.Sentence, "\n", " ")
	}
	toOwn, toOther := "t2s", "s2tw"
	if script.Of(strings.Join(texts, "")) == script.Traditional {
		toOwn, toOther = "s2tw", "t2s"
	}
	converted := opencc(t, toOther, texts)

	byKey := map[string]query{}
	for i, s := range sentences {
		for _, m := range s.Mentions {
			key, others := m.Abbreviation, m.FullForms
			if direction == export.FullToShort && len(others) > 0 {
				key, others = others[0], []string{key}
			}
			q := byKey[key]
			q.key, q.others, q.mentions = key, append(q.others, others...), min(q.mentions+1, mostMentions)
			folded := script.Fold(texts[i])
			if before, _, found := strings.Cut(folded, key); found && q.typed[0] == "" {
				start, end := han.Length(before), han.Length(before+key)
				q.typed = [2]string{string([]rune(texts[i])[start:end]), string([]rune(converted[i])[start:end])}
			}
			byKey[key] = q
		}
	}
	keys := slices.Sorted(maps.Keys(byKey))
	own, other := opencc(t, toOwn, keys), opencc(t, toOther, keys) // for a form that is in no sentence
	queries := make([]query, len(keys))
	for i, key := range keys {
		if queries[i] = byKey[key]; queries[i].typed[0] == "" {
			queries[i].typed = [2]string{own[i], other[i]}
		}
	}
	return queries
}

func readMarks(t *testing.T, name string) (sentences []markedSentence) {
	data, err := os.ReadFile(sharedData + "mentions/" + name + ".jsonl")
	check(t, err)
	for line := range strings.Lines(string(data)) {
		var s markedSentence
		check(t, json.Unmarshal([]byte(line), &s))
		sentences = append(sentences, s)
	}
	return sentences
}

func opencc(t *testing.T, config string, lines []string) []string {
	cmd := exec.CommandContext(t.Context(), "opencc", "-c", config)
	cmd.Stdin = strings.NewReader(strings.Join(lines, "\n"))
	out, err := cmd.Output()
	check(t, err)
	return strings.Split(string(out), "\n")
}

// places is a set of articles, by their place in the index.
type places map[int]bool

// findUses returns the articles that use each form of the queries. It goes by characters alone, so
// that no segmenter decides what should be found. Only a Latin word or a number must be whole:
// CI is not in CIA.
func findUses(articles []corpus.Document, queries []query) map[string]places {
	uses, byFirst := map[string]places{}, make([][]string, unicode.MaxRune+1)
	for _, q := range queries {
		for _, form := range append([]string{q.key}, q.others...) {
			if first := han.First(form); uses[form] == nil {
				uses[form], byFirst[first] = places{}, append(byFirst[first], form)
			}
		}
	}
	for place, a := range articles {
		text := script.Fold(a.Text)
		for start, r := range text {
			for _, form := range byFirst[r] {
				if strings.HasPrefix(text[start:], form) && !splitsLatin(text, start) && !splitsLatin(text, start+len(form)) {
					uses[form][place] = true
				}
			}
		}
	}
	return uses
}

func splitsLatin(text string, at int) bool {
	return han.IsAlphanumeric(han.Last(text[:at])) && han.IsAlphanumeric(han.First(text[at:]))
}

// wanted returns the articles that use only the query's other forms.
func (q query) wanted(uses map[string]places) places {
	wanted := places{}
	for _, form := range q.others {
		maps.Copy(wanted, uses[form])
	}
	maps.DeleteFunc(wanted, func(place int, _ bool) bool { return uses[q.key][place] })
	return wanted
}
