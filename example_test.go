package suoxie_test

import (
	"context"
	"log"
	"os"
	"path/filepath"
	"slices"

	"github.com/suoxie/suoxie"
	"github.com/suoxie/suoxie/export"
	"github.com/suoxie/suoxie/store"
)

// Build a list, add more articles to it, and export some of it as Solr synonyms.
func Example() {
	dir, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Fatal(err)
	}
	ctx, path := context.Background(), filepath.Join(dir, "abbreviations.db")
	if _, err := suoxie.Build(ctx, path, suoxie.Files("testdata/sample/traditional.jsonl"), suoxie.Options{}); err != nil {
		log.Fatal(err)
	}
	summary, err := suoxie.Update(ctx, path, suoxie.Files("testdata/sample/simplified.jsonl"), suoxie.Options{})
	if err != nil {
		log.Fatal(err)
	}
	rows := slices.DeleteFunc(summary.Added, func(r store.Row) bool { return r.Short.Key != "北大" })
	solr, _ := export.FormatNamed("solr")
	if _, err := solr.Write(os.Stdout, rows, export.Options{}); err != nil {
		log.Fatal(err)
	}
	os.RemoveAll(dir)
	// Output:
	// 北大 => 北大, 北京大学
}
