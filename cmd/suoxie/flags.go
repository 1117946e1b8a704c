package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/text/width"

	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/store"
)

// A dbFlag is the --db flag: the path of the list.
type dbFlag struct{ path string }

func addDBFlag(cmd *cobra.Command) *dbFlag {
	db := &dbFlag{path: "abbreviations.db"}
	cmd.Flags().Var(db, "db", "the list, a SQLite `FILE`")
	return db
}

func (db *dbFlag) String() string { return db.path }
func (db *dbFlag) Type() string   { return "string" }

func (db *dbFlag) Set(path string) error {
	if path == "" {
		return errors.New("want a file name")
	}
	db.path = path
	return nil
}

func (db *dbFlag) open(cmd *cobra.Command) (*store.Store, error) {
	return store.Open(cmd.Context(), db.path)
}

// rows opens the list for just long enough to read the rows that pass the filter.
func (db *dbFlag) rows(cmd *cobra.Command, filter store.Filter) ([]store.Row, error) {
	list, err := db.open(cmd)
	if err != nil {
		return nil, err
	}
	defer list.Close()
	return list.Rows(cmd.Context(), filter)
}

// addFilterFlags adds the flags that choose rows of the list.
func addFilterFlags(cmd *cobra.Command) *store.Filter {
	f := new(store.Filter)
	cmd.Flags().Var((*probability)(&f.MinScore), "min-score", "only pairs that score at least `P`, from 0 to 1")
	cmd.Flags().Var((*count)(&f.MinDocs), "min-docs", "only abbreviations used in at least `N` articles, and accepted pairs")
	addChoiceFlag(cmd, &f.Kind, "kind", "only pairs of this `KIND`", miner.Name, miner.Term)
	addChoiceFlag(cmd, &f.Source, "source", "only pairs from this `SOURCE`", miner.Inferred, miner.Defined, miner.Known, miner.Manual)
	addChoiceFlag(cmd, &f.Review, "review", "only pairs in this review `STATE`", store.Unreviewed, store.Accepted, store.Rejected)
	cmd.Flags().BoolVar(&f.New, "new", false, "only the pairs that the last run added")
	cmd.Flags().Var((*day)(&f.Since), "since", "only the pairs that runs have added on or after `DATE`, such as 2025-03-01")
	return f
}

// addChoiceFlag adds a flag that takes one of a few words, and completes them.
// The value of target is its default.
func addChoiceFlag[T ~string](cmd *cobra.Command, target *T, name, usage string, choices ...T) {
	c := choice[T]{target: target}
	for _, word := range choices {
		c.words = append(c.words, string(word))
	}
	usage, preset, hasPreset := strings.Cut(usage, " (default")
	if usage += ": " + c.alternatives(); hasPreset {
		usage += " (default" + preset
	}
	cmd.Flags().Var(c, name, usage)
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(c.words, cobra.ShellCompDirectiveNoFileComp)))
}

type choice[T ~string] struct {
	target *T
	words  []string
}

func (c choice[T]) String() string { return string(*c.target) }
func (c choice[T]) Type() string   { return "string" }

func (c choice[T]) Set(word string) error {
	word = strings.ToLower(word)
	if !slices.Contains(c.words, word) {
		return fmt.Errorf("want %s", c.alternatives())
	}
	*c.target = T(word)
	return nil
}

func (c choice[T]) alternatives() string {
	last := len(c.words) - 1
	if last == 0 {
		return c.words[0]
	}
	return strings.Join(c.words[:last], ", ") + " or " + c.words[last]
}

// A probability is a flag's value from 0 to 1.
type probability float64

func (p *probability) String() string { return strconv.FormatFloat(float64(*p), 'g', -1, 64) }
func (p *probability) Type() string   { return "float" }

func (p *probability) Set(text string) error {
	if v, err := strconv.ParseFloat(text, 64); err == nil && v >= 0 && v <= 1 {
		*p = probability(v)
		return nil
	}
	return errors.New("want a number from 0 to 1")
}

// A count is a flag's whole number that is not negative.
type count int

func (c *count) String() string { return strconv.Itoa(int(*c)) }
func (c *count) Type() string   { return "int" }

func (c *count) Set(text string) error {
	v, err := strconv.Atoi(text)
	if err != nil || v < 0 {
		return errors.New("want a whole number, 0 or more")
	}
	*c = count(v)
	return nil
}

// A day is a flag's date, as its first moment on this machine's clock. A month or a year means its first day.
type day time.Time

func (d *day) Type() string { return "string" }

func (d *day) String() string {
	if time.Time(*d).IsZero() {
		return ""
	}
	return time.Time(*d).Format(time.DateOnly)
}

func (d *day) Set(text string) error {
	dashed := strings.NewReplacer("/", "-", ".", "-", "年", "-", "月", "-", "日", "").Replace(width.Narrow.String(text))
	for _, layout := range []string{"2006-1-2", "20060102", "2006-1", "2006", time.RFC3339, time.DateTime} {
		if t, err := time.ParseInLocation(layout, strings.Trim(dashed, " -"), time.Local); err == nil {
			*d = day(t)
			return nil
		}
	}
	return errors.New("want a date with the year first, such as 2025-03-01")
}

// needArgs accepts from least to most arguments, or any number from least if most is negative.
func needArgs(least, most int, what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || most >= 0 && len(args) > most {
			return usageErrorf("%s takes %s", cmd.Name(), what)
		}
		return nil
	}
}
