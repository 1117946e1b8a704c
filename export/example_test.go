package export_test

import (
	"fmt"
	"log"
	"os"

	"github.com/suoxie/suoxie/export"
	"github.com/suoxie/suoxie/store"
)

func ExampleFormat_Write() {
	// Rows usually come from store.Store.Rows.
	form := func(text string) store.Form { return store.Form{Text: text, Key: store.Key(text)} }
	rows := []store.Row{
		{Short: form("北大"), Full: form("北京大学"), Listed: true},
		{Short: form("人大"), Full: form("人民代表大会"), Listed: true, Ambiguous: true},
	}

	solr, _ := export.FormatNamed("solr")
	report, err := solr.Write(os.Stdout, rows, export.Options{Direction: export.Both})
	if err != nil {
		log.Fatal(err)
	}
	for _, omission := range report.LeftOut {
		fmt.Printf("left out %s: %s\n", omission, omission.Reason)
	}
	// Output:
	// 人大 => 人大, 人民代表大会
	// 北京大学 => 北京大学, 北大
	// 北大 => 北大, 北京大学
	// left out 人民代表大会 => 人大: the abbreviation has other senses, which the search would find too
}

func ExampleTable_WriteTSV() {
	table := export.Table{
		Columns: []string{"note", "change"},
		Rows:    [][]export.Cell{{export.Text("=1+1"), export.Int(-2)}},
	}
	if err := table.WriteTSV(os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output:
	// note	change
	// '=1+1	-2
}
