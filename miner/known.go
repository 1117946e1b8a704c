package miner

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/suoxie/suoxie/internal/han"
	"github.com/suoxie/suoxie/miner/internal/usage"
)

// KnownWrong is the StoppedBy of a pair that [Options.Known] calls wrong.
const KnownWrong = "known-wrong"

// knownNames returns the folded full forms that the user vouches for.
func knownNames(known []KnownPair) (names []string) {
	for _, p := range known {
		if !p.Wrong {
			names = append(names, p.key()[1])
		}
	}
	return names
}

// addKnown lists the known pairs that the corpus bears out, and stops those that are known to be wrong.
// It returns the verdicts best first.
func (c *Corpus) addKnown(ctx context.Context, verdicts []verdict, known []KnownPair, minScore float64) ([]verdict, error) {
	pairs := map[[2]string]KnownPair{}
	for _, p := range known {
		if key := p.key(); key[0] != "" && key[1] != "" && key[0] != key[1] && !pairs[key].Wrong {
			pairs[key] = p
		}
	}
	if len(pairs) == 0 {
		return verdicts, nil
	}
	rows, mined := map[[2]string]int{}, map[string][]Pair{}
	for i := range verdicts {
		v := &verdicts[i]
		if rows[[2]string{v.Short, v.Full}] = i; pairs[[2]string{v.Short, v.Full}].Wrong {
			v.StoppedBy = KnownWrong
		} else if v.Score >= minScore {
			mined[v.Short] = append(mined[v.Short], v.Pair)
		}
	}
	maps.DeleteFunc(pairs, func(_ [2]string, p KnownPair) bool { return p.Wrong })
	used, err := c.usedPairs(ctx, pairs, mined)
	for _, p := range used {
		row, found := rows[[2]string{p.Short, p.Full}]
		if !found {
			row, verdicts = len(verdicts), append(verdicts, verdict{Pair: p})
		}
		v := &verdicts[row]
		v.Source, v.Score, v.Kind = Known, 1, cmp.Or(p.Kind, v.Kind, Term)
	}
	slices.SortStableFunc(verdicts, func(a, b verdict) int { return cmp.Compare(b.Score, a.Score) })
	return verdicts, err
}

// A sighting is a known pair with the number of articles that use its full form.
type sighting struct {
	Pair
	fullDocs uint32
}

// usedPairs returns the known pairs whose abbreviation the corpus uses, unless it uses it for
// something else: another sense is mined or better attested, and no article has both forms of this one.
func (c *Corpus) usedPairs(ctx context.Context, pairs map[[2]string]KnownPair, mined map[string][]Pair) (used []Pair, _ error) {
	keys := slices.SortedFunc(maps.Keys(pairs), func(a, b [2]string) int { return slices.Compare(a[:], b[:]) })
	plan := usage.NewPlan(len(keys))
	for _, key := range keys {
		plan.Add(usage.Wanted{Short: key[0], Full: key[1], Listed: true, Defined: true})
	}
	report, err := plan.Run(ctx, c.text)
	if err != nil {
		return nil, err
	}
	var seen []sighting
	for i, key := range keys {
		if report.Form(key[0]).Docs > 0 {
			p := Pair{Short: key[0], Full: key[1], Kind: pairs[key].Kind, BothDocs: report.BothDocs(i)}
			seen = append(seen, sighting{p, report.Form(key[1]).Docs})
		}
	}
	met, written := maps.Clone(mined), map[string]bool{}
	for _, s := range seen {
		if written[s.Short] = written[s.Short] || s.fullDocs > 0; s.BothDocs > 0 {
			met[s.Short] = append(slices.Clip(met[s.Short]), s.Pair)
		}
	}
	for _, s := range seen {
		isSame := func(other Pair) bool { return han.SameSense(s.Short, s.Full, other.Full, s.Kind != Term) }
		if slices.ContainsFunc(met[s.Short], isSame) || len(met[s.Short]) == 0 && (s.fullDocs > 0 || !written[s.Short]) {
			used = append(used, s.Pair)
		}
	}
	slices.SortStableFunc(used, func(a, b Pair) int { return cmp.Compare(b.BothDocs, a.BothDocs) })
	return used, nil
}
