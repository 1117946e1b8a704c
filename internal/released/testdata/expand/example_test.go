package expand_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/suoxie/suoxie/expand"
	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/store"
)

func Example() {
	check := func(err error) {
		if err != nil {
			log.Panic(err)
		}
	}
	ctx := context.Background()
	dir, err := os.MkdirTemp("", "example")
	check(err)
	defer os.RemoveAll(dir)

	// An empty list with one pair added to it. A mined list is opened the same way.
	path := filepath.Join(dir, "abbreviations.db")
	check(store.Save(ctx, path, store.Create, &miner.Result{}, store.Run{}))
	list, err := store.Open(ctx, path)
	check(err)
	defer list.Close()
	check(list.Decide(ctx, store.Decision{Short: "中大", Full: "中山大學", Verdict: store.Accepted}))

	expander, err := expand.New(ctx, list, expand.DefaultOptions())
	check(err)
	defer expander.Close()
	fmt.Println(expander.Rewrite("中大教授目擊台中大火"))
	// Output: 中大（中山大學）教授目擊台中大火
}
