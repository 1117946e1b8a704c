package store

import (
	"context"

	"github.com/suoxie/suoxie/miner"
)

// Details are what a person needs to judge a pair.
type Details struct {
	ShortExamples, FullExamples []miner.Example
	// Evidence lists the features that weighed most, the heaviest first.
	Evidence []miner.Evidence
	// Rivals are the abbreviation's other full forms, listed or not, best first.
	// Synonyms are the full form's other listed abbreviations.
	Rivals, Synonyms []Row
}

// Details returns what the list holds about a pair and its two forms, even if it lacks the pair.
func (s *Store) Details(ctx context.Context, short, full string) (Details, error) {
	short, full = Key(short), Key(full)
	var d Details
	err := s.read(ctx, func(q querier) (err error) {
		if d.ShortExamples, err = examples(q, short); err != nil {
			return err
		}
		if d.FullExamples, err = examples(q, full); err != nil {
			return err
		}
		if d.Rivals, err = selectRows(q, `abbreviation_key = ? AND full_form_key <> ? `+bestFirst, short, full); err != nil {
			return err
		}
		if d.Synonyms, err = selectRows(q, `listed AND abbreviation_key <> ? AND full_form_key = ? `+bestFirst, short, full); err != nil {
			return err
		}
		d.Evidence, err = collect(q, func(e *miner.Evidence) []any { return []any{&e.Feature, &e.Value, &e.Weight} },
			`SELECT feature, value, weight FROM features WHERE abbreviation_key = ? AND full_form_key = ? ORDER BY rank`, short, full)
		return err
	})
	return d, err
}

func examples(q querier, key string) ([]miner.Example, error) {
	// Callers slice the sentence, so offsets are clamped in case the file was edited.
	all, err := collect(q, func(e *miner.Example) []any {
		return []any{&e.Sentence, &e.Start, &e.End, &e.ArticleID, &e.Date, &e.Category}
	}, `SELECT sentence, start_byte, end_byte, article_id, date, category FROM example WHERE form = ? ORDER BY rowid DESC`, key)
	for i, e := range all {
		all[i].End = max(0, min(e.End, len(e.Sentence)))
		all[i].Start = max(0, min(e.Start, all[i].End))
	}
	return all, err
}
