package nkjp_test

import (
	"fmt"
	"log"
	"reflect"
	"strings"
	"testing"

	"github.com/suoxie/suoxie/polish/nkjp"
)

const corpus = "# a comment\nStare\tstary\tadj:sg:nom:n:pos\t_\nmiasto\tmiasto\tsubst:sg:nom:n:ncol\tSpaceAfter=No\n.\t.\tinterp\t_\n\nNo\tno\tpart\t_\n"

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

func TestWindowsLineEndsGiveTheSameCorpus(t *testing.T) {
	want, _ := nkjp.Read(strings.NewReader(corpus))
	got, err := nkjp.Read(strings.NewReader(strings.ReplaceAll(corpus, "\n", "\r\n")))
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}

func TestAShortRowIsAnErrorWithItsLine(t *testing.T) {
	if _, err := nkjp.Read(strings.NewReader("# a comment\nkot\tkot\n")); err == nil || !strings.Contains(err.Error(), "line 2") {
		t.Errorf("got %v", err)
	}
}
