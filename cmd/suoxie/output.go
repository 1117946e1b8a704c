package main

import (
	"bufio"
	"fmt"
	"io"
	"iter"
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/mattn/go-runewidth"
	"github.com/spf13/cobra"
	"golang.org/x/term"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/suoxie/suoxie/export"
)

// An outputFormat is a way to print a table.
type outputFormat string

const (
	formatTable outputFormat = "table"
	formatTSV   outputFormat = "tsv"
	formatCSV   outputFormat = "csv"
	formatJSON  outputFormat = "json"
)

func addFormatFlag(cmd *cobra.Command) *outputFormat {
	f := new(outputFormat)
	addChoiceFlag(cmd, f, "format", "output `FORMAT` (default: table on a terminal, else tsv)", formatTable, formatTSV, formatCSV, formatJSON)
	return f
}

// on returns the format to use on w: f, or the default if f is empty.
func (f outputFormat) on(w io.Writer) outputFormat {
	switch {
	case f != "":
		return f
	case isTerminal(w):
		return formatTable
	}
	return formatTSV
}

func isTerminal(w io.Writer) bool {
	f, ok := w.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

// A column says how to show one field of a T.
type column[T any] struct {
	name string
	cell func(T) export.Cell
	// detail leaves the column out of the aligned table, which must fit a terminal.
	detail bool
}

// printRows writes a table with a line for each of rows.
func printRows[T any](w io.Writer, format outputFormat, columns []column[T], rows []T) error {
	return printEach(w, format, columns, slices.Values(rows))
}

// printEach is printRows for rows that are made as they are printed. Only the aligned table holds them all.
func printEach[T any](w io.Writer, format outputFormat, columns []column[T], rows iter.Seq[T]) error {
	aligned := format.on(w) == formatTable
	columns = slices.DeleteFunc(slices.Clone(columns), func(c column[T]) bool { return c.detail && aligned })
	table := export.Stream{Rows: func(yield func([]export.Cell) bool) {
		for row := range rows {
			cells := make([]export.Cell, len(columns))
			for i, c := range columns {
				cells[i] = c.cell(row)
			}
			if !yield(cells) {
				return
			}
		}
	}}
	for _, c := range columns {
		table.Columns = append(table.Columns, c.name)
	}
	return printStream(w, format, table)
}

func printTable(w io.Writer, format outputFormat, table export.Table) error {
	return printStream(w, format, table.Stream())
}

func printStream(w io.Writer, format outputFormat, table export.Stream) error {
	format = format.on(w)
	if isTerminal(w) {
		table.Rows = printableRows(table.Rows)
	}
	switch format {
	case formatTSV:
		return table.WriteTSV(w)
	case formatCSV:
		return table.WriteCSV(w)
	case formatJSON:
		return table.WriteJSON(w)
	}
	return printAligned(w, export.Table{Columns: table.Columns, Rows: slices.Collect(table.Rows)})
}

func printableRows(rows iter.Seq[[]export.Cell]) iter.Seq[[]export.Cell] {
	return func(yield func([]export.Cell) bool) {
		for row := range rows {
			for i, cell := range row {
				if text := printable(cell.String()); text != cell.String() {
					row[i] = export.Text(text)
				}
			}
			if !yield(row) {
				return
			}
		}
	}
}

// printAligned pads the columns to equal width, and sets those that hold numbers flush right.
func printAligned(w io.Writer, table export.Table) error {
	lines := [][]string{slices.Clone(table.Columns)}
	numeric := make([]bool, len(table.Columns))
	for _, row := range table.Rows {
		line := make([]string, len(row))
		for i, cell := range row {
			line[i] = printable(cell.String())
			numeric[i] = numeric[i] || cell != export.Text(cell.String()) && cell != export.Null()
		}
		lines = append(lines, line)
	}
	for i := range table.Columns {
		width, fill := 0, runewidth.FillRight
		if numeric[i] {
			fill = runewidth.FillLeft
		}
		for _, line := range lines {
			width = max(width, runewidth.StringWidth(line[i]))
		}
		for _, line := range lines {
			line[i] = fill(line[i], width)
		}
	}
	out := bufio.NewWriter(w)
	for _, line := range lines {
		fmt.Fprintln(out, strings.TrimRight(strings.Join(line, "  "), " "))
	}
	return out.Flush()
}

// printable keeps text on one line, and keeps it from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t', r == '\n', r == '\r':
			return ' '
		case unicode.In(r, unicode.Cc, unicode.Bidi_Control):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// printableLines is printable for a message that may have several lines.
func printableLines(text string) string {
	lines := strings.Split(strings.TrimRight(text, "\n"), "\n")
	for i, line := range lines {
		lines[i] = printable(line)
	}
	return strings.Join(lines, "\n")
}

// counted returns "1 pair" or "1,204 pairs".
func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return message.NewPrinter(language.English).Sprintf("%d %s", n, noun)
}
