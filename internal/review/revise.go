package review

import (
	"context"
	"net/http"
	"slices"
	"strings"

	"github.com/suoxie/suoxie/internal/serve"
	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/store"
)

// A revision is one step on one card.
type revision struct {
	// Short is the card's key, and Seen its decisions as the page has them.
	Short string     `json:"short"`
	Seen  []decision `json:"seen"`
	// Restore, unless it is null, takes the place of Seen. Changes and Typed come on top.
	Restore []decision `json:"restore"`
	Changes []decision `json:"changes"`
	Typed   *typedPair `json:"typed"`
}

// A typedPair is to be accepted, in place of another full form if it is a correction.
type typedPair struct {
	Short    string     `json:"short"`
	Full     string     `json:"full"`
	Replaces string     `json:"replaces"`
	Kind     miner.Kind `json:"kind"`
	// KindChosen is false if Kind is only what the dialog started with.
	KindChosen bool `json:"kindChosen"`
}

func (s *server) postDecisions(r *http.Request) (cardView, error) {
	rev, err := bodyOf[revision](r)
	if err != nil {
		return cardView{}, err
	}
	seen, changes := rev.stored(rev.Seen), rev.stored(rev.Changes)
	if rev.Typed != nil {
		typed, err := s.decisionsFor(r.Context(), *rev.Typed, rev.Short)
		if err != nil {
			return cardView{}, err
		}
		changes = append(changes, typed...)
	}
	wanted := slices.Clone(seen)
	if rev.Restore != nil {
		wanted = rev.stored(rev.Restore)
	}
	if slices.ContainsFunc(changes, func(d store.Decision) bool { return d.Verdict == store.Accepted }) {
		wanted = slices.DeleteFunc(wanted, store.Decision.NoAbbreviation)
	}
	wanted = append(wanted, changes...)
	for _, d := range wanted {
		if err := d.Validate(); err != nil {
			return cardView{}, serve.BadRequest(err)
		}
	}
	stored, err := s.list.Revise(r.Context(), rev.Short, seen, wanted)
	if err != nil {
		return cardView{}, err
	}
	if s.opts.Saved != nil {
		s.opts.Saved()
	}
	return s.card(r.Context(), rev.Short, stored)
}

func (rev revision) stored(decisions []decision) []store.Decision {
	stored := make([]store.Decision, len(decisions))
	for i, d := range decisions {
		stored[i] = store.Decision{Short: d.Short, Full: d.Full, Verdict: d.Verdict, Kind: d.Kind, Note: d.Note, Spelled: d.Spelled, Time: d.Time}
		if d.Short == "" {
			stored[i].Short = rev.Short
		}
	}
	return stored
}

// decisionsFor accepts a typed pair on the card with this key, and rejects what it replaces.
func (s *server) decisionsFor(ctx context.Context, typed typedPair, key string) ([]store.Decision, error) {
	d := store.Decision{Short: typed.Short, Full: typed.Full, Verdict: store.Accepted, Kind: typed.Kind}
	if store.Key(d.Short) != key {
		d.Short = key // it was typed in another letter case
	}
	if strings.EqualFold(store.Key(typed.Full), store.Key(typed.Replaces)) {
		d.Spelled = typed.Full != typed.Replaces
		return []store.Decision{d}, nil
	}
	if !typed.KindChosen {
		kind, err := s.knownKind(ctx, key, typed.Full)
		if err != nil {
			return nil, err
		}
		if kind != "" {
			d.Kind = kind
		}
	}
	if typed.Replaces == "" {
		return []store.Decision{d}, nil
	}
	return []store.Decision{{Short: key, Full: typed.Replaces, Verdict: store.Rejected}, d}, nil
}

// knownKind returns the kind that the list gives the pair, or else the full form, if any.
func (s *server) knownKind(ctx context.Context, short, full string) (miner.Kind, error) {
	if row, known, err := s.list.Pair(ctx, short, full); known || err != nil {
		return row.Kind, err
	}
	rows, err := s.list.Lookup(ctx, full)
	if len(rows) == 0 {
		return "", err
	}
	return rows[0].Kind, nil
}
