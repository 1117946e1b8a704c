package expand

import (
	"slices"
	"strings"

	"github.com/suoxie/suoxie/internal/han"
	"github.com/suoxie/suoxie/segment/script"
	"github.com/suoxie/suoxie/store"
)

// expand returns the changes to the passage's abbreviations.
func (e *Expander) expand(p *passage) []Match {
	var matches []Match
	for i, token := range p.tokens {
		a := e.lexicon.abbreviations[token.Text]
		if a == nil || !slices.ContainsFunc(a.meanings, e.isWanted) || p.keepsWhole(i, a) || p.explained(i, a) {
			continue
		}
		choices := weigh(p, i, a)
		if len(choices) == 0 {
			continue
		}
		c := choices[0]
		if c.reason == undecided || c.probability < e.opts.MinProbability || !e.isWanted(c.meaning) {
			continue
		}
		chosen := e.wording(p, i, c.meaning)
		if chosen == nil {
			continue
		}
		m := Match{
			Start: token.Start, End: token.End,
			Abbreviation: p.text[token.Start:token.End], FullForm: p.spell(chosen.Full),
			Probability: c.probability, Score: chosen.Score, Reason: c.reason,
		}
		if e.opts.Mode == Replace {
			m.Replacement = p.withoutRepeats(i, m.FullForm)
		} else {
			m.Replacement = m.Abbreviation + "（" + m.FullForm + "）"
		}
		matches = append(matches, m)
	}
	return matches
}

// shorten takes the longest full form at each place, and its best abbreviation.
func shorten(p *passage) []Match {
	var matches []Match
	free := 0
	for _, f := range p.fullForms {
		if f.from < free {
			continue
		}
		free = f.to
		best := slices.IndexFunc(f.pairs, (*pair).shortens)
		if best < 0 || p.inAddress(f.from, f.to) || p.inTitle(f.from, f.to) || p.defines(f) {
			continue
		}
		start, end := p.tokens[f.from].Start, p.tokens[f.to-1].End
		short := p.spell(f.pairs[best].Short)
		matches = append(matches, Match{
			Start: start, End: end, Replacement: short, Abbreviation: short, FullForm: p.text[start:end],
			Probability: 1, Score: f.pairs[best].Score, Reason: OnlySense,
		})
	}
	return matches
}

// wording returns the pair whose full form to write for token i: the sense's
// best that fits there, and the text's own before any other. It returns nil if none fits.
func (e *Expander) wording(p *passage, i int, m *meaning) *pair {
	var best *pair
	for _, candidate := range m.pairs {
		if !candidate.writable || !e.fits(p, i, candidate) {
			continue
		}
		// The usual wording also stands for a rarer one that adds words to it.
		if slices.ContainsFunc(m.pairs, func(other *pair) bool {
			return p.written[other] && strings.Contains(other.Full.Key, candidate.Full.Key)
		}) {
			return candidate
		}
		if best == nil && !candidate.isLocal() {
			best = candidate
		}
	}
	return best
}

// withoutRepeats drops from a full form the words that already stand around
// token i, so that 中国证监会 does not become 中国中国证券监督管理委员会.
func (p *passage) withoutRepeats(i int, full string) string {
	runes, short := []rune(full), p.tokens[i].Text
	fold := func(runes []rune) string { return script.Fold(string(runes)) }
	for n := len(runes) - 1; n > 0; n-- {
		if p.endsWithWords(i, fold(runes[:n])) && han.IsSubsequence(short, fold(runes[n:])) {
			runes = runes[n:]
			break
		}
	}
	for n := 1; n < len(runes); n++ {
		if p.beginsWithWords(i+1, fold(runes[n:])) && han.IsSubsequence(short, fold(runes[:n])) {
			return string(runes[:n])
		}
	}
	return string(runes)
}

// endsWithWords reports whether the tokens before i end with s, and beginsWithWords
// whether those from i begin with it, in whole tokens.
func (p *passage) endsWithWords(i int, s string) bool {
	_, whole := slices.BinarySearch(p.offsets, p.offsets[i]-len(s))
	return whole && strings.HasSuffix(p.before(i), s)
}

func (p *passage) beginsWithWords(i int, s string) bool {
	_, whole := slices.BinarySearch(p.offsets, p.offsets[i]+len(s))
	return whole && strings.HasPrefix(p.after(i), s)
}

// spell returns a form's commonest spelling in the passage's script, or converts it if the corpus has none.
func (p *passage) spell(f store.Form) string {
	if p.script() == script.Either {
		return f.Text
	}
	for _, spelling := range f.Spellings {
		if s := script.Of(spelling); s == p.script() || s == script.Either && p.script() == script.Simplified {
			return spelling
		}
	}
	if p.script() == script.Simplified {
		return script.ToSimplified(f.Text)
	}
	return script.ToTraditional(f.Text, script.Press)
}
