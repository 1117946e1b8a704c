package experiment_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/suoxie/suoxie/internal/experiment"
	"github.com/suoxie/suoxie/internal/score"
	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/segment"
)

// archive has ten copies of each line of nouns, so that two are held out.
func archive(t *testing.T) experiment.Archive {
	t.Helper()
	lines := []string{
		"財經 中研院 疫苗", "財經 中央研究院 疫苗", "財經 中华经济研究院 景气", "財經 中华经济研究院 景气",
		"財經 银行 中国商业银行", "財經 水公司 水泥公司", "財經 农会 农业委员会",
		"社會 台大 台湾大学",
	}
	a, err := experiment.Load(func(yield func(miner.Article, error) bool) {
		for i := range 10 * len(lines) {
			words := strings.Fields(lines[i/10])
			article := miner.Article{Hash: uint64(i)}
			article.Category = words[0]
			for _, word := range words[1:] {
				article.Tokens = append(article.Tokens, segment.Token{Text: word, Tag: "n"})
			}
			if !yield(article, nil) {
				return
			}
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func TestEveryExperimentIsRunAndScored(t *testing.T) {
	a := archive(t)
	results, err := experiment.Run(t.Context(), a, experiment.Options{Labels: score.Labels{
		score.NewPair("中研院", "中央研究院"):   score.Name,
		score.NewPair("中研院", "中华经济研究院"): score.Wrong,
		score.NewPair("银行", "中国商业银行"):   score.Wrong,
		score.NewPair("水公司", "水泥公司"):    score.Wrong,
		score.NewPair("农会", "农业委员会"):    score.Wrong,
	}})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, r := range results {
		got = append(got, fmt.Sprintf("%s %s %s: %d of %d, %d articles", r.Experiment, r.Direction, r.Setting, r.Precision.Right, r.Rows, r.Articles))
	}
	for _, want := range []string{
		" expand most frequent candidate: 0 of 1, 80 articles",
		"1 expand nouns, window 5: 1 of 1, 80 articles",
		"4 expand tags, window 10: 0 of 1, 80 articles",
		"12 abbreviate both, window 10: 0 of 0, 80 articles",
		"13 expand no filter: 1 of 4, 70 articles",
		"13 expand + consecutive: 1 of 3, 70 articles",
		"14 expand + one-shorter: 1 of 2, 70 articles",
		"15 expand + odd-length: 1 of 1, 70 articles",
		"18 expand 社会: 0 of 1, 10 articles",
		"24 abbreviate mixed: 1 of 3, 80 articles",
	} {
		if !slices.Contains(got, want) {
			t.Errorf("no %q in\n%s", want, strings.Join(got, "\n"))
		}
	}
	unjudged := a.Unjudged(results)
	if uses := unjudged[score.NewPair("台大", "台湾大学")]; len(unjudged) != 1 || len(uses) != 2 || uses[0].Sentence[uses[0].Start:uses[0].End] != "台大" {
		t.Errorf("unjudged: %v", unjudged)
	}
}

func TestCategoriesAreNamedInEitherScriptAndChecked(t *testing.T) {
	results, err := experiment.Run(t.Context(), archive(t), experiment.Options{Categories: []string{"社會"}})
	if err != nil || results[len(results)-1].Articles != 10 {
		t.Errorf("got %v, %v", results, err)
	}
	if _, err := experiment.Run(t.Context(), archive(t), experiment.Options{Categories: []string{"体育"}}); err == nil || !strings.Contains(err.Error(), "财经") {
		t.Errorf("got %v", err)
	}
}
