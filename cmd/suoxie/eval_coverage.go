package main

import (
	"context"
	"maps"
	"slices"

	"github.com/suoxie/suoxie"
	"github.com/suoxie/suoxie/export"
	"github.com/suoxie/suoxie/internal/score"
	"github.com/suoxie/suoxie/store"
)

// A loss says where a list lost an abbreviation that a reader meets.
type loss struct {
	mention     score.Mention
	full, where string
	score       float64
}

// cover measures the list's coverage, and finds where each miss was lost.
func (l *scoredList) cover(ctx context.Context, mentions []score.Mention, labels score.Labels) error {
	list, err := store.Open(ctx, l.path)
	if err != nil {
		return err
	}
	defer list.Close()
	l.coverage = score.Cover(l.rows, mentions, labels)
	for _, m := range l.coverage.Missed {
		lost, err := findLoss(ctx, list, m, labels)
		if err != nil {
			return err
		}
		l.losses = append(l.losses, lost)
	}
	return nil
}

// findLoss explains the wording that came nearest to the list.
func findLoss(ctx context.Context, list *store.Store, m score.Mention, labels score.Labels) (loss, error) {
	candidates, err := list.Candidates(ctx, m.Short)
	if err != nil {
		return loss{}, err
	}
	wordings := m.Wordings
	if at := slices.IndexFunc(candidates, func(r store.Row) bool { return r.Short.Key == m.Short && m.ResolvedBy(r.Full.Key, labels) }); at >= 0 {
		wordings = []string{candidates[at].Full.Key}
	}
	furthest := []string{"rule", "form-not-found", "no-candidate"}
	var lost loss
	for i, full := range wordings {
		found, err := suoxie.Explain(ctx, list, m.Short, full)
		if err != nil {
			return loss{}, err
		}
		e := found[0]
		if e.Status == "listed" { // but under --min-score
			e.Status = "low-score"
		}
		if i == 0 || slices.Index(furthest, e.Status) > slices.Index(furthest, lost.where) {
			lost = loss{m, full, e.Status, e.Row.Score}
		}
	}
	return lost, nil
}

func (l *scoredList) addCoverage(add func(measure string, cells ...export.Cell)) {
	add("coverage", shareCells(l.coverage.All)...)
	for _, part := range slices.Sorted(maps.Keys(l.coverage.Parts)) {
		add("coverage, "+part, shareCells(*l.coverage.Parts[part])...)
	}
	lost := map[string]int{}
	for _, miss := range l.losses {
		lost[miss.where]++
	}
	for _, where := range slices.Sorted(maps.Keys(lost)) {
		add("lost, "+where, shareCells(score.Share{Right: lost[where], Total: l.coverage.All.Total})...)
	}
}

// missesTable has a row for each mention that a list misses.
func missesTable(lists []scoredList) export.Table {
	table := export.Table{Columns: []string{"list", "abbreviation", "full_form", "kind", "shape", "lost", "score"}}
	for _, l := range lists {
		for _, miss := range l.losses {
			m := miss.mention
			table.Rows = append(table.Rows, []export.Cell{
				export.Text(l.path), export.Text(m.Short), export.Text(miss.full), export.Text(string(m.Kind)), export.Text(m.Shape),
				export.Text(miss.where), export.Float(miss.score, 3),
			})
		}
	}
	return table
}
