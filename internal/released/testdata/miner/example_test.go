package miner_test

import (
	"context"
	"fmt"
	"log"

	"github.com/suoxie/suoxie/corpus"
	"github.com/suoxie/suoxie/miner"
)

// Mine files and folders, and print some pairs as the corpus spells them.
func Example() {
	ctx := context.Background()
	news, err := corpus.Open([]string{"../testdata/sample"}, corpus.Options{})
	if err != nil {
		log.Fatal(err)
	}
	m, err := miner.New(miner.DefaultOptions())
	if err != nil {
		log.Fatal(err)
	}
	result, err := m.Mine(ctx, news.Documents(ctx))
	if err != nil {
		log.Fatal(err)
	}
	for _, p := range result.Pairs {
		if p.Short == "中选会" {
			fmt.Println(result.Forms[p.Short].Spellings[0].Text, result.Forms[p.Full].Spellings[0].Text, p.Kind)
		}
	}
	// Output: 中選會 中央選舉委員會 name
}

// One article is enough where the text defines its abbreviation.
func ExampleDocuments() {
	m, err := miner.New(miner.DefaultOptions())
	if err != nil {
		log.Fatal(err)
	}
	docs := []corpus.Document{{Text: "记者从星澜科技研究院（以下简称“星研院”）获悉，新实验室已经建成。"}}
	result, err := m.Mine(context.Background(), miner.Documents(docs))
	if err != nil {
		log.Fatal(err)
	}
	for _, p := range result.Pairs {
		fmt.Println(p.Short, p.Full, p.Source)
	}
	// Output: 星研院 星澜科技研究院 defined
}

func ExampleAlign() {
	fmt.Println(miner.Align("中研院", "中央研究院"), miner.Align("沪", "上海") == nil)
	// Output: [0 2 4] true
}
