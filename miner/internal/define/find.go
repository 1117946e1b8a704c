// Package define reads the definitions that a text gives: 中央研究院（以下简称中研院）.
package define

import (
	"context"

	"github.com/suoxie/suoxie/internal/rounds"
	"github.com/suoxie/suoxie/miner/internal/measure"
	"github.com/suoxie/suoxie/miner/internal/term"
	"github.com/suoxie/suoxie/miner/internal/text"
)

// Steps are the package's rounds, for a cluster's workers.
var Steps = []rounds.Step{findDefinitions}

// Find returns the scored definitions. One model picks where each full form starts,
// and another says whether the pair holds outside its article.
func Find(ctx context.Context, c *text.Corpus, forms *term.Table, score measure.Scorer) ([]Definition, error) {
	sites, err := findDefinitions.Run(ctx, c.Shards, new(text.NoPlan))
	if err != nil {
		return nil, err
	}
	all := readings(sites.Values, &definitionContext{forms: forms, sites: map[string]int{}, endings: map[[2]string]int{}})
	words := EdgeWordsStage.Sheet(all)
	words.Rivals = rivalsOf(all)
	scores, err := score(ctx, words)
	if err != nil {
		return nil, err
	}
	for i, p := range scores {
		all[i].edgeWords = p
	}
	if scores, err = score(ctx, edgeSheet(all)); err != nil {
		return nil, err
	}
	found := definitions(all, scores)
	if scores, err = score(ctx, FormationStage.Sheet(found)); err != nil {
		return nil, err
	}
	for i, p := range scores {
		found[i].formation = measure.Logit(p)
	}
	if scores, err = score(ctx, definitionSheet(found)); err != nil {
		return nil, err
	}
	for i := range found {
		// Each takes what it still needs of the corpus's counts, so that those can be freed.
		d := &found[i]
		d.Score, d.Values = scores[i], TrustStage.Values(d)
		d.ShortForm, d.FullForm, d.definitionContext = *forms.Find(d.Short), *forms.Find(d.Full), nil
	}
	return found, nil
}

func edgeSheet(all []Reading) *measure.Sheet {
	s := EdgeStage.Sheet(all)
	s.Alone = EdgeStage.ViewSheet(len(all), func(i int, alone *Reading) *Reading {
		*alone = all[i]
		alone.definitionContext = unknown
		return alone
	}, s.Pair)
	s.Rivals = rivalsOf(all)
	return s
}

// rivalsOf returns the function that gives the readings of one site.
func rivalsOf(all []Reading) func(int) (from, to int) {
	return func(i int) (int, int) {
		from := i - all[i].rank
		return from, from + all[i].options
	}
}

// favour leans towards what a text calls an abbreviation in so many words, which users expect
// to be listed, and most if it stands for a title or a registered name.
func (d *Definition) favour() float64 {
	switch {
	case !d.Cue.isSaid() || d.Cue >= cueAlias:
		return 1
	case d.Enclosed || d.isCompany():
		return 5
	}
	return 3
}

func definitionSheet(all []Definition) *measure.Sheet {
	s := TrustStage.Sheet(all)
	s.Favour = func(i int) float64 { return all[i].favour() }
	s.Alone = TrustStage.ViewSheet(len(all), func(i int, alone *Definition) *Definition {
		*alone = Definition{Reading: all[i].Reading, edge: all[i].edge, cut: all[i].cut, formation: all[i].formation, Docs: 1, read: 1, meanings: 1, labels: 1}
		alone.definitionContext = unknown
		return alone
	}, s.Pair)
	return s
}
