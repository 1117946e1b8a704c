package script_test

import (
	"fmt"

	"github.com/suoxie/suoxie/segment/script"
)

func ExampleFold() {
	fmt.Println(script.Fold("中選會與ＷＴＯ"))
	// Output: 中选会与WTO
}
