package export

import (
	"cmp"
	"maps"
	"slices"
)

// fitElasticsearch keeps the likeliest rules that fit in one set.
func fitElasticsearch(rules []rule, own *Existing, report *Report) ([]rule, error) {
	mostRules := max(0, 10_000-len(own.rules))
	if len(rules) <= mostRules {
		return rules, nil
	}
	best := make(map[string]float64, len(rules))
	for _, r := range rules {
		best[r.from] = slices.Max(slices.Collect(maps.Values(r.scores)))
	}
	slices.SortStableFunc(rules, func(a, b rule) int { return cmp.Compare(best[b.from], best[a.from]) })
	for _, r := range rules[mostRules:] {
		r.leaveOut(report, FullSet)
	}
	rules = rules[:mostRules]
	slices.SortFunc(rules, func(a, b rule) int { return cmp.Compare(a.from, b.from) })
	return rules, nil
}

// fitMeilisearch keeps what Meilisearch would use. It stores the rest without complaint, and ignores it.
func fitMeilisearch(rules []rule, _ *Existing, report *Report) ([]rule, error) {
	const mostKeyWords, mostSynonyms, mostWords = 3, 50, 100
	jieba, err := loadJieba()
	if err != nil {
		return nil, err
	}
	defer jieba.Close()

	var kept []rule
	for _, r := range rules {
		if jieba.tokens(r.from) > mostKeyWords {
			r.leaveOut(report, LongKey)
			continue
		}
		words := 0
		for _, term := range r.existing {
			words += jieba.tokens(term)
		}
		likeliest := slices.SortedStableFunc(slices.Values(r.to), func(a, b string) int {
			return cmp.Compare(r.scores[b], r.scores[a])
		})
		r.to = nil
		for _, to := range likeliest {
			if n := jieba.tokens(to); len(r.existing)+len(r.to) < mostSynonyms && words+n <= mostWords {
				r.to, words = append(r.to, to), words+n
			} else {
				report.leaveOut(r.from, to, FullKey)
			}
		}
		if len(r.to) > 0 {
			slices.Sort(r.to)
			kept = append(kept, r)
		}
	}
	return kept, nil
}

func (r rule) leaveOut(report *Report, reason Reason) {
	for _, to := range r.to {
		report.leaveOut(r.from, to, reason)
	}
}
