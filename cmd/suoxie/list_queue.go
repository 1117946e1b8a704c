package main

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/suoxie/suoxie/export"
	"github.com/suoxie/suoxie/internal/review"
	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/store"
)

// A queueRow is an undecided candidate on a card of the review queue.
type queueRow struct {
	store.Row
	// card and sense count from 1.
	card, sense         int
	gain                float64
	shortUses, fullUses []string
}

// mostQueueUses keeps a row short enough to read in a spreadsheet.
const mostQueueUses = 2

var queueColumns = []column[queueRow]{
	{name: "card", cell: func(r queueRow) export.Cell { return export.Int(r.card) }},
	queueColumn("abbreviation"), queueColumn("full_form"),
	{name: "decision", detail: true, cell: func(queueRow) export.Cell { return export.Null() }},
	queueColumn("score"), queueColumn("kind"),
	{name: "listed", cell: func(r queueRow) export.Cell { return export.Bool(r.Listed) }},
	{name: "sense", cell: func(r queueRow) export.Cell { return export.Int(r.sense) }},
	queueColumn("short_docs"), queueColumn("full_docs"), queueColumn("both_docs"),
	{name: "gain", cell: func(r queueRow) export.Cell { return export.Float(r.gain, 1) }},
	{name: "short_examples", detail: true, cell: func(r queueRow) export.Cell { return export.Texts(r.shortUses) }},
	{name: "full_examples", detail: true, cell: func(r queueRow) export.Cell { return export.Texts(r.fullUses) }},
	queueColumn("abbreviation_key"), queueColumn("full_form_key"),
}

func queueColumn(name string) column[queueRow] {
	c := rowColumn(name)
	return column[queueRow]{name: name, detail: c.detail, cell: func(r queueRow) export.Cell { return c.cell(r.Row) }}
}

func printQueue(cmd *cobra.Command, db *dbFlag, filter store.Filter, queries *queriesFlag, format outputFormat) error {
	list, err := db.open(cmd)
	if err != nil {
		return err
	}
	defer list.Close()
	log, err := queries.read(cmd)
	if err != nil {
		return err
	}
	cards, err := review.Queue(cmd.Context(), list, filter, log)
	if err != nil {
		return err
	}
	var rows []queueRow
	for i, card := range cards {
		for j, sense := range card.Senses {
			for _, r := range sense {
				if r.Review == store.Unreviewed {
					rows = append(rows, queueRow{Row: r, card: i + 1, sense: j + 1, gain: card.Gain()})
				}
			}
		}
	}
	if format.on(cmd.OutOrStdout()) != formatTable {
		uses, err := review.FindUses(cmd.Context(), list, review.WantedBy(cards))
		if err != nil {
			warnf(cmd, "the examples are only the list's own: %v", err)
		}
		if err := addExamples(cmd.Context(), list, rows, uses); err != nil {
			return err
		}
	}
	return printRows(cmd.OutOrStdout(), format, queueColumns, rows)
}

// addExamples prefers articles that have both forms. Uses has one entry for each card, or none.
func addExamples(ctx context.Context, list *store.Store, rows []queueRow, uses []review.Uses) error {
	var keys []string
	for _, r := range rows {
		keys = append(keys, r.Short.Key, r.Full.Key)
	}
	stored, err := list.Examples(ctx, keys)
	for i, r := range rows {
		examples := stored[r.Short.Key]
		if len(uses) > 0 {
			examples = slices.Concat(uses[r.card-1].Both[r.Full.Key], examples, uses[r.card-1].Any)
		}
		rows[i].shortUses, rows[i].fullUses = sentencesOf(examples, mostQueueUses), sentencesOf(stored[r.Full.Key], 1)
	}
	return err
}

func sentencesOf(examples []miner.Example, most int) (sentences []string) {
	for _, e := range examples {
		if sentence := printable(e.Sentence); len(sentences) < most && !slices.Contains(sentences, sentence) {
			sentences = append(sentences, sentence)
		}
	}
	return sentences
}
