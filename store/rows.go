package store

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/segment/script"
)

// A Row is a pair as the miner and the decisions leave it together.
type Row struct {
	Short, Full Form
	// Score is the probability that the pair is right: 1 once it is accepted.
	// MinedScore is the miner's own, and 0 for a pair that it never met.
	Score, MinedScore float64
	Kind              miner.Kind
	Source            miner.Source
	BothDocs          int
	Pattern           string
	// Sense is the best listed full form that means the same as Full, and SenseKey its key.
	Sense, SenseKey string
	// Share is the estimated part of Short's use that Sense explains. It is 0 where that is
	// unknown: for a pair that the miner never met, or that was mined into format 1.
	Share float64
	// Salience is the probability that readers take Short for an abbreviation, or 0 where that is not known.
	Salience float64
	// Ambiguous says that the whole list, whatever the filter, gives Short several senses.
	Ambiguous bool
	Review    Verdict
	// FirstSeen and LastSeen are the articles' dates, and empty if they have none.
	FirstSeen, LastSeen string
	// New says that the last run added the pair.
	New bool
	// AddedDocs counts the articles that use one form only, which the pair adds to a search
	// for the other. Gain is AddedDocs times the chance that the pair is wrong.
	AddedDocs int
	Gain      float64
	// Listed is false for a rejected pair and for a near miss that nobody accepted.
	Listed bool
	// StoppedBy is why the miner did not list the pair: see miner.Pair.
	StoppedBy string
}

// A Form is one side of a Row.
type Form struct {
	// Text is the commonest spelling, and Key its folded form.
	Text, Key string
	// Spellings holds Text and then the corpus's other spellings, the commonest first.
	Spellings []string
	// SpellingCounts says how often the corpus has each of Spellings: 0 for one that was only typed.
	SpellingCounts []int
	// Docs, TextDocs and TailDocs are as in miner.Form, and 0 for a form that was never counted.
	// Only a full form has TailDocs, and only an abbreviation LongerNames.
	Docs, TextDocs, TailDocs int
	LongerNames              []string
}

// Key returns the key of a form typed in either script.
func Key(text string) string { return script.Fold(trim(text)) }

// trim also drops the byte order marks and zero-width spaces that come with pasted text.
func trim(text string) string {
	return strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) })
}

// An Order is a way to sort rows.
type Order string

// The orders. All but ByAbbreviation put the greatest first.
const (
	ByScore        Order = "score"
	ByGain         Order = "gain"
	ByDocs         Order = "docs" // articles that use the abbreviation
	ByAbbreviation Order = "abbreviation"
)

var orderBy = map[Order]string{
	ByScore:        `score DESC, both_docs DESC`,
	ByGain:         `gain DESC, score, both_docs DESC`,
	ByDocs:         `short_docs DESC, abbreviation_key, score DESC`,
	ByAbbreviation: `abbreviation_key, score DESC`,
}

// A Filter chooses rows. The zero Filter gives the whole list, best first.
type Filter struct {
	MinScore float64
	// MinDocs is the fewest articles that must use the abbreviation. Accepted pairs always pass.
	MinDocs int
	Kind    miner.Kind
	Source  miner.Source
	// Review keeps the pairs in one state. Rejected gives pairs that are not listed.
	Review Verdict
	// New keeps the last run's additions.
	New bool
	// Since, unless it is zero, keeps what runs have added since then.
	Since time.Time
	// Unlisted adds near misses and rejected pairs.
	Unlisted bool
	Order    Order
	// Limit is the most rows to return, or 0 for all.
	Limit int
}

// Rows returns the rows that pass the filter.
func (s *Store) Rows(ctx context.Context, f Filter) (rows []Row, err error) {
	order, ok := orderBy[cmp.Or(f.Order, ByScore)]
	if !ok {
		return nil, fmt.Errorf("unknown order %q", f.Order)
	}
	err = s.read(ctx, func(q querier) error {
		rows, err = selectRows(q, `(listed OR ?1) AND score >= ?2 AND (short_docs >= ?3 OR review = 'accepted')
			AND ?4 IN ('', kind) AND ?5 IN ('', source) AND ?6 IN ('', review) AND (new OR NOT ?7)
			AND (?9 OR source <> 'manual' AND listed_at >= ?10) AND (listed OR ?6 = 'rejected' OR ?9 AND NOT ?7)
			ORDER BY `+order+`, abbreviation_key, full_form_key LIMIT ?8`,
			f.Unlisted || f.Review == Rejected, f.MinScore, f.MinDocs, f.Kind, f.Source, f.Review, f.New, cmp.Or(f.Limit, -1),
			f.Since.IsZero(), timestamp(f.Since))
		return err
	})
	return rows, err
}

