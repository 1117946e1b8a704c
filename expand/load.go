package expand

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/suoxie/suoxie/internal/han"
	"github.com/suoxie/suoxie/miner/sense"
	"github.com/suoxie/suoxie/store"
)

// readLexicon reads the listed pairs. It leaves the near misses in the file, but for those that
// a model knows, and decodes a model only when a text needs it.
func readLexicon(ctx context.Context, list *store.Store, filter store.Filter) (*lexicon, error) {
	rows, err := list.Rows(ctx, store.Filter{})
	if err != nil {
		return nil, err
	}
	chosen := rows
	if filter != (store.Filter{}) {
		if chosen, err = list.Rows(ctx, filter); err != nil {
			return nil, err
		}
	}
	listed, writable := keysOf(rows), keysOf(chosen)
	models, err := list.SenseModels(ctx)
	if err != nil {
		return nil, err
	}
	senses := make(map[string][]string, len(models))
	byShort := map[string][]store.Row{} // of the abbreviations with a model
	for _, row := range rows {
		if models[row.Short.Key] != nil {
			byShort[row.Short.Key] = append(byShort[row.Short.Key], row)
		}
	}
	rejected := map[string]float64{} // the shares of rejected senses, which go to the others
	for short, encoded := range models {
		if senses[short], err = sense.SensesOf(encoded); err != nil {
			return nil, fmt.Errorf("%s: %s: %w", list.Path(), short, err)
		}
		// A model's other senses are near misses that the miner found too likely to ignore.
		// They are never written, but where one fits best the abbreviation is left alone.
		for _, full := range senses[short] {
			if listed[[2]string{short, full}] {
				continue
			}
			row, ok, err := list.Pair(ctx, short, full)
			if err != nil {
				return nil, err
			}
			if row.Review == store.Rejected {
				rejected[short] += row.Share
			} else if ok && !row.Listed {
				row.SenseKey = senseOf(row, byShort[short])
				rows = append(rows, row)
			}
		}
	}

	l := &lexicon{
		abbreviations: make(map[string]*abbreviation, len(rows)), fullForms: make(map[string][]*pair, 4*len(rows)),
		nameEndings: map[string]bool{}, bonds: make(map[[2]rune]bool, len(rows)),
	}
	l.cased = sync.OnceValue(l.latinRuns)
	for _, p := range byUse(rows) {
		p.writable = writable[[2]string{p.Short.Key, p.Full.Key}]
		l.add(p)
	}
	for short, a := range l.abbreviations {
		known := !slices.ContainsFunc(a.meanings, func(m *meaning) bool { return m.share == 0 })
		for _, m := range a.meanings {
			if a.explained += m.share; known {
				m.use = m.share
			}
		}
		a.explained = min(1, a.explained+rejected[short])
		if encoded := models[short]; encoded != nil {
			a.setModel(senses[short], encoded)
		}
	}
	return l, nil
}

// senseOf returns the listed sense of which a near miss is only another wording, or else its own.
func senseOf(miss store.Row, listed []store.Row) string {
	for _, row := range listed {
		if han.SameSense(row.Short.Key, row.Full.Key, miss.Full.Key, true) {
			return row.SenseKey
		}
	}
	return miss.SenseKey
}

func keysOf(rows []store.Row) map[[2]string]bool {
	keys := make(map[[2]string]bool, len(rows))
	for _, row := range rows {
		keys[[2]string{row.Short.Key, row.Full.Key}] = true
	}
	return keys
}

func (a *abbreviation) setModel(senses []string, encoded []byte) {
	a.classes = make([]*meaning, len(senses))
	for _, p := range a.pairs {
		if class := slices.Index(senses, p.Full.Key); class >= 0 {
			a.classes[class] = p.meaning
		}
	}
	a.model = sync.OnceValue(func() *sense.Model {
		model := new(sense.Model)
		// Without its model, a word with several senses is left alone.
		if model.UnmarshalBinary(encoded) != nil || !slices.Equal(model.Senses(), senses) {
			return nil
		}
		return model
	})
}
