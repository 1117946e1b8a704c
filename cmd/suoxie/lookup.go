package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/suoxie/suoxie/export"
	"github.com/suoxie/suoxie/store"
)

func newLookupCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lookup TERM...",
		Short: "Print the full forms of an abbreviation, or the abbreviations of a full form",
		Long: `Lookup prints the pairs that have a term on either side, in either script.

Given -, it reads one term a line from standard input, such as a query log. It
then prints each distinct term with the number of times it was asked, and marks
those that the list lacks as missing.`,
		Example: `  suoxie lookup 中研院 北京大学
  suoxie lookup - < queries.txt`,
		Args:              needArgs(1, -1, "a term to look up"),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	db, format := addDBFlag(cmd), addFormatFlag(cmd)
	missing := cmd.Flags().Bool("missing", false, "print only the terms that the list lacks, the most asked first")

	cmd.RunE = func(cmd *cobra.Command, terms []string) error {
		list, err := db.open(cmd)
		if err != nil {
			return err
		}
		defer list.Close()
		if *missing || slices.Contains(terms, "-") {
			return lookUpLog(cmd, list, terms, *format, *missing)
		}
		var found []store.Row
		for _, term := range terms {
			rows, err := list.Lookup(cmd.Context(), term)
			if err == nil && len(rows) == 0 {
				err = warnUnlisted(cmd, list, term)
			}
			if err != nil {
				return err
			}
			found = append(found, rows...)
		}
		return printRows(cmd.OutOrStdout(), *format, rowColumns, found)
	}
	return cmd
}

func warnUnlisted(cmd *cobra.Command, list *store.Store, term string) error {
	candidates, err := list.Candidates(cmd.Context(), term)
	if err != nil {
		return err
	}
	why := ""
	if len(candidates) > 0 {
		why = "; `suoxie explain` shows its rejected or doubtful pairs"
	}
	warnf(cmd, "%s is not in the list%s", term, why)
	return nil
}

// An answer is a term of a query log with one of its pairs, or with none.
type answer struct {
	term  string
	asked int
	row   *store.Row
}

func lookUpLog(cmd *cobra.Command, list *store.Store, args []string, format outputFormat, onlyMissing bool) error {
	terms, err := tallyTerms(args, cmd.InOrStdin())
	if err != nil {
		return err
	}
	// A log can hold millions of terms, so the list is read once.
	rows, err := list.Rows(cmd.Context(), store.Filter{})
	if err != nil {
		return err
	}
	byTerm := map[string][]*store.Row{}
	for i, r := range rows {
		for _, key := range []string{termKey(r.Short.Key), termKey(r.Full.Key)} {
			byTerm[key] = append(byTerm[key], &rows[i])
		}
	}
	var answers []answer
	for _, a := range terms {
		found := byTerm[termKey(a.term)]
		if len(found) == 0 {
			answers = append(answers, a)
		} else if !onlyMissing {
			for _, row := range found {
				answers = append(answers, answer{a.term, a.asked, row})
			}
		}
	}
	columns := answerColumns()
	if onlyMissing {
		slices.SortStableFunc(answers, func(a, b answer) int { return b.asked - a.asked })
		columns = columns[:2]
	}
	return printRows(cmd.OutOrStdout(), format, columns, answers)
}

func termKey(term string) string { return strings.ToLower(store.Key(term)) }

// tallyTerms returns the distinct terms in the order of their first use, with stdin's in place of -.
func tallyTerms(args []string, stdin io.Reader) ([]answer, error) {
	var terms []answer
	place := map[string]int{}
	add := func(term string) {
		key := termKey(term)
		if key == "" {
			return
		}
		if _, ok := place[key]; !ok {
			place[key] = len(terms)
			terms = append(terms, answer{term: strings.TrimSpace(term)})
		}
		terms[place[key]].asked++
	}
	for _, arg := range args {
		if arg != "-" {
			add(arg)
			continue
		}
		lines := bufio.NewScanner(transform.NewReader(stdin, unicode.BOMOverride(encoding.Nop.NewDecoder())))
		n := 1
		for ; lines.Scan(); n++ {
			if !utf8.Valid(lines.Bytes()) {
				return nil, withHint(fmt.Errorf("standard input: line %d is not UTF-8", n), "convert it first, as in `iconv -f gb18030 -t utf-8`")
			}
			for term := range strings.SplitSeq(lines.Text(), "\r") {
				add(term)
			}
		}
		if err := lines.Err(); errors.Is(err, bufio.ErrTooLong) {
			return nil, withHint(fmt.Errorf("standard input: line %d is longer than 64 KB", n), "give one term a line")
		} else if err != nil {
			return nil, fmt.Errorf("standard input: %w", err)
		}
	}
	return terms, nil
}

func answerColumns() []column[answer] {
	columns := []column[answer]{
		{name: "term", cell: func(a answer) export.Cell { return export.Text(a.term) }},
		{name: "asked", cell: func(a answer) export.Cell { return export.Int(a.asked) }},
		{name: "status", cell: func(a answer) export.Cell {
			if a.row == nil {
				return export.Text("missing")
			}
			return export.Text("listed")
		}},
	}
	for _, c := range rowColumns {
		detail := c.detail || strings.HasSuffix(c.name, "_docs")
		columns = append(columns, column[answer]{name: c.name, detail: detail, cell: func(a answer) export.Cell {
			if a.row == nil {
				return export.Null()
			}
			return c.cell(*a.row)
		}})
	}
	return columns
}
