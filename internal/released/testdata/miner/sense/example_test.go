package sense_test

import (
	"fmt"
	"log"
	"slices"

	"github.com/suoxie/suoxie/miner/sense"
)

var contexts func(texts ...string) []sense.Context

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
