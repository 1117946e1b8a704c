package polish

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/suoxie/suoxie/maxent"
)

// An option is a way to read a token: a sense, or nil for no abbreviation.
type option struct {
	sense *sense
	cue   string // that calls for the sense, if any
}

func (o option) isDecisive() bool { return strings.HasPrefix(o.cue, "!") }

func (o option) lemma() string {
	if o.sense == nil {
		return ""
	}
	return o.sense.lemma
}

// options returns the readings of token i that the table allows there, one
// for each lemma. The last may be the token as it stands.
func (p passage) options(i int) []option {
	if !p.isCandidate(i) || !p.standsAlone(i) {
		return nil
	}
	// In "Dałem im. Potem", only a cue could make "im." an abbreviation.
	mayBeWord := isWordLike(p[i].text) && p[i].dotted && p.mayEnd(i)
	if mayBeWord && p.isLastWord(i) {
		return nil
	}
	var options []option
	certain := false
	for _, s := range p[i].senses {
		o := option{s, p.cue(i, s)}
		if o.isDecisive() && p.allowsCase(i, s) {
			return []option{o}
		}
		taken := slices.ContainsFunc(options, func(other option) bool { return other.lemma() == s.lemma })
		if !taken && p.allowsCase(i, s) && (o.cue != "" || s.anywhere && (!s.isWord || !mayBeWord)) && p.allowsCount(i, s) {
			options = append(options, o)
			certain = certain || s.anywhere && !s.isWord
		}
	}
	if len(options) > 0 && !certain && p[i].dotted && (mayBeWord || p.isLetter(i)) {
		options = append(options, option{})
	}
	return options
}

// allowsCount reports whether a unit can follow the number before it: "2,5 l."
// is never "lata".
func (p passage) allowsCount(i int, s *sense) bool {
	return s.kind != kindUnit && !s.isWord || s.head < 0 || p.counted(i)&s.words[s.head].slots != 0
}

// isLetter reports whether token i is a single letter with a full stop, which
// has more senses than any table lists.
func (p passage) isLetter(i int) bool {
	first, size := utf8.DecodeRuneInString(p[i].text)
	return p[i].dotted && size == len(p[i].text) && unicode.IsLetter(first)
}

// isDoubtful reports whether token i's options call for the model.
func (p passage) isDoubtful(i int, options []option) bool {
	return len(options) > 1 || len(options) == 1 && p.isLetter(i) && !options[0].isDecisive()
}

// chooseSenses decides which tokens are abbreviations, and of what. Without
// a model it takes each token's first option. A single letter stays as it is
// if its sense is less likely than minLetter.
func (p passage) chooseSenses(model *maxent.Model, minLetter float64) {
	for i := range p {
		options := p.options(i)
		if len(options) == 0 {
			continue
		}
		best, probability := 0, 1.0
		if model != nil && p.isDoubtful(i, options) {
			best, probability = bestOption(model, p.senseFeatures(i, options), p.isLetter(i))
		}
		if probability < minLetter && p.isLetter(i) {
			continue
		}
		p[i].sense, p[i].probability = options[best].sense, probability
	}
	for i := range p {
		p[i].endsHere = p[i].dotted && (p[i].sense == nil || p.endsSentence(i))
	}
}

// bestOption asks the model of each option whether it is right, and scales
// the answers to add up to 1. If the list is open, they may add up to less:
// the rest is the chance of a sense that the table lacks.
func bestOption(model *maxent.Model, options [][]string, open bool) (best int, probability float64) {
	scores, sum := make([]float64, len(options)), 0.0
	var ids []int32
	for k, features := range options {
		ids = ids[:0]
		for _, f := range features {
			if id, ok := model.Names.ID(f); ok {
				ids = append(ids, id)
			}
		}
		scores[k] = model.Probabilities(ids, nil)[1]
		sum += scores[k]
	}
	if open {
		sum = max(sum, 1)
	}
	best = slices.Index(scores, slices.Max(scores))
	return best, scores[best] / sum
}