const bestFirst = `ORDER BY listed DESC, score DESC, both_docs DESC, abbreviation_key, full_form_key`

// Lookup returns the listed pairs that have term as their abbreviation, best first, and then those
// that have it as their full form. The term may be in either script and either letter case.
func (s *Store) Lookup(ctx context.Context, term string) ([]Row, error) {
	rows, err := s.Candidates(ctx, term)
	return slices.DeleteFunc(rows, func(r Row) bool { return !r.Listed }), err
}

// Candidates is like Lookup, with near misses and rejected pairs after each side's listed ones.
func (s *Store) Candidates(ctx context.Context, term string) (rows []Row, err error) {
	err = s.read(ctx, func(q querier) error {
		// One query with an OR would use neither index.
		for _, side := range []string{"abbreviation_key", "full_form_key"} {
			found, err := selectRows(q, side+` = ? COLLATE NOCASE `+bestFirst, Key(term))
			if err != nil {
				return err
			}
			rows = append(rows, found...)
		}
		return nil
	})
	return rows, err
}

// Pair returns the row of a pair, listed or not, and whether there is one.
// Like Lookup it takes either script and either letter case.
func (s *Store) Pair(ctx context.Context, short, full string) (row Row, ok bool, err error) {
	err = s.read(ctx, func(q querier) error {
		row, ok, err = selectPair(q, short, full)
		return err
	})
	return row, ok, err
}

func selectPair(q querier, short, full string) (Row, bool, error) {
	rows, err := selectRows(q, `abbreviation_key = ?1 COLLATE NOCASE AND full_form_key = ?2 COLLATE NOCASE
		ORDER BY abbreviation_key = ?1 AND full_form_key = ?2 DESC, listed DESC`, Key(short), Key(full))
	if len(rows) == 0 {
		return Row{}, false, err
	}
	return rows[0], true, nil
}

func selectRows(q querier, where string, args ...any) ([]Row, error) {
	spellings := func(key string) string {
		return `(SELECT json_group_array(json_object('Text', text, 'Count', count) ORDER BY count DESC, text) FROM spelling WHERE form = ` + key + `)`
	}
	return collect(q, func(r *Row) []any {
		return []any{
			&r.Short.Text, &r.Short.Key, &r.Short.Docs, &r.Short.TextDocs, (*spellingsOf)(&r.Short), asJSON(&r.Short.LongerNames),
			&r.Full.Text, &r.Full.Key, &r.Full.Docs, &r.Full.TextDocs, (*spellingsOf)(&r.Full), &r.Full.TailDocs,
			&r.Score, &r.MinedScore, &r.Kind, &r.Source, &r.BothDocs, &r.Pattern, &r.Sense, &r.SenseKey, &r.Share, &r.Salience, &r.Ambiguous,
			&r.Review, &r.FirstSeen, &r.LastSeen, &r.New, &r.AddedDocs, &r.Gain, &r.Listed, &r.StoppedBy,
		}
	}, `SELECT abbreviation, abbreviation_key, short_docs, short_text_docs, `+spellings("abbreviation_key")+`, replace(longer_names, '[]', 'null'),
			full_form, full_form_key, full_docs, full_text_docs, `+spellings("full_form_key")+`, full_tail_docs,
			score, coalesce(mined_score, 0), kind, source, both_docs, pattern, sense, sense_key, coalesce(share, 0), coalesce(salience, 0), ambiguous,
			review, coalesce(first_seen, ''), coalesce(last_seen, ''), new, added_docs, gain, listed, stopped_by
		FROM candidates WHERE `+where, args...)
}

// spellingsOf scans the spellings of a form whose Text is scanned already.
type spellingsOf Form

func (f *spellingsOf) Scan(src any) error {
	var all []miner.Spelling
	err := asJSON(&all).Scan(src)
	f.Spellings, f.SpellingCounts = []string{f.Text}, []int{0}
	for _, s := range all {
		if s.Text == f.Text {
			f.SpellingCounts[0] = s.Count
		} else {
			f.Spellings, f.SpellingCounts = append(f.Spellings, s.Text), append(f.SpellingCounts, s.Count)
		}
	}
	return err
}

// SenseModels returns the encoded sense model of each abbreviation that has one, by key.
// Decisions and updates can leave a model with a sense that is no longer listed, or without
// one that is.
func (s *Store) SenseModels(ctx context.Context) (map[string][]byte, error) {
	type keyed struct {
		short string
		model []byte
	}
	all, err := fetch(ctx, s, func(k *keyed) []any { return []any{&k.short, &k.model} }, `SELECT * FROM sense_model`)
	models := make(map[string][]byte, len(all))
	for _, k := range all {
		models[k.short] = k.model
	}
	return models, err
}
