package review

import (
	"context"
	"maps"
	"net/http"
	"path/filepath"
	"slices"
	"time"

	"github.com/suoxie/suoxie/export"
	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/store"
)

type listAnswer struct {
	Name      string     `json:"name"`
	Run       int        `json:"run"`
	Threshold float64    `json:"threshold"`
	Formats   []string   `json:"formats"`
	Filter    filter     `json:"filter"`
	Cards     []cardView `json:"cards"`
}

type filter struct {
	MinScore float64       `json:"minScore"`
	MinDocs  int           `json:"minDocs"`
	Kind     miner.Kind    `json:"kind"`
	Source   miner.Source  `json:"source"`
	Review   store.Verdict `json:"review"`
	New      bool          `json:"new"`
	Since    string        `json:"since,omitempty"`
}

// getList reads the run and the decisions before the rows. Whatever changes in between then
// shows as a newer run or as a conflict, and is never overwritten unseen.
func (s *server) getList(r *http.Request) (listAnswer, error) {
	run, err := s.list.LastRun(r.Context())
	if err != nil {
		return listAnswer{}, err
	}
	decisions, err := s.list.Decisions(r.Context())
	if err != nil {
		return listAnswer{}, err
	}
	rows, err := s.list.Rows(r.Context(), store.Filter{Unlisted: true})
	if err != nil {
		return listAnswer{}, err
	}
	f := s.opts.Filter
	answer := listAnswer{
		Name: filepath.Base(s.list.Path()), Run: run.ID, Threshold: run.MinScore,
		Filter: filter{f.MinScore, f.MinDocs, f.Kind, f.Source, f.Review, f.New || !f.Since.IsZero(), ""},
	}
	if !f.Since.IsZero() {
		answer.Filter.Since = f.Since.Format(time.DateOnly)
	}
	for _, format := range export.Formats() {
		answer.Formats = append(answer.Formats, format.Name)
	}
	answer.Cards, err = s.views(r.Context(), rows, decisions)
	return answer, err
}

// newFilter keeps what the page calls new: the additions since a date, or else the last run's.
func (s *server) newFilter() store.Filter {
	f := s.opts.Filter
	return store.Filter{Since: f.Since, New: f.New || f.Since.IsZero()}
}

// views returns the cards of the rows in the queue's order, and then those that hold only a decision.
func (s *server) views(ctx context.Context, rows []store.Row, decisions []store.Decision) ([]cardView, error) {
	isNew := func(r store.Row) bool { return r.New }
	if !s.opts.Filter.Since.IsZero() {
		var err error
		if isNew, err = passing(ctx, s.list, s.newFilter()); err != nil {
			return nil, err
		}
	}
	decided := map[string][]store.Decision{}
	for _, d := range decisions {
		decided[store.Key(d.Short)] = append(decided[store.Key(d.Short)], d)
	}
	views := []cardView{}
	for _, card := range Cards(rows, s.opts.Queries) {
		view := viewOf(card, decided[card.Short.Key], isNew)
		if s.opts.Queries != nil {
			view.Asked = card.Weight
		}
		views = append(views, view)
		delete(decided, card.Short.Key)
	}
	for _, key := range slices.Sorted(maps.Keys(decided)) {
		views = append(views, viewOf(Card{Short: store.Form{Key: key, Text: decided[key][0].Short}}, decided[key], nil))
	}
	return views, nil
}

func (s *server) getRun(r *http.Request) (int, error) {
	run, err := s.list.LastRun(r.Context())
	return run.ID, err
}

func (s *server) getCard(r *http.Request) (cardView, error) {
	key := r.FormValue("short")
	decisions, err := s.list.DecisionsOn(r.Context(), key)
	if err != nil {
		return cardView{}, err
	}
	return s.card(r.Context(), key, slices.DeleteFunc(decisions, func(d store.Decision) bool { return store.Key(d.Short) != key }))
}

func (s *server) card(ctx context.Context, key string, decisions []store.Decision) (cardView, error) {
	rows, err := s.family(ctx, key)
	if err != nil {
		return cardView{}, err
	}
	views, err := s.views(ctx, rows, decisions)
	if len(views) == 0 {
		return viewOf(Card{Short: store.Form{Key: key, Text: key}}, nil, nil), err
	}
	return views[0], nil
}

// family returns every pair of one abbreviation.
func (s *server) family(ctx context.Context, key string) ([]store.Row, error) {
	rows, err := s.list.Candidates(ctx, key)
	return slices.DeleteFunc(rows, func(r store.Row) bool { return r.Short.Key != key }), err
}

// mostDetailed bounds the work for an abbreviation that a table gave hundreds of full forms.
const mostDetailed = 30

func (s *server) getDetails(r *http.Request) (details, error) {
	answer := details{Examples: []example{}, Candidates: map[string]candidateDetails{}}
	rows, err := s.family(r.Context(), r.FormValue("short"))
	if err != nil {
		return answer, err
	}
	rows = shortlist(rows)
	for _, row := range rows[:min(len(rows), mostDetailed)] {
		d, err := s.list.Details(r.Context(), row.Short.Key, row.Full.Key)
		if err != nil {
			return answer, err
		}
		answer.Examples, answer.Candidates[row.Full.Key] = examplesOf(d.ShortExamples), detailsOf(row, d)
	}
	return answer, nil
}

type usesAnswer struct {
	Any  []example            `json:"any"`
	Both map[string][]example `json:"both"`
}

func (s *server) postUses(r *http.Request) ([]*usesAnswer, error) {
	wanted, err := bodyOf[[]Wanted](r)
	if err != nil {
		return nil, err
	}
	found, err := FindUses(r.Context(), s.list, wanted)
	answers := make([]*usesAnswer, len(wanted)) // null where the list keeps no articles
	for i, uses := range found {
		answers[i] = &usesAnswer{examplesOf(uses.Any), map[string][]example{}}
		for full, examples := range uses.Both {
			answers[i].Both[full] = examplesOf(examples)
		}
	}
	return answers, err
}
