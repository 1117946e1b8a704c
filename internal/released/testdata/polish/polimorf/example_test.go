package polimorf_test

import (
	"fmt"

	"github.com/suoxie/suoxie/polish/polimorf"
)

func ExampleAnalyze() {
	for _, r := range polimorf.Analyze("ulicę") {
		fmt.Println(r.Lemma, r.Tag)
	}
	// Output: ulica subst:sg:acc:f
}
