package review

import (
	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/store"
)

// A pair is a row as the page holds it.
type pair struct {
	Short     string        `json:"short"`
	Full      string        `json:"full"`
	ShortKey  string        `json:"shortKey"`
	FullKey   string        `json:"fullKey"`
	Score     float64       `json:"score"` // the miner's
	Kind      miner.Kind    `json:"kind"`
	Source    miner.Source  `json:"source"`
	Review    store.Verdict `json:"review"`
	ShortDocs int           `json:"shortDocs"`
	FullDocs  int           `json:"fullDocs"`
	BothDocs  int           `json:"bothDocs"`
	AddedDocs int           `json:"addedDocs"`
	Kept      []int         `json:"kept,omitempty"`
	Listed    bool          `json:"listed,omitempty"`
	New       bool          `json:"new,omitempty"`
	Ambiguous bool          `json:"ambiguous,omitempty"`
}

func pairsOf(rows []store.Row) []pair {
	pairs := make([]pair, len(rows))
	for i, r := range rows {
		pairs[i] = pair{
			Short: r.Short.Text, Full: r.Full.Text, ShortKey: r.Short.Key, FullKey: r.Full.Key,
			Score: r.MinedScore, Kind: r.Kind, Source: r.Source, Review: r.Review,
			ShortDocs: r.Short.Docs, FullDocs: r.Full.Docs, BothDocs: r.BothDocs, AddedDocs: r.AddedDocs,
			Kept: miner.Align(r.Short.Key, r.Full.Key), Listed: r.Listed, New: r.New, Ambiguous: r.Ambiguous,
		}
	}
	return pairs
}

type details struct {
	ShortExamples []example `json:"shortExamples"`
	FullExamples  []example `json:"fullExamples"`
	Reasons       []reason  `json:"reasons"`
	StoppedBy     words     `json:"stoppedBy,omitzero"`
	Synonyms      []string  `json:"synonyms"`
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

func detailsOf(row store.Row, d store.Details) details {
	out := details{
		ShortExamples: examplesOf(d.ShortExamples), FullExamples: examplesOf(d.FullExamples),
		Reasons: []reason{}, Synonyms: []string{},
	}
	for _, e := range d.Evidence {
		out.Reasons = append(out.Reasons, reason{words(miner.Gloss(e.Feature)), e.Value, e.Weight})
	}
	if row.StoppedBy != "" {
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
