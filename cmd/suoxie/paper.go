package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/suoxie/suoxie"
	"github.com/suoxie/suoxie/miner/paper"
)

// addPaperFlags adds the settings of mine --method paper.
func addPaperFlags(cmd *cobra.Command, s *suoxie.PaperSettings) {
	var filters []string
	for _, f := range paper.AllFilters() {
		filters = append(filters, f.Name)
	}
	addChoiceFlag(cmd, &s.Direction, "direction", "with --method paper, the `WAY` to go, from each abbreviation or from each full form (default: expand)", string(paper.Expand), string(paper.Abbreviate))
	cmd.Flags().StringVar(&s.Filters, "filters", "", "with --method paper, the `FILTERS` in force, joined by commas, or none (default: "+strings.Join(filters, ",")+")")
	addChoiceFlag(cmd, &s.Context, "context", "with --method paper, the `FEATURES` of a context (default: both)", "nouns", "tags", "both")
	addChoiceFlag(cmd, &s.Window, "window", "with --method paper, the `WORDS` of context on each side (default: 10)", "5", "10")
}
