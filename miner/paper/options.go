package paper

import (
	"errors"
	"fmt"
	"slices"

	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/miner/sense"
)

// A Direction says which form is given and which is chosen.
type Direction string

// The directions.
const (
	Expand     Direction = "expand"     // the best full form for each abbreviation
	Abbreviate Direction = "abbreviate" // the best abbreviation for each full form
)

// Options choose among the paper's settings. Start from [DefaultOptions].
type Options struct {
	Direction Direction
	// Filters are those in force, usually some of [AllFilters].
	Filters  []Filter
	Template sense.Template
	// MinScore is the lowest probability that [Mine] lists. The paper has no threshold.
	MinScore float64
	// Workers is the number of models trained at once, or 0 for one a core.
	Workers int
	// HeldOut, if set, picks the test articles. The given words and their contexts
	// then come from those, and the candidates and theirs from the others.
	HeldOut func(miner.Article) bool
}

// DefaultOptions are the paper's best: all filters, and nouns and tags in a window of 10.
func DefaultOptions() Options {
	return Options{Direction: Expand, Filters: AllFilters(), Template: sense.Template{Nouns: true, Tags: true, Window: 10}}
}

func (o Options) check() error {
	if !slices.Contains([]Direction{Expand, Abbreviate}, o.Direction) {
		return fmt.Errorf("the direction %q is not %s or %s", o.Direction, Expand, Abbreviate)
	}
	if o.Template.Window < 1 || !o.Template.Nouns && !o.Template.Tags {
		return errors.New("the template gives no features: it needs a window, and nouns or tags")
	}
	return nil
}

// roles says whether an article serves for training, for testing, or both.
func (o Options) roles(a miner.Article) (train, test bool) {
	if o.HeldOut == nil {
		return true, true
	}
	test = o.HeldOut(a)
	return !test, test
}
