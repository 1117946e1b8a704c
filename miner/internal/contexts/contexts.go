// Package contexts samples the words around the uses of forms, and compares the samples.
package contexts

import (
	"context"
	"slices"
	"strings"

	"github.com/suoxie/suoxie/internal/rounds"
	"github.com/suoxie/suoxie/miner/internal/term"
	"github.com/suoxie/suoxie/miner/internal/text"
)

// Steps are the package's rounds, for a cluster's workers.
var Steps = []rounds.Step{sampleContexts}

// NewPlan returns a plan with room for so many forms.
func NewPlan(c *text.Corpus, forms int) *Plan {
	return &Plan{Forms: term.NewFormIndex(forms), Words: c.Vocabulary.IDs, shorts: map[uint32]string{}}
}

// WantPair asks for the contexts of a short form, outside its full form, and of that.
func (p *Plan) WantPair(short, full *term.Form) {
	s, f := p.Want(short.Text, float64(short.Count)), p.Want(full.Text, float64(full.Count))
	if p.shorts[s] = short.Text; strings.Contains(full.Text, short.Text) {
		*p.Inside.At(insideKey(s, f)) = 1
	}
}

// Sample returns the function that gives the profile of each form in the plan.
func (p *Plan) Sample(ctx context.Context, c *text.Corpus) (func(key string) *Profile, error) {
	settings, err := sampleContexts.Run(ctx, c.Shards, p)
	if err != nil {
		return nil, err
	}
	profiles := make([]Profile, len(p.Chances))
	err = rounds.Each(ctx, c.Workers, len(profiles), func() func(int) {
		maker := &profiler{vocabulary: c.Vocabulary}
		return func(number int) {
			if row, found := slices.BinarySearch(settings.Keys, text.Mix(uint64(number))); found {
				profiles[number] = maker.profile(settings.Values[row])
				if short, found := p.shorts[uint32(number)]; found {
					profiles[number].addShort(short, settings.Values[row])
				}
				settings.Values[row] = nil
			}
		}
	})
	return func(key string) *Profile { return &profiles[p.Forms.Numbers.Get(text.Hash(key))-1] }, err
}
