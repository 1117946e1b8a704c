package main

import (
	"errors"
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"github.com/suoxie/suoxie/store"
)

// followLastRun applies what --update or --replace owes to the list's last run.
// For an update it returns the articles that are mined already.
func (f *mineFlags) followLastRun(cmd *cobra.Command) (store.Seen, error) {
	if f.mode() == store.Create {
		return store.Seen{}, nil
	}
	list, err := f.db.open(cmd)
	if errors.Is(err, store.ErrNoList) {
		if f.update {
			warnf(cmd, "there is no list at %s to update, so this run starts one", f.db.path)
		}
		return store.Seen{}, nil
	}
	if err != nil {
		return store.Seen{}, err
	}
	defer list.Close()
	last, err := list.LastRun(cmd.Context())
	if err != nil {
		return store.Seen{}, err
	}
	if f.replace {
		f.replaceRun(cmd, last)
		return store.Seen{}, nil
	}
	if err := f.continueRun(cmd, last); err != nil {
		return store.Seen{}, err
	}
	return list.Seen(cmd.Context())
}

// continueRun takes over the settings that the flags leave open.
// Above all, a list made without examples must not gain any unasked.
func (f *mineFlags) continueRun(cmd *cobra.Command, last store.Run) error {
	given := cmd.Flags().Changed
	if given("method") && f.method != last.Method {
		return withHint(
			fmt.Errorf("%s was mined by the method %s, whose scores mean something else", f.db.path, last.Method),
			"leave out --method, or mine afresh with --replace")
	}
	f.method = last.Method
	if !given("min-score") {
		f.miner.opts.MinScore = minScoreAfter(last)
	}
	if !given("examples") {
		f.miner.opts.Examples = last.Examples
	}
	if !given("user-dict") {
		f.miner.userDict = last.UserDict
	}
	if model := last.Settings["model"]; model != "" && !given("model") {
		warnf(cmd, "the last run used --model %s; this one uses the built-in model", model)
	}
	return f.paper.inherit(cmd, last.Settings)
}

// minScoreAfter returns the score that an update asks of a new pair. Right pairs recur, but each
// run makes new mistakes, and these pile up. So updates ask for better odds than the first run
// did by default. docs/review.md has the measurements.
func minScoreAfter(last store.Run) float64 {
	if _, chosen := last.Settings["min-score"]; chosen || last.Mode == store.Update {
		return last.MinScore
	}
	const betterOdds = 1.5
	p := last.MinScore
	return math.Round(100*betterOdds*p/(betterOdds*p+1-p)) / 100
}

// replaceRun starts from the default settings, and names those of the last run that it drops.
// Only a list made without examples stays so: it may be meant to hold no article text.
func (f *mineFlags) replaceRun(cmd *cobra.Command, last store.Run) {
	given := cmd.Flags().Changed
	if last.Examples == 0 && !given("examples") {
		f.miner.opts.Examples = 0
	}
	for _, flag := range []string{"method", "min-score", "model", "user-dict"} {
		if value, used := last.Settings[flag]; used && !given(flag) {
			warnf(cmd, "the last run used --%s %s; this one does not", flag, value)
		}
	}
}
