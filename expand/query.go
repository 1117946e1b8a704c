package expand

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/suoxie/suoxie/segment/script"
	"github.com/suoxie/suoxie/store"
)

// A Span is a part of a query that can be put in other ways.
type Span struct {
	// Start and End are the byte offsets of Text in the query.
	Start, End int
	Text       string
	// Alternatives come best first, and do not repeat Text.
	Alternatives []Alternative
}

// An Alternative is another way to put a Span.
type Alternative struct {
	Text string
	// Weight is the probability that the two mean the same here, from 0 to 1.
	Weight float64
}

// Alternatives returns a query's abbreviations, each with every sense that the other words leave
// open, and its full forms with their abbreviations. Letters match in either case.
// The spans are in order and do not overlap.
func (e *Expander) Alternatives(query string) []Span {
	var spans []Span
	for offset, part := range parts(query) {
		p := e.read(e.lexicon.recase(part))
		fullForms := p.fullForms
		for i := 0; i < len(p.tokens); {
			for len(fullForms) > 0 && fullForms[0].from < i {
				fullForms = fullForms[1:]
			}
			to := i + 1
			var others []Alternative
			if len(fullForms) > 0 && fullForms[0].from == i {
				others = e.abbreviationsOf(p, fullForms[0])
			}
			if others != nil {
				to = fullForms[0].to
			}
			if to == i+1 {
				others = append(e.sensesOf(p, i), others...)
			}
			start, end := offset+p.tokens[i].Start, offset+p.tokens[to-1].End
			if others = distinct(query[start:end], others); len(others) > 0 {
				spans = append(spans, Span{start, end, query[start:end], others})
			}
			i = to
		}
	}
	return spans
}

// sensesOf returns the full forms that token i may stand for.
func (e *Expander) sensesOf(p *passage, i int) (others []Alternative) {
	// A sense stays open while it is likely enough, or nothing in the query speaks against it.
	const likely, against = 0.1, 0.2
	a := e.lexicon.abbreviations[p.tokens[i].Text]
	if a == nil || p.keepsWhole(i, a) {
		return nil
	}
	choices := weigh(p, i, a)
	listed, bestFit := 0.0, 0.0
	for _, c := range choices {
		listed, bestFit = listed+c.probability, max(bestFit, c.fit)
	}
	for _, c := range choices {
		if listed < minorShare || c.probability < likely && c.fit < against*bestFit || !e.isWanted(c.meaning) {
			continue
		}
		if chosen := e.wording(p, i, c.meaning); chosen != nil {
			others = p.offer(others, chosen.Full, c.probability)
		}
	}
	if others != nil {
		others = p.offer(others, a.pairs[0].Short, 1)
	}
	return others
}

// abbreviationsOf returns the abbreviations that usually mean a full form.
func (e *Expander) abbreviationsOf(p *passage, f fullForm) (others []Alternative) {
	if p.inAddress(f.from, f.to) || p.inTitle(f.from, f.to) {
		return nil
	}
	for _, candidate := range f.pairs {
		if candidate.shortens() && e.isWanted(candidate.meaning) {
			others = p.offer(others, candidate.Short, e.lexicon.abbreviations[candidate.Short.Key].prior(candidate.meaning))
		}
	}
	if others != nil {
		others = p.offer(others, f.pairs[0].Full, 1)
	}
	return others
}

// offer adds a form in the query's script, and as the corpus spells it.
func (p *passage) offer(others []Alternative, f store.Form, weight float64) []Alternative {
	return append(others, Alternative{p.spell(f), weight}, Alternative{f.Text, weight})
}

// distinct drops the alternatives that only repeat the user's text or an earlier one.
func distinct(text string, all []Alternative) (kept []Alternative) {
	for _, other := range all {
		repeats := func(earlier Alternative) bool { return strings.EqualFold(earlier.Text, other.Text) }
		if !repeats(Alternative{Text: text}) && !slices.ContainsFunc(kept, repeats) {
			kept = append(kept, other)
		}
	}
	return kept
}

var latinRun = regexp.MustCompile(`[A-Za-z0-9Ａ-Ｚａ-ｚ０-９]+`)

// latinRuns spells each run in the forms, by itself and by its lower case.
// Where two differ only in case, the lower case goes to an abbreviation's.
func (l *lexicon) latinRuns() map[string]string {
	runs := map[string]string{}
	for _, key := range slices.Concat(slices.Sorted(maps.Keys(l.fullForms)), slices.Sorted(maps.Keys(l.abbreviations))) {
		if l.abbreviations[key] != nil || l.fullForms[key] != nil {
			for _, run := range latinRun.FindAllString(key, -1) {
				runs[run], runs[strings.ToLower(run)] = run, run
			}
		}
	}
	return runs
}

// recase gives the Latin words of a query the case that the list has. Offsets do not change.
func (l *lexicon) recase(query string) string {
	return latinRun.ReplaceAllStringFunc(query, func(run string) string {
		folded := script.Fold(run)
		model, ok := l.cased()[folded]
		if !ok {
			if model, ok = l.cased()[strings.ToLower(folded)]; !ok {
				return run
			}
		}
		runes := []rune(run)
		for i, r := range runes {
			if runes[i] = unicode.ToLower(r); unicode.IsUpper(rune(model[i])) {
				runes[i] = unicode.ToUpper(r)
			}
		}
		return string(runes)
	})
}

// LuceneQuery writes a query with its alternatives in the syntax of Lucene, Solr and
// Elasticsearch's query_string. Whatever the query or the list holds stays text.
func LuceneQuery(query string, spans []Span) string {
	var clauses []string
	addTerms := func(text string) {
		for term := range strings.FieldsSeq(text) {
			clauses = append(clauses, escape(term))
		}
	}
	copied := 0
	if strings.HasPrefix(query, byteOrderMark) {
		copied = len(byteOrderMark)
	}
	for _, span := range spans {
		addTerms(query[copied:span.Start])
		choices := []string{escape(span.Text)}
		for _, other := range span.Alternatives {
			choices = append(choices, escape(other.Text))
		}
		clauses, copied = append(clauses, "("+strings.Join(choices, " OR ")+")"), span.End
	}
	addTerms(query[copied:])
	return strings.Join(clauses, " ")
}

var inQuotes = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

func escape(term string) string {
	// Only quotes disarm an operator, and Elasticsearch's < and >. Solr may read operators in any case.
	isOperator := slices.Contains([]string{"AND", "OR", "NOT"}, strings.ToUpper(term))
	if isOperator || strings.ContainsAny(term, "<>") || strings.ContainsFunc(term, unicode.IsSpace) {
		return `"` + inQuotes.Replace(term) + `"`
	}
	var out strings.Builder
	for i := range len(term) {
		if term[i] < utf8.RuneSelf && strings.IndexByte(`+-=&|!(){}[]^"~*?:\/`, term[i]) >= 0 {
			out.WriteByte('\\')
		}
		out.WriteByte(term[i])
	}
	return out.String()
}
