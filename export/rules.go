package export

import (
	"cmp"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/suoxie/suoxie/store"
)

// A rule lists the terms that a search for one term finds besides itself.
type rule struct {
	from string
	to   []string
	// scores holds, for each term in to, how likely it is to be right.
	scores map[string]float64
	// existing are the terms that the existing file already has from find.
	existing []string
}

// A limit trims sorted rules to what an engine takes, and reports the rest.
type limit func([]rule, *Report) ([]rule, error)

func ruleWriter(encode func(io.Writer, []rule) error, limits ...limit) writer {
	return func(w io.Writer, rows []store.Row, opts Options, report *Report) (err error) {
		rules := makeRules(synonyms(links(rows, opts)), opts.Existing, report)
		for _, fit := range limits {
			if rules, err = fit(rules, report); err != nil {
				return err
			}
		}
		report.Written = len(rules)
		return encode(w, rules)
	}
}

// A synonym is a link in one spelling of each form.
type synonym struct{ from, to string }

// synonyms spells out the links. A form that finds another also finds its own other spellings.
func synonyms(links []link) map[synonym]link {
	all := map[synonym]link{}
	add := func(l link, targets []string) {
		for _, from := range spellings(l.from) {
			for _, to := range targets {
				s := synonym{from, to}
				if old, ok := all[s]; from != to && (!ok || l.stoppedBy == "" && (old.stoppedBy != "" || l.score > old.score)) {
					all[s] = l
				}
			}
		}
	}
	for _, l := range links {
		add(l, spellings(l.to))
		if l.stoppedBy == "" {
			add(l, spellings(l.from))
		}
	}
	return all
}

func spellings(f store.Form) []string {
	if len(f.Spellings) == 0 {
		return []string{f.Text}
	}
	return f.Spellings
}

// makeRules gathers the synonyms that may be written into sorted rules, and reports the others.
func makeRules(all map[synonym]link, existing *Existing, report *Report) []rule {
	var rules []rule
	for _, s := range slices.SortedFunc(maps.Keys(all), func(a, b synonym) int {
		return cmp.Or(cmp.Compare(a.from, b.from), cmp.Compare(a.to, b.to))
	}) {
		l := all[s]
		reason, against := cmp.Or(l.stoppedBy, unsearchable(s.from), unsearchable(s.to)), ""
		if reason == "" {
			reason, against = existing.check(s, l.sense)
		}
		if reason != "" {
			report.LeftOut = append(report.LeftOut, Omission{s.from, s.to, reason, against})
			continue
		}
		if len(rules) == 0 || rules[len(rules)-1].from != s.from {
			rules = append(rules, rule{from: s.from, scores: map[string]float64{}, existing: existing.targets(s.from)})
		}
		r := &rules[len(rules)-1]
		r.to, r.scores[s.to] = append(r.to, s.to), l.score
	}
	return rules
}

// unsearchable refuses a term that analysis would turn into another (C++ into c) or into
// nothing. In Lucene one such term can keep the whole index from opening.
func unsearchable(term string) Reason {
	for word := range strings.SplitSeq(term, " ") {
		if word == "" || strings.ContainsFunc(word, func(r rune) bool { return !isWordRune(r) }) {
			return Punctuation
		}
	}
	return ""
}

func isWordRune(r rune) bool {
	return unicode.In(r, unicode.Lu, unicode.Ll, unicode.Lo, unicode.Nd, unicode.Ideographic)
}
