// Package decisionfile writes review decisions as a table, and reads such a table back after
// git, a spreadsheet or a language model has had it. It also reads synonym files as decisions.
package decisionfile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/suoxie/suoxie/corpus"
	"github.com/suoxie/suoxie/export"
	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/store"
)

// columns are those of the table. The first name of each is the one written.
var columns = []corpus.Column{
	{Names: []string{"abbreviation", "short", "简称", "簡稱", "缩写", "縮寫", "缩略语", "縮略語", "缩略词", "縮略詞"}},
	{Names: []string{"full_form", "full", "全称", "全稱", "原词", "原詞"}},
	{Names: []string{"decision", "review", "verdict", "label", "决定", "決定"}},
	{Names: []string{"kind", "类型", "類型"}, Optional: true},
	{Names: []string{"note", "备注", "備註"}, Optional: true},
	{Names: []string{"decided_at"}, Optional: true},
	{Names: []string{"spelled"}, Optional: true},
}

// The words that people type in the decision column, in lower case and folded.
var (
	acceptances = []string{"accepted", "accept", "yes", "y", "true", "1", "right", "correct", "接受", "是", "对", "正确", "通过", "√", "✓", string(miner.Name), string(miner.Term)}
	rejections  = []string{"rejected", "reject", "no", "n", "false", "0", "wrong", "edge", "incorrect", "拒绝", "否", "错", "错误", "×", "✗"}
	// denials say that the row's short form is no abbreviation at all.
	denials = []string{"no abbreviation", "not an abbreviation", "不是简称"}
)

// timeLayouts all put the year first: 01/02/2026 could be either of two days.
var timeLayouts = []string{"2006-1-2 15:04:05Z07:00", "2006-1-2 15:04:05Z0700", "2006-1-2 15:04:05", "2006-1-2 15:04", "2006-1-2"}

var timeSigns = strings.NewReplacer("/", "-", "T", " ", "年", "-", "月", "-", "日", "")

const maxBytes = 64 << 20

var jsonArray = regexp.MustCompile(`^\x{FEFF}?\s*\[\s*[{\]]`)

// Table returns the decisions as a table that Read reads back. It has the column spelled only
// if a decision needs it.
func Table(decisions []store.Decision) export.Table {
	width := len(columns)
	if !slices.ContainsFunc(decisions, func(d store.Decision) bool { return d.Spelled }) {
		width--
	}
	var table export.Table
	for _, c := range columns[:width] {
		table.Columns = append(table.Columns, c.Names[0])
	}
	for _, d := range decisions {
		verdict := string(d.Verdict)
		if d.NoAbbreviation() {
			verdict = denials[0]
		}
		var row []export.Cell
		for _, text := range []string{d.Short, d.Full, verdict, string(d.Kind), d.Note, d.Time.UTC().Format(time.RFC3339)} {
			row = append(row, export.Text(text))
		}
		table.Rows = append(table.Rows, append(row, export.Bool(d.Spelled))[:width])
	}
	return table
}

// A File is what [Read] finds in a table or a synonym file.
type File struct {
	// Decisions has one for each pair.
	Decisions []store.Decision
	// Undecided counts the rows of a table that have no decision.
	Undecided int
	// OfSynonyms says that the decisions accept the pairs of a synonym file.
	OfSynonyms bool
	// Unpaired holds the terms of each synonym rule in which none abbreviates another.
	Unpaired [][]string
}

// Read returns the decisions in a table, or accepts the pairs of a synonym file.
// Of two rows on one pair, as a merge can leave them, the later decision counts.
func Read(r io.Reader, name string) (f File, _ error) {
	data, err := readAll(r, name)
	if err != nil {
		return f, err
	}
	rows, err := readRows(data, name)
	switch {
	case err == nil:
		f.Decisions, f.Undecided, err = fromRows(rows, name)
	case !meantAsTable(data, name):
		return readSynonyms(data, name)
	}
	return f, err
}

func readAll(r io.Reader, name string) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxBytes+1))
	if err == nil && len(data) > maxBytes {
		err = fmt.Errorf("%w: a file of pairs may take %d MB", corpus.ErrLimit, maxBytes>>20)
	}
	if err != nil {
		return nil, &corpus.Error{Path: name, Err: err}
	}
	return data, nil
}

func decode(data []byte, name string) (string, error) {
	decoded, err := corpus.DecodeText(bytes.NewReader(data), name, "")
	if err != nil {
		return "", err
	}
	text, err := io.ReadAll(decoded)
	return string(text), err
}

