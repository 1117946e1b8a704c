package score_test

import (
	"fmt"

	"github.com/suoxie/suoxie/internal/score"
)

func ExampleList() {
	rows := []score.Row{{Pair: score.NewPair("環保", "環境保護")}, {Pair: score.NewPair("民調", "民意調查")}}
	labels := score.Labels{score.NewPair("环保", "环境保护"): score.Term}
	report := score.List(rows, labels, score.Sample{})
	fmt.Println(report.All.Precision, report.All.Yield, report.Unjudged[0].Pair)
	// Output: 50% (9–100) 1 {民调 民意调查}
}
