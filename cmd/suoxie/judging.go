package main

import (
	"github.com/spf13/cobra"

	"github.com/suoxie/suoxie/export"
	"github.com/suoxie/suoxie/internal/score"
	"github.com/suoxie/suoxie/miner"
)

// judgingFlags are shared by the commands that score against labels.
type judgingFlags struct {
	labels   []string
	sample   score.Sample
	unjudged bool
}

func (j *judgingFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVar(&j.labels, "labels", nil, "judged pairs: a `FILE` with the columns abbreviation, full_form and label (name, term, edge or wrong); if repeated, later files overrule")
	flags.Var((*count)(&j.sample.Size), "sample", "measure precision on `N` random rows of each list; 0 takes all")
	flags.Uint64Var(&j.sample.Seed, "seed", 1, "the `NUMBER` that fixes the sample and the shuffle")
	flags.BoolVar(&j.unjudged, "unjudged", false, "print the rows that need a label instead: shuffled, without scores, with two uses of the abbreviation")
}

// shareCells gives the columns value, low, high, right, unjudged and total. A share of nothing has no value.
func shareCells(s score.Share) []export.Cell {
	cells := make([]export.Cell, 3)
	if low, high := s.Interval(); s.Total > 0 {
		cells = []export.Cell{export.Float(s.Value(), 3), export.Float(low, 3), export.Float(high, 3)}
	}
	return append(cells, export.Int(s.Right), export.Int(s.Unjudged), export.Int(s.Total))
}

// A judgingSheet holds pairs to judge, each with uses of its abbreviation.
type judgingSheet map[score.Pair][]miner.Example

// print writes a table that is a labels file once its empty column is filled in.
func (sheet judgingSheet) print(cmd *cobra.Command, format outputFormat, seed uint64) error {
	var rows []score.Row
	for pair := range sheet {
		rows = append(rows, score.Row{Pair: pair})
	}
	table := export.Table{Columns: []string{"abbreviation", "full_form", "label", "snippet_1", "snippet_2"}}
	for _, row := range (score.Sample{Seed: seed}).Draw(rows) {
		cells := []export.Cell{export.Text(row.Short), export.Text(row.Full), {}, {}, {}}
		uses := sheet[row.Pair]
		for i, use := range uses[:min(2, len(uses))] {
			cells[3+i] = export.Text(snippet(use))
		}
		table.Rows = append(table.Rows, cells)
	}
	return printTable(cmd.OutOrStdout(), format, table)
}

// snippet marks the form in its sentence and cuts what is far from it.
func snippet(e miner.Example) string {
	const around = 15
	before, after := []rune(e.Sentence[:e.Start]), []rune(e.Sentence[e.End:])
	return printable(string(before[max(0, len(before)-around):]) + "【" + e.Sentence[e.Start:e.End] + "】" + string(after[:min(around, len(after))]))
}
