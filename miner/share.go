package miner

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/suoxie/suoxie/internal/han"
	"github.com/suoxie/suoxie/internal/rounds"
	"github.com/suoxie/suoxie/miner/internal/usage"
	"github.com/suoxie/suoxie/miner/sense"
)

// A lexeme is an abbreviation in use, with its senses. A sense is the pairs that word it, best first.
type lexeme struct {
	short  string
	senses [][]*Pair
}

func (l *lexeme) add(p *Pair) {
	i := slices.IndexFunc(l.senses, func(pairs []*Pair) bool { return pairs[0].Sense == p.Sense })
	if i < 0 {
		i, l.senses = len(l.senses), append(l.senses, nil)
	}
	l.senses[i] = append(l.senses[i], p)
}

// hasWording reports whether a near miss only words one of the senses in another way.
func (l *lexeme) hasWording(miss *Pair) bool {
	return slices.ContainsFunc(slices.Concat(l.senses...), func(p *Pair) bool { return han.SameSense(l.short, p.Full, miss.Full, true) })
}

// lexemesOf groups the pairs in use, with the near misses that may be further senses of their abbreviations.
func lexemesOf(inUse, missed []*Pair) []*lexeme {
	byShort := map[string]*lexeme{}
	for _, p := range inUse {
		byShort[p.Short] = cmp.Or(byShort[p.Short], &lexeme{short: p.Short})
		byShort[p.Short].add(p)
	}
	for _, p := range missed {
		if l := byShort[p.Short]; l != nil && p.mayBeASense() && !l.hasWording(p) {
			l.add(p)
		}
	}
	return slices.SortedFunc(maps.Values(byShort), func(a, b *lexeme) int { return cmp.Compare(a.short, b.short) })
}

// describeSenses sets each pair's Share and each abbreviation's LongerNames, and trains the sense models.
func (r *Result) describeSenses(ctx context.Context, workers int, lexemes []*lexeme, report usage.Report) error {
	background, encoded := report.Background(), make([][]byte, len(lexemes))
	err := rounds.Parallel(ctx, workers, len(lexemes), func(share iter.Seq[int]) error {
		for i := range share {
			l := lexemes[i]
			var fullForms []string
			for _, p := range slices.Concat(l.senses...) {
				fullForms = append(fullForms, p.Full)
			}
			r.Forms[l.short].LongerNames = report.LongerNames(l.short, fullForms)
			model, err := l.train(report, background)
			if err == nil && model.Decides() {
				encoded[i], err = model.MarshalBinary()
			}
			if err != nil {
				return fmt.Errorf("train the senses of %s: %w", l.short, err)
			}
		}
		return nil
	})
	r.SenseModels = map[string][]byte{}
	for i, l := range lexemes {
		if encoded[i] != nil {
			r.SenseModels[l.short] = encoded[i]
		}
	}
	return err
}

// train sets the shares, and returns a model that tells the senses from each other and from the uses that they leave.
func (l *lexeme) train(report usage.Report, background *sense.Background) (model *sense.Model, err error) {
	short := report.Form(l.short)
	contexts, witnesses := map[string][]sense.Context{}, make([]sense.Witness, len(l.senses))
	var fullTopics []sense.Topic
	for i, pairs := range l.senses {
		for _, p := range pairs {
			full := report.Form(p.Full)
			witnesses[i].Topics = append(witnesses[i].Topics, usage.Values(full.Topics)...)
			if len(l.senses) > 1 && len(full.Contexts) > 0 {
				contexts[p.Sense] = append(contexts[p.Sense], usage.Values(full.Contexts)...)
			}
		}
		fullTopics = append(fullTopics, witnesses[i].Topics...)
	}
	unexplained := l.setShares(short, witnesses, background)

	if model = sense.Only(l.senses[0][0].Sense); len(contexts) > 0 {
		if model, err = sense.Train(contexts); err != nil {
			return nil, err
		}
	}
	if 1-unexplained < sense.Explained {
		err = model.TrainGate(background, fullTopics, usage.Values(short.Topics), unexplained*float64(short.Docs)/float64(max(1, short.AloneDocs)))
	}
	return model, err
}

// setShares counts an article that has a full form for that sense, and divides the others by
// their topics. It returns the share that is left.
func (l *lexeme) setShares(short *usage.Usage, witnesses []sense.Witness, background *sense.Background) (unexplained float64) {
	// A share of 0 would read as unknown.
	const least = 0.001
	docs := float64(max(1, short.Docs))
	alone := float64(short.AloneDocs) / docs
	both, total := make([]float64, len(l.senses)), 0.0
	for i, pairs := range l.senses {
		for _, p := range pairs {
			both[i] = max(both[i], float64(p.BothDocs)+0.5)
		}
		total += both[i]
	}
	for i, pairs := range l.senses {
		witnesses[i].Prior = both[i] / total * pairs[0].reach(int(both[i]), docs)
	}
	unexplained = 1
	for i, estimated := range background.Shares(usage.Values(short.Topics), witnesses) {
		trust := l.senses[i][0].trust()
		estimated = trust*witnesses[i].Prior + (1-trust)*estimated
		share := (1-alone)*both[i]/total + alone*estimated
		for _, p := range l.senses[i] {
			p.Share = min(1, max(least, share))
		}
		unexplained -= share
	}
	return unexplained
}

// isSpelledOut reports whether the abbreviation picks its characters from across the full form, which
// is evidence of its own. An acronym does not, nor does a plain word within the full form, unless
// it is most of a name: 国民党.
func (p *Pair) isSpelledOut() bool {
	mostOfAName := p.Kind == Name && 2*len(p.Short) > len(p.Full) && han.Length(p.Short) > 2
	return han.IsSubsequence(p.Short, p.Full) && (mostOfAName || !strings.Contains(p.Full, p.Short))
}

// reach is how far a pair is taken to hold before topics are compared, given how many of the
// abbreviation's articles have its full form. What rests on definitions alone needs many.
func (p *Pair) reach(withFullForm int, docs float64) float64 {
	const many = 10
	if p.Source != Defined || p.isSpelledOut() {
		return 1
	}
	enough := 0.1 * docs
	if withFullForm >= many {
		enough = 0.03 * docs
	}
	return min(1, math.Pow(float64(withFullForm)/enough, 2))
}

// trust is the part of its reach that a pair keeps whatever the topics say.
// Three characters seldom spell out two things.
func (p *Pair) trust() float64 {
	switch {
	case !p.isSpelledOut():
		return 0
	case han.Length(p.Short) < 3:
		return 0.15
	}
	return 0.7
}
