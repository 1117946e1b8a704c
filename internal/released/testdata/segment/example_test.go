package segment_test

import (
	"fmt"
	"log"

	"github.com/suoxie/suoxie/segment"
)

func ExampleSegmenter_Tokens() {
	segmenter, err := segment.New(segment.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer segmenter.Close()

	const text = "他在北京大學讀書"
	for _, token := range segmenter.Tokens(text) {
		fmt.Println(text[token.Start:token.End], token.Text, token.Tag)
	}
	// Output:
	// 他 他 r
	// 在 在 p
	// 北京大學 北京大学 nt
	// 讀書 读书 n
}
