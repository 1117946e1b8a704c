package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"
	"github.com/spf13/cobra"

	"github.com/suoxie/suoxie"
	"github.com/suoxie/suoxie/export"
	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/store"
)

var useColumns = []column[miner.Example]{
	{name: "date", cell: func(e miner.Example) export.Cell { return export.Text(e.Date) }},
	{name: "left", cell: func(e miner.Example) export.Cell { return export.Text(e.Sentence[:e.Start]) }},
	{name: "form", cell: func(e miner.Example) export.Cell { return export.Text(e.Sentence[e.Start:e.End]) }},
	{name: "right", cell: func(e miner.Example) export.Cell { return export.Text(e.Sentence[e.End:]) }},
	{name: "category", cell: func(e miner.Example) export.Cell { return export.Text(e.Category) }},
	{name: "article_id", cell: func(e miner.Example) export.Cell { return export.Text(e.ArticleID) }},
}

func newConcordCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "concord TERM [FULL]",
		Short: "Show every use of a term in the kept articles",
		Long: `Concord prints each use of a term with its sentence, up to 50 characters on each side, and its
article's date, category and id. The term need not be listed. It is found in either script and
either letter case, also inside longer Chinese words. Given a full form too, concord prints the
uses of both, in the articles that have both.`,
		Example: `  suoxie concord 中研院
  suoxie concord 人大 人民大学 --format csv > uses.csv`,
		Args:              needArgs(1, 2, "a term and, if you like, its full form"),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	db, format, limit := addDBFlag(cmd), addFormatFlag(cmd), count(0)
	cmd.Flags().Var(&limit, "limit", "print at most `N` uses (default: all)")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		forms := slices.CompactFunc(convert(args, store.Key), strings.EqualFold)
		if slices.Contains(forms, "") {
			return usageError{errors.New("a term cannot be empty")}
		}
		list, err := db.open(cmd)
		if err != nil {
			return err
		}
		defer list.Close()
		// The first use is fetched before the header is printed, so that a failure prints nothing.
		next, stop := iter.Pull2(suoxie.Concordance(cmd.Context(), list, forms...))
		defer stop()
		use, failure, found := next()
		if failure != nil {
			return failure
		}
		if !found {
			warnf(cmd, "no kept article has %s", strings.Join(args, " and "))
		}
		uses := func(yield func(miner.Example) bool) {
			for n := count(1); found && failure == nil && yield(use) && n != limit; n++ {
				use, failure, found = next()
			}
		}
		if out := cmd.OutOrStdout(); format.on(out) == formatTable {
			err = printUses(out, uses, runewidth.StringWidth(slices.MaxFunc(forms, func(a, b string) int { return len(a) - len(b) })))
		} else {
			err = printEach(out, *format, useColumns, uses)
		}
		return errors.Join(failure, err)
	}
	return cmd
}

// printUses aligns the uses on their forms. The widths are fixed, so that no line waits for later ones.
func printUses(w io.Writer, uses iter.Seq[miner.Example], formWidth int) error {
	const side = 30
	out := bufio.NewWriter(w)
	for e := range uses {
		left, form, right := printable(e.Sentence[:e.Start]), printable(e.Sentence[e.Start:e.End]), printable(e.Sentence[e.End:])
		left = runewidth.FillLeft(runewidth.TruncateLeft(left, runewidth.StringWidth(left)-side, ""), side)
		right = runewidth.FillRight(runewidth.Truncate(form+" "+right, formWidth+1+side, ""), formWidth+1+side)
		origin := printable(strings.Join(strings.Fields(e.Date+" "+e.Category+" "+e.ArticleID), " "))
		fmt.Fprintln(out, strings.TrimRight(left+" "+right+"  "+origin, " "))
		if err := out.Flush(); err != nil {
			return err
		}
	}
	return nil
}