func fromRows(rows []corpus.Row, name string) (decisions []store.Decision, undecided int, err error) {
	type place struct{ index, line int }
	places := map[[2]string]place{}
	for _, row := range rows {
		d, err := parse(row.Cells)
		if err != nil {
			return nil, 0, &corpus.Error{Path: name, Line: row.Line, Err: err}
		}
		if d.Verdict == store.Unreviewed {
			undecided++
			continue
		}
		key := [2]string{word(d.Short), word(d.Full)}
		first, repeated := places[key]
		if !repeated {
			places[key] = place{len(decisions), row.Line}
			decisions = append(decisions, d)
			continue
		}
		switch old := decisions[first.index]; {
		case old.Verdict != d.Verdict && (old.Time.IsZero() || d.Time.IsZero() || old.Time.Equal(d.Time)):
			return nil, 0, &corpus.Error{Path: name, Line: row.Line,
				Err: fmt.Errorf("%s is %s here but %s on line %d; keep one", d.Subject(), d.Verdict, old.Verdict, first.line)}
		case !d.Time.Before(old.Time):
			decisions[first.index] = d
		}
	}
	return decisions, undecided, nil
}

// readRows also reads what export.Table.WriteJSON writes, and gives each object its line there.
func readRows(data []byte, name string) ([]corpus.Row, error) {
	in := bytes.NewReader(data)
	if !jsonArray.Match(data) {
		rows, err := corpus.ReadTableFrom(in, name, columns...)
		for _, row := range rows {
			for i, cell := range row.Cells {
				row.Cells[i] = export.Unguard(cell)
			}
		}
		return slices.DeleteFunc(rows, isMarkdownRule), err
	}
	text, err := corpus.DecodeText(in, name, "")
	if err != nil {
		return nil, err
	}
	var objects []map[string]json.RawMessage
	if err := json.NewDecoder(text).Decode(&objects); err != nil {
		return nil, &corpus.Error{Path: name, Err: fmt.Errorf("want an array of objects: %w", err)}
	}
	rows := make([]corpus.Row, len(objects))
	for i, object := range objects {
		rows[i].Line = i + 2
		for _, c := range columns {
			at := slices.IndexFunc(c.Names, func(name string) bool { return object[name] != nil })
			if at < 0 && !c.Optional {
				return nil, &corpus.Error{Path: name, Err: fmt.Errorf("object %d has no %q", i+1, c.Names[0])}
			}
			var cell string
			if value := object[c.Names[max(at, 0)]]; json.Unmarshal(value, &cell) != nil {
				cell = string(value) // true, false or a number
			}
			rows[i].Cells = append(rows[i].Cells, strings.TrimSpace(cell))
		}
	}
	return rows, nil
}

// isMarkdownRule reports the row |---|:--:|---| under the header of a language model's table.
func isMarkdownRule(row corpus.Row) bool {
	return strings.Contains(row.Cells[1], "-") && strings.Trim(strings.Join(row.Cells, ""), "-: ") == ""
}

func parse(cells []string) (store.Decision, error) {
	d := store.Decision{Short: cells[0], Full: cells[1], Kind: miner.Kind(word(cells[3])), Note: cells[4]}
	switch verdict := word(cells[2]); {
	case verdict == "", verdict == string(store.Unreviewed):
		return store.Decision{Verdict: store.Unreviewed}, nil
	case slices.Contains(acceptances, verdict):
		d.Verdict, d.Spelled = store.Accepted, slices.Contains(acceptances, word(cells[6]))
		if kind := miner.Kind(verdict); kind == miner.Name || kind == miner.Term {
			d.Kind = kind
		}
	case slices.Contains(rejections, verdict):
		d.Verdict = store.Rejected
	case slices.Contains(denials, verdict):
		d.Verdict, d.Full = store.Rejected, ""
	default:
		return d, fmt.Errorf("decision %q is neither accepted nor rejected", cells[2])
	}
	var err error
	d.Time, err = parseTime(cells[5])
	return d, cmp.Or(d.Validate(), err)
}

func word(text string) string { return strings.ToLower(store.Key(text)) }

func parseTime(text string) (time.Time, error) {
	if text == "" {
		return time.Time{}, nil
	}
	plain := timeSigns.Replace(strings.ToUpper(text))
	for _, layout := range timeLayouts {
		if t, err := time.Parse(layout, plain); err == nil {
			return t, nil
		}
	}
	return time.Time{}, fmt.Errorf("decided_at %q is not a date with the year first, such as 2026-03-01T09:30:00Z; correct it or leave it empty", text)
}
