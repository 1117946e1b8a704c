package review

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/suoxie/suoxie/internal/han"
	"github.com/suoxie/suoxie/internal/querylog"
	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/store"
)

const (
	// mostCandidates is the number of digit keys. Only listed and accepted pairs go past it.
	mostCandidates = 9
	// Near misses that score under hopeless only fill a card up to fewCandidates.
	hopeless      = 0.1
	fewCandidates = 3
	// furtherSense is the part of an abbreviation's use that a sense beside the listed ones is taken to have.
	furtherSense = 0.25
)

// A Card is one abbreviation with the full forms that are worth a look.
type Card struct {
	Short store.Form
	// Senses groups the candidates, the likeliest first. Decisions do not change their order.
	Senses [][]store.Row
	// Open says that the card still needs a decision.
	Open bool
	// Weight is how much the abbreviation matters: the articles that use it or,
	// with a query log, the queries for it.
	Weight int
	// Doubt is the part of those that a decision is expected to put right.
	// FirstDoubt is what it was before any decision.
	Doubt, FirstDoubt float64
}

// Gain is the number of articles or queries that settling the card is expected to put right.
func (c Card) Gain() float64 { return float64(c.Weight) * c.Doubt }

// Candidates returns the card's pairs, sense by sense.
func (c Card) Candidates() []store.Row { return slices.Concat(c.Senses...) }

// Queue returns the open cards that have a candidate that passes the filter, the greatest gain
// first. The filter's Limit counts cards. The log may be nil.
func Queue(ctx context.Context, list *store.Store, filter store.Filter, log *querylog.Log) ([]Card, error) {
	rows, err := list.Rows(ctx, store.Filter{Unlisted: true})
	if err != nil {
		return nil, err
	}
	cards := slices.DeleteFunc(Cards(rows, log), func(c Card) bool { return !c.Open })
	limit := cmp.Or(filter.Limit, len(cards))
	if filter.Limit, filter.Order = 0, ""; filter != (store.Filter{}) {
		passes, err := passing(ctx, list, filter)
		if err != nil {
			return nil, err
		}
		cards = slices.DeleteFunc(cards, func(c Card) bool { return !slices.ContainsFunc(c.Candidates(), passes) })
	}
	return cards[:min(limit, len(cards))], nil
}

// passing returns a test of whether a row, listed or not, passes the filter.
func passing(ctx context.Context, list *store.Store, filter store.Filter) (func(store.Row) bool, error) {
	filter.Unlisted = true
	rows, err := list.Rows(ctx, filter)
	passed := map[[2]string]bool{}
	for _, r := range rows {
		passed[keysOf(r)] = true
	}
	return func(r store.Row) bool { return passed[keysOf(r)] }, err
}

func keysOf(r store.Row) [2]string { return [2]string{r.Short.Key, r.Full.Key} }

// Cards makes a card of each abbreviation among the rows, the greatest gain first. Those that
// a log never asks for follow in the order that they would have without it.
func Cards(rows []store.Row, log *querylog.Log) []Card {
	families := map[string][]store.Row{}
	for _, r := range rows {
		families[r.Short.Key] = append(families[r.Short.Key], r)
	}
	cards := make([]Card, 0, len(families))
	for _, family := range families {
		cards = append(cards, newCard(family, log))
	}
	slices.SortFunc(cards, func(a, b Card) int {
		return cmp.Or(cmp.Compare(b.Gain(), a.Gain()),
			cmp.Compare(float64(b.Short.Docs)*b.Doubt, float64(a.Short.Docs)*a.Doubt), strings.Compare(a.Short.Key, b.Short.Key))
	})
	return cards
}

func newCard(family []store.Row, log *querylog.Log) Card {
	c := Card{Short: family[0].Short, Senses: bySense(shortlist(family)), Weight: family[0].Short.Docs}
	if log != nil {
		// A query for the full form misses the abbreviation's articles just as much.
		c.Weight = log.Asked(c.Short.Key) + log.Asked(c.Senses[0][0].Full.Key)
	}
	c.Doubt, c.Open = doubt(c.Senses, func(r store.Row) (store.Verdict, bool) { return r.Review, r.Listed })
	c.FirstDoubt, _ = doubt(c.Senses, func(r store.Row) (store.Verdict, bool) { return store.Unreviewed, minerLists(r) })
	c.FirstDoubt = max(c.FirstDoubt, c.Doubt)
	return c
}

func minerLists(r store.Row) bool { return r.StoppedBy == "" && r.MinedScore > 0 }

// shortlist sorts an abbreviation's pairs as the miner ranks them, and drops the unlikely near misses.
func shortlist(family []store.Row) []store.Row {
	rank := func(r store.Row) float64 {
		if minerLists(r) {
			return 1 + r.MinedScore
		}
		return r.MinedScore
	}
	slices.SortFunc(family, func(a, b store.Row) int {
		return cmp.Or(cmp.Compare(rank(b), rank(a)), strings.Compare(a.Full.Key, b.Full.Key))
	})
	var kept []store.Row
	for place, r := range family {
		likely := place < fewCandidates || place < mostCandidates && r.MinedScore >= hopeless
		if likely || r.Listed || r.StoppedBy == "" {
			kept = append(kept, r)
		}
	}
	return kept
}

// bySense groups the pairs that the miner lists as it does, and the others by their spelling.
func bySense(rows []store.Row) (senses [][]store.Row) {
	for _, r := range rows {
		i := slices.IndexFunc(senses[:min(len(senses), mostCandidates)], func(sense []store.Row) bool {
			head := sense[0]
			if minerLists(r) && r.Listed && head.Listed {
				return r.SenseKey == head.SenseKey
			}
			return han.SameSense(r.Short.Key, head.Full.Key, r.Full.Key, head.Kind == miner.Name || r.Kind == miner.Name)
		})
		if i < 0 {
			i, senses = len(senses), append(senses, nil)
		}
		senses[i] = append(senses[i], r)
	}
	return senses
}

// doubt returns the part of an abbreviation's use that a decision is expected to put right, and
// whether anything is left to decide. That is the chance that a listed pair is wrong, plus the
// part that a missing sense would explain.
func doubt(senses [][]store.Row, state func(store.Row) (_ store.Verdict, listed bool)) (_ float64, open bool) {
	var wrong, missing float64
	var anyAccepted, anyListed, anyUnread bool
	for _, sense := range senses {
		best, senseListed := 0.0, false
		for _, r := range sense {
			verdict, listed := state(r)
			senseListed, anyAccepted = senseListed || listed, anyAccepted || verdict == store.Accepted
			switch {
			case verdict != store.Unreviewed:
			case listed:
				wrong, anyUnread = max(wrong, 1-r.MinedScore), true
			default:
				best = max(best, r.MinedScore)
			}
		}
		if anyListed = anyListed || senseListed; !senseListed {
			// The score counts twice: as the chance that the pair is right, and because a right
			// pair with a low score mostly explains only a part of the word's use.
			missing = max(missing, best*best)
		}
	}
	switch {
	case anyAccepted: // whoever took one full form has passed over the others
		missing = 0
	case anyListed:
		missing *= furtherSense
	}
	return wrong + missing, anyUnread || missing > 0
}
