// Package decisionfile writes review decisions as a table, and reads such a table back after
// git or a spreadsheet has had it.
package decisionfile

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"strings"
	"time"

	"github.com/suoxie/suoxie/corpus"
	"github.com/suoxie/suoxie/export"
	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/store"
)

// columns are those of the table. The first name of each is the one written.
var columns = []corpus.Column{
	{Names: []string{"abbreviation", "short", "简称", "簡稱", "缩写", "縮寫"}},
	{Names: []string{"full_form", "full", "全称", "全稱"}},
	{Names: []string{"decision", "review", "verdict", "决定", "決定"}},
	{Names: []string{"kind", "类型", "類型"}, Optional: true},
	{Names: []string{"note", "备注", "備註"}, Optional: true},
	{Names: []string{"decided_at"}, Optional: true},
}

// verdicts are the words that people type in the decision column, in lower case and folded.
var verdicts = map[string]store.Verdict{
	"accepted": store.Accepted, "accept": store.Accepted, "yes": store.Accepted, "y": store.Accepted, "接受": store.Accepted, "是": store.Accepted,
	"rejected": store.Rejected, "reject": store.Rejected, "no": store.Rejected, "n": store.Rejected, "拒绝": store.Rejected, "否": store.Rejected,
	"unreviewed": store.Unreviewed, "": store.Unreviewed,
}

// timeLayouts all put the year first: 01/02/2026 could be either of two days.
var timeLayouts = []string{"2006-1-2 15:04:05Z07:00", "2006-1-2 15:04:05Z0700", "2006-1-2 15:04:05", "2006-1-2 15:04", "2006-1-2"}

var jsonArray = regexp.MustCompile(`^\x{FEFF}?\s*\[\s*[{\]]`)

// Table returns the decisions as a table that Read reads back.
func Table(decisions []store.Decision) export.Table {
	var table export.Table
	for _, c := range columns {
		table.Columns = append(table.Columns, c.Names[0])
	}
	for _, d := range decisions {
		var row []export.Cell
		for _, text := range []string{d.Short, d.Full, string(d.Verdict), string(d.Kind), d.Note, d.Time.UTC().Format(time.RFC3339)} {
			row = append(row, export.Text(text))
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

// Read returns the decisions in a table, one for each pair, and the number of rows that hold
// none. Of two rows on one pair, as a merge can leave them, the later decision counts.
func Read(r io.Reader, name string) (decisions []store.Decision, undecided int, err error) {
	rows, err := readRows(r, name)
	if err != nil {
		return nil, 0, err
	}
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
				Err: fmt.Errorf("%s = %s is %s here but %s on line %d; keep one", d.Short, d.Full, d.Verdict, old.Verdict, first.line)}
		case !d.Time.Before(old.Time):
			decisions[first.index] = d
		}
	}
	return decisions, undecided, nil
}

// readRows also reads what export.Table.WriteJSON writes, and gives each object its line there.
func readRows(r io.Reader, name string) ([]corpus.Row, error) {
	in := bufio.NewReader(r)
	head, _ := in.Peek(in.Size()) // a failure comes again with the next read
	if !jsonArray.Match(head) {
		rows, err := corpus.ReadTableFrom(in, name, columns...)
		for _, row := range rows {
			for i, cell := range row.Cells {
				row.Cells[i] = export.Unguard(cell)
			}
		}
		return rows, err
	}
	text, err := corpus.DecodeText(in, name, "")
	if err != nil {
		return nil, err
	}
	var objects []map[string]string
	if err := json.NewDecoder(text).Decode(&objects); err != nil {
		return nil, &corpus.Error{Path: name, Err: fmt.Errorf("want an array of objects with text values: %w", err)}
	}
	rows := make([]corpus.Row, len(objects))
	for i, object := range objects {
		rows[i].Line = i + 2
		for _, c := range columns {
			value, ok := object[c.Names[0]]
			if !ok && !c.Optional {
				return nil, &corpus.Error{Path: name, Err: fmt.Errorf("object %d has no %q", i+1, c.Names[0])}
			}
			rows[i].Cells = append(rows[i].Cells, value)
		}
	}
	return rows, nil
}

func parse(cells []string) (store.Decision, error) {
	d := store.Decision{Short: cells[0], Full: cells[1], Kind: miner.Kind(word(cells[3])), Note: cells[4]}
	var ok bool
	if d.Verdict, ok = verdicts[word(cells[2])]; !ok {
		return d, fmt.Errorf("decision %q is neither accepted nor rejected", cells[2])
	}
	if d.Verdict == store.Unreviewed {
		return d, nil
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
	for _, layout := range timeLayouts {
		if t, err := time.Parse(layout, strings.NewReplacer("/", "-", "T", " ").Replace(strings.ToUpper(text))); err == nil {
			return t, nil
		}
	}
	return time.Time{}, fmt.Errorf("decided_at %q is not a date with the year first, such as 2026-03-01T09:30:00Z; correct it or leave it empty", text)
}
