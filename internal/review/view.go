package review

import (
	"time"

	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/store"
)

// A cardView is a card as the page holds it.
type cardView struct {
	Short      string      `json:"short"`
	Key        string      `json:"key"`
	Docs       int         `json:"docs"`
	Asked      int         `json:"asked,omitempty"`
	Open       bool        `json:"open"`
	Gain       float32     `json:"gain"`
	FirstGain  float32     `json:"firstGain"`
	Candidates []candidate `json:"candidates"`
	Decisions  []decision  `json:"decisions"`
}

type candidate struct {
	Full     string        `json:"full"`
	Key      string        `json:"key"`
	Sense    int           `json:"sense"`
	Score    float32       `json:"score"` // the miner's
	Kind     miner.Kind    `json:"kind"`
	Source   miner.Source  `json:"source"`
	Review   store.Verdict `json:"review"`
	FullDocs int           `json:"fullDocs"`
	BothDocs int           `json:"bothDocs"`
	Kept     []int         `json:"kept,omitempty"`
	Listed   bool          `json:"listed,omitempty"`
	Mined    bool          `json:"mined,omitempty"` // listed unless a decision says otherwise
	New      bool          `json:"new,omitempty"`
}

// A decision is whole, so that the page can send it back to undo a later one.
type decision struct {
	Short   string        `json:"short"`
	Full    string        `json:"full"`
	Key     string        `json:"key"` // the full form's
	Verdict store.Verdict `json:"verdict"`
	Kind    miner.Kind    `json:"kind"`
	Note    string        `json:"note,omitempty"`
	Spelled bool          `json:"spelled,omitempty"`
	Time    time.Time     `json:"time"`
}

func viewOf(c Card, decisions []store.Decision, isNew func(store.Row) bool) cardView {
	view := cardView{
		Short: c.Short.Text, Key: c.Short.Key, Docs: c.Short.Docs, Open: c.Open,
		Gain: float32(c.Gain()), FirstGain: float32(float64(c.Weight) * c.FirstDoubt),
		Candidates: []candidate{}, Decisions: []decision{},
	}
	for sense, rows := range c.Senses {
		for _, r := range rows {
			view.Candidates = append(view.Candidates, candidate{
				Full: r.Full.Text, Key: r.Full.Key, Sense: sense, Score: float32(r.MinedScore), Kind: r.Kind, Source: r.Source,
				Review: r.Review, FullDocs: r.Full.Docs, BothDocs: r.BothDocs, Kept: miner.Align(r.Short.Key, r.Full.Key),
				Listed: r.Listed, Mined: minerLists(r), New: isNew(r),
			})
		}
	}
	for _, d := range decisions {
		view.Decisions = append(view.Decisions, decision{d.Short, d.Full, store.Key(d.Full), d.Verdict, d.Kind, d.Note, d.Spelled, d.Time})
	}
	return view
}

type details struct {
	Examples   []example                   `json:"examples"`
	Candidates map[string]candidateDetails `json:"candidates"`
}

type candidateDetails struct {
	Examples  []example `json:"examples"`
	Reasons   []reason  `json:"reasons"`
	StoppedBy words     `json:"stoppedBy,omitzero"`
	Synonyms  []string  `json:"synonyms"`
}

// An example comes cut at its form, since JavaScript counts neither bytes nor characters.
type example struct {
	Before   string `json:"before"`
	Form     string `json:"form"`
	After    string `json:"after"`
	Article  string `json:"article"`
	Date     string `json:"date"`
	Category string `json:"category"`
}

type reason struct {
	Words  words   `json:"words"`
	Value  float64 `json:"value"`
	Weight float64 `json:"weight"`
}

// words is a miner.Text keyed by the page's language tags.
type words struct {
	English     string `json:"en"`
	Simplified  string `json:"zh-Hans"`
	Traditional string `json:"zh-Hant"`
}

func detailsOf(row store.Row, d store.Details) candidateDetails {
	out := candidateDetails{Examples: examplesOf(d.FullExamples), Reasons: []reason{}, Synonyms: []string{}}
	for _, e := range d.Evidence {
		out.Reasons = append(out.Reasons, reason{words(miner.Gloss(e.Feature)), e.Value, e.Weight})
	}
	if row.StoppedBy != "" && row.StoppedBy != miner.LowScore {
		out.StoppedBy = words(miner.Gloss(row.StoppedBy))
	}
	for _, r := range d.Synonyms {
		out.Synonyms = append(out.Synonyms, r.Short.Text)
	}
	return out
}

func examplesOf(examples []miner.Example) []example {
	out := make([]example, len(examples))
	for i, e := range examples {
		out[i] = example{e.Sentence[:e.Start], e.Sentence[e.Start:e.End], e.Sentence[e.End:], e.ArticleID, e.Date, e.Category}
	}
	return out
}
