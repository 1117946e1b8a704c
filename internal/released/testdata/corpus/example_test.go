package corpus_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/suoxie/suoxie/corpus"
)

func ExampleOpen() {
	table := "三月新闻\n日期;标题;正文\n2024/3/13;调查完成;<p>海研院派出３０人。</p>\n2024/3/14;没有;分号;的位置不对\n"
	c, err := corpus.Open([]string{"-"}, corpus.Options{Stdin: strings.NewReader(table), SkipBad: true})
	if err != nil {
		log.Fatal(err)
	}
	for d, err := range c.Documents(context.Background()) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(d.Date, d.Title, d.Text)
	}
	fmt.Println(c.Report().Notes()[0])
	// Output:
	// 2024-03-13 调查完成 海研院派出30人。
	// skipped 1 broken record, first standard input:4: the row has 4 cells, but the header has 3
}

func ExampleReadTableFrom() {
	table := "Full Form\tAbbreviation\n海洋研究院\t海研院\n"
	rows, err := corpus.ReadTableFrom(strings.NewReader(table), "pairs.tsv",
		corpus.Column{Names: []string{"abbreviation"}}, corpus.Column{Names: []string{"full_form"}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(rows[0].Line, rows[0].Cells)
	// Output: 2 [海研院 海洋研究院]
}
