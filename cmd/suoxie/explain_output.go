package main

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/suoxie/suoxie"
	"github.com/suoxie/suoxie/export"
	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/store"
)

func printExplanations(w io.Writer, explanations []suoxie.Explanation) error {
	var out strings.Builder
	for i, e := range explanations {
		if i > 0 {
			out.WriteString("\n" + strings.Repeat("-", 72) + "\n\n")
		}
		fmt.Fprintln(&out, printable(strings.TrimSuffix(e.Row.Short.Text+" = "+e.Row.Full.Text, " = ")))
		fmt.Fprintln(&out, printable(e.Reason))
		if e.Known {
			section(&out, "", facts(e.Row))
		}
		section(&out, "For", reasons(e.Evidence, +1))
		section(&out, "Against", reasons(e.Evidence, -1))
		section(&out, "Rival full forms", rivals(e.Rivals))
		section(&out, "Examples of "+e.Row.Short.Text, sentences(e.ShortExamples))
		section(&out, "Examples of "+e.Row.Full.Text, sentences(e.FullExamples))
	}
	_, err := io.WriteString(w, out.String())
	return err
}

// section writes lines of aligned cells under a title, or nothing if there are none.
func section(out *strings.Builder, title string, lines [][]string) {
	if len(lines) == 0 {
		return
	}
	table := export.Table{Columns: lines[0]}
	for _, line := range lines[1:] {
		var row []export.Cell
		for _, text := range line {
			row = append(row, export.Text(text))
		}
		table.Rows = append(table.Rows, row)
	}
	var body strings.Builder
	_ = printAligned(&body, table) // a Builder never fails
	out.WriteString("\n")
	if title != "" {
		fmt.Fprintln(out, printable(title))
	}
	for line := range strings.Lines(body.String()) {
		fmt.Fprintln(out, " ", printable(strings.TrimSuffix(line, "\n")))
	}
}

func facts(r store.Row) [][]string {
	lines := [][]string{{"kept", keptPattern(r)}, {"kind", string(r.Kind)}}
	if r.MinedScore > 0 {
		lines = append(lines,
			[]string{"score", fmt.Sprintf("%.3f", r.MinedScore)},
			[]string{"articles", fmt.Sprintf("%d with %s, %d with %s, %d with both", r.Short.Docs, r.Short.Text, r.Full.Docs, r.Full.Text, r.BothDocs)})
	}
	switch {
	case r.Listed && r.Ambiguous:
		lines = append(lines, []string{"sense", r.Sense + ", one of several"})
	case r.Listed && r.SenseKey != r.Full.Key:
		lines = append(lines, []string{"sense", r.Sense})
	}
	if r.FirstSeen != "" {
		lines = append(lines, []string{"seen", r.FirstSeen + " to " + r.LastSeen})
	}
	return lines
}

// keptPattern returns the miner's pattern, or one without word boundaries for a pair it never met.
func keptPattern(r store.Row) string {
	if r.Pattern != r.Full.Key {
		return r.Pattern
	}
	kept := miner.Align(r.Short.Key, r.Full.Key)
	var pattern strings.Builder
	for i, char := range strings.Split(r.Full.Key, "") {
		if slices.Contains(kept, i) {
			char = "[" + char + "]"
		}
		pattern.WriteString(char)
	}
	return strings.ReplaceAll(pattern.String(), "][", "")
}

// reasons returns the evidence whose weight has the given sign.
func reasons(evidence []miner.Evidence, sign float64) (lines [][]string) {
	for _, e := range evidence {
		if e.Weight*sign > 0 {
			meaning := miner.Gloss(e.Feature).English
			if e.Value != 0 {
				meaning += ": " + humanize.FtoaWithDigits(e.Value, 2)
			}
			lines = append(lines, []string{fmt.Sprintf("%+.2f", e.Weight), meaning})
		}
	}
	return lines
}

func rivals(rows []store.Row) (lines [][]string) {
	for _, r := range rows {
		lines = append(lines, []string{r.Full.Text, fmt.Sprintf("%.3f", r.Score), standing(r)})
	}
	return lines
}

func standing(r store.Row) string {
	switch {
	case r.Review != store.Unreviewed:
		return string(r.Review)
	case r.Listed:
		return "listed"
	}
	return r.StoppedBy
}

func sentences(examples []miner.Example) (lines [][]string) {
	for _, e := range examples {
		text := e.Sentence[:e.Start] + "【" + e.Sentence[e.Start:e.End] + "】" + e.Sentence[e.End:]
		if origin := strings.Join(strings.Fields(e.ArticleID+" "+e.Date+" "+e.Category), " "); origin != "" {
			text += " (" + origin + ")"
		}
		lines = append(lines, []string{text})
	}
	return lines
}

// explanationJSON and the types in it are the contract of explain --format json.
type explanationJSON struct {
	Abbreviation string `json:"abbreviation"`
	FullForm     string `json:"full_form"`
	Status       string `json:"status"`
	Reason       string `json:"reason"`
	*countsJSON
	Evidence      []evidenceJSON `json:"evidence"`
	Rivals        []rivalJSON    `json:"rivals"`
	ShortExamples []exampleJSON  `json:"short_examples"`
	FullExamples  []exampleJSON  `json:"full_examples"`
}

type countsJSON struct {
	Score     float64    `json:"score"`
	Kind      miner.Kind `json:"kind"`
	Pattern   string     `json:"pattern"`
	ShortDocs int        `json:"short_docs"`
	FullDocs  int        `json:"full_docs"`
	BothDocs  int        `json:"both_docs"`
}

type evidenceJSON struct {
	Feature string  `json:"feature"`
	Meaning string  `json:"meaning"`
	Value   float64 `json:"value"`
	Weight  float64 `json:"weight"`
}

type rivalJSON struct {
	FullForm string  `json:"full_form"`
	Score    float64 `json:"score"`
	Standing string  `json:"standing"`
}

type exampleJSON struct {
	Sentence  string `json:"sentence"`
	Start     int    `json:"start_byte"`
	End       int    `json:"end_byte"`
	ArticleID string `json:"article_id"`
	Date      string `json:"date"`
	Category  string `json:"category"`
}

func printExplanationsJSON(w io.Writer, explanations []suoxie.Explanation) error {
	out := json.NewEncoder(w)
	out.SetIndent("", "  ")
	return out.Encode(convert(explanations, explanationAsJSON))
}

func explanationAsJSON(e suoxie.Explanation) explanationJSON {
	example := func(x miner.Example) exampleJSON { return exampleJSON(x) }
	j := explanationJSON{
		Abbreviation: e.Row.Short.Text, FullForm: e.Row.Full.Text, Status: e.Status, Reason: e.Reason,
		Evidence: convert(e.Evidence, func(v miner.Evidence) evidenceJSON {
			return evidenceJSON{v.Feature, miner.Gloss(v.Feature).English, v.Value, v.Weight}
		}),
		Rivals:        convert(e.Rivals, func(r store.Row) rivalJSON { return rivalJSON{r.Full.Text, r.Score, standing(r)} }),
		ShortExamples: convert(e.ShortExamples, example), FullExamples: convert(e.FullExamples, example),
	}
	if r := e.Row; e.Known {
		j.countsJSON = &countsJSON{r.Score, r.Kind, keptPattern(r), r.Short.Docs, r.Full.Docs, r.BothDocs}
	}
	return j
}

// convert never returns nil, which JSON would write as null.
func convert[From, To any](items []From, f func(From) To) []To {
	out := make([]To, len(items))
	for i, item := range items {
		out[i] = f(item)
	}
	return out
}
