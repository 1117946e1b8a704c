package nkjp_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/suoxie/suoxie/polish/nkjp"
)

var corpus string

func ExampleRead() {
	sentences, err := nkjp.Read(strings.NewReader(corpus))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(sentences[0].Text())
	tag := sentences[0][1].Tag
	fmt.Println(tag, tag.POS(), tag.Number(), tag.Case(), tag.Gender())
	fmt.Println(sentences[1][0].Tag)
	// Output:
	// Stare miasto. [0 6 12]
	// subst:sg:nom:n subst sg nom n
	// qub
}
