package polish_test

import (
	"fmt"
	"log"

	"github.com/suoxie/suoxie/polish"
)

func ExampleExpander_Expand() {
	e, err := polish.New(polish.DefaultOptions())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(e.Expand("Mieszkam przy ul. Długiej od 2005 r."))
	fmt.Println(e.Expand("Skręć w ul. Lipową i przejdź 2 km."))
	// Output:
	// Mieszkam przy ulicy Długiej od 2005 roku.
	// Skręć w ulicę Lipową i przejdź 2 kilometry.
}

func ExampleExpander_Find() {
	e, err := polish.New(polish.DefaultOptions())
	if err != nil {
		log.Fatal(err)
	}
	for _, x := range e.Find("Rozmowa z ks. Nowakiem o art. 5") {
		fmt.Println(x.Start, x.End, x.Text, x.Lemma, x.Tag)
	}
	// Output:
	// 10 13 księdzem ksiądz subst:sg:inst:m1
	// 25 29 artykule artykuł subst:sg:loc:m3
}
