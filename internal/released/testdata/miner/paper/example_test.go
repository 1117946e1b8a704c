package paper_test

import (
	"context"
	"fmt"
	"log"

	"github.com/suoxie/suoxie/corpus"
	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/miner/paper"
)

func ExampleMine() {
	ctx := context.Background()
	m, err := miner.New(miner.DefaultOptions())
	if err != nil {
		log.Fatal(err)
	}
	prepared, err := m.Prepare(ctx, miner.Documents([]corpus.Document{
		{Text: "北京大学今天开学。北大的新生来自全国各地。"},
	}))
	if err != nil {
		log.Fatal(err)
	}
	result, err := paper.Mine(ctx, prepared, paper.DefaultOptions())
	prepared.Close()
	if err != nil {
		log.Fatal(err)
	}
	for _, p := range result.Pairs {
		fmt.Println(p.Short, p.Full, p.Score, p.Kind)
	}
	// Output: 北大 北京大学 1 name
}
