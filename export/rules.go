package export

import (
	"cmp"
	"io"
	"maps"
	"slices"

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
	// replaced says that the existing file has from no longer find itself, which the rule must not undo.
	replaced bool
}

// An engine takes synonyms.
type engine struct {
	check termCheck
	// fit, if set, trims sorted rules to what the engine takes beside the user's own, and reports the rest.
	fit func(rules []rule, own *Existing, report *Report) ([]rule, error)
	// encode writes the user's own rules and then the new ones.
	encode func(w io.Writer, own *Existing, rules []rule) error
}

var (
	solr          = engine{fatalToLucene, nil, writeSolr}
	elasticsearch = engine{fatalToLucene, fitElasticsearch, writeElasticsearch}
	meilisearch   = engine{unsearchable, fitMeilisearch, writeMeilisearch}
	typesense     = engine{unsearchable, nil, writeTypesense}
)

func (e engine) write(w io.Writer, rows []store.Row, opts Options, report *Report) (err error) {
	rules := e.makeRules(synonyms(links(rows, opts)), opts.Existing, report)
	if e.fit != nil {
		if rules, err = e.fit(rules, opts.merged(), report); err != nil {
			return err
		}
	}
	report.Written = len(rules)
	return e.encode(w, opts.merged(), rules)
}

// A synonym is a link in one spelling of each form.
type synonym struct{ from, to string }

// synonyms spells out the links. A form that finds another also finds its own other spellings.
// A link that is stopped is spelt only as the corpus does, which is enough for the report.
func synonyms(links []link) map[synonym]link {
	all := map[synonym]link{}
	add := func(l link, sources, targets []string) {
		for _, from := range sources {
			for _, to := range targets {
				s := synonym{from, to}
				if old, ok := all[s]; from != to && (!ok || l.outranks(old)) {
					all[s] = l
				}
			}
		}
	}
	for _, l := range links {
		if l.stoppedBy != "" {
			add(l, spellings(l.from.Form), spellings(l.to.Form))
			continue
		}
		add(l, l.from.typed, slices.Concat(l.to.found, l.from.found))
		l.stoppedBy = RareSpelling
		add(l, []string{l.from.Text}, slices.Concat(l.to.rare, l.from.rare))
	}
	return all
}

func (l link) outranks(old link) bool {
	return l.stoppedBy == "" && (old.stoppedBy != "" || !old.vouched && (l.vouched || l.score > old.score))
}

// makeRules gathers the synonyms that may be written into sorted rules, and reports the others.
func (e engine) makeRules(all map[synonym]link, existing *Existing, report *Report) []rule {
	var rules []rule
	for _, s := range slices.SortedFunc(maps.Keys(all), func(a, b synonym) int {
		return cmp.Or(cmp.Compare(a.from, b.from), cmp.Compare(a.to, b.to))
	}) {
		l := all[s]
		reason, against := cmp.Or(l.stoppedBy, e.check(l.from.Text), e.check(l.to.Text)), ""
		if reason != "" && !l.isSpelt(s) {
			continue // it is reported in the corpus's spelling
		}
		if reason = cmp.Or(reason, e.check(s.from), e.check(s.to)); reason == "" {
			reason, against = existing.check(s, l)
		}
		if reason != "" {
			report.LeftOut = append(report.LeftOut, Omission{s.from, s.to, reason, against})
			continue
		}
		if len(rules) == 0 || rules[len(rules)-1].from != s.from {
			rules = append(rules, rule{from: s.from, scores: map[string]float64{}, existing: existing.targets(s.from), replaced: existing.replaces(s.from)})
		}
		r := &rules[len(rules)-1]
		r.to, r.scores[s.to] = append(r.to, s.to), l.score
	}
	return rules
}

// isSpelt reports whether the list itself, and not only a conversion, spells the link so.
func (l link) isSpelt(s synonym) bool {
	own := spellings(l.from.Form)
	return slices.Contains(own, s.from) && (slices.Contains(spellings(l.to.Form), s.to) || slices.Contains(own, s.to))
}
