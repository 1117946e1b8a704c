package paper_test

import (
	"fmt"

	"github.com/suoxie/suoxie/polish/nkjp"
	"github.com/suoxie/suoxie/polish/paper"
)

var corpus []nkjp.Sentence

func ExampleCases() {
	for _, g := range paper.Cases(corpus) {
		fmt.Println(g.Word().Form, paper.Abbreviations[g.Word().Lemma])
	}
	// Output:
	// roku r.
	// rok r.
	// ulicą ul.
}
