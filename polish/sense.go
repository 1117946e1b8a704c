package polish

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/suoxie/suoxie/maxent"
	"github.com/suoxie/suoxie/polish/internal/inflect"
)

// An option is a way to read a token: a sense, or nil for no abbreviation.
type option struct {
	sense *sense
	cue   string // that calls for the sense, if any
}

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
		if strings.HasPrefix(o.cue, "!") && p.allowsCase(i, s) {
			return []option{o}
		}
		taken := slices.ContainsFunc(options, func(other option) bool { return other.lemma() == s.lemma })
		if !taken && p.allowsCase(i, s) && (o.cue != "" || s.anywhere && (!s.isWord || !mayBeWord)) && p.allowsCount(i, s) {
			options = append(options, o)
			certain = certain || s.anywhere && !s.isWord
		}
	}
	if len(options) > 0 && !certain && p[i].dotted && (mayBeWord || len(p[i].text) == 1) {
		options = append(options, option{})
	}
	return options
}

// allowsCount reports whether a unit can follow the number before it: "2,5 l."
// is never "lata".
func (p passage) allowsCount(i int, s *sense) bool {
	return s.kind != kindUnit && !s.isWord || s.head < 0 || p.counted(i)&s.words[s.head].slots != 0
}

// chooseSenses decides which tokens are abbreviations, and of what. Without
// a model it takes each token's first option.
func (p passage) chooseSenses(model *maxent.Model) {
	for i := range p {
		options := p.options(i)
		if len(options) == 0 {
			continue
		}
		best, probability := 0, 1.0
		if len(options) > 1 && model != nil {
			best, probability = bestOption(model, p.senseFeatures(i, options))
		}
		p[i].sense, p[i].probability = options[best].sense, probability
	}
	for i := range p {
		p[i].endsHere = p[i].dotted && (p[i].sense == nil || p.endsSentence(i))
	}
}

// bestOption asks the model of each option whether it is right, and scales
// the answers to add up to 1.
func bestOption(model *maxent.Model, options [][]string) (best int, probability float64) {
	scores, sum := make([]float64, len(options)), 0.0
	for k, features := range options {
		var ids []int32
		for _, f := range features {
			if id, ok := model.Names.ID(f); ok {
				ids = append(ids, id)
			}
		}
		scores[k] = model.Probabilities(ids, nil)[1]
		sum += scores[k]
	}
	best = slices.Index(scores, slices.Max(scores))
	return best, scores[best] / sum
}

// senseFeatures describes each option of token i. The features that name no
// abbreviation decide for those that training never met.
func (p passage) senseFeatures(i int, options []option) [][]string {
	context := p.senseContext(i)
	firstCued := slices.IndexFunc(options, func(o option) bool { return o.cue != "" })
	all := make([][]string, len(options))
	for k, o := range options {
		id := p.word(i).Text + "=" + o.lemma()
		var shared string
		switch {
		case o.sense == nil:
			shared = "none"
			all[k] = append(all[k], "none against "+options[max(0, firstCued)].cue)
		case k == firstCued:
			shared = "first cued"
		case o.cue != "":
			shared = "cued"
		default:
			shared = "uncued " + strconv.FormatBool(firstCued < 0 && k == 0)
		}
		all[k] = append(all[k], shared, shared+" by "+o.cue, id, id+" by "+o.cue)
		for _, f := range context {
			all[k] = append(all[k], id+" "+f)
		}
		slices.Sort(all[k])
		all[k] = slices.Compact(all[k])
	}
	return all
}

func (p passage) senseContext(i int) []string {
	const topicReach = 10
	key := func(j int) string {
		if w := p.word(j); !w.Shape.IsNumber() && w.Shape != inflect.Roman {
			return w.Text
		}
		return string(p.word(j).Shape)
	}
	shape := func(j int) string {
		if p.word(j).Shape == inflect.Mark {
			return key(j)
		}
		return string(p.word(j).Shape)
	}
	name := p.word(p.afterTitles(i))
	features := []string{
		"-1 " + key(i-1), "+1 " + key(i+1), "-2 " + key(i-2), "+2 " + key(i+2),
		"-1 class " + p.word(i-1).Class, "+1 class " + p.word(i+1).Class,
		"before " + shape(i-2) + " " + shape(i-1), "after " + shape(i+1) + " " + shape(i+2),
		"around " + shape(i-1) + " " + shape(i+1),
		"ends " + strconv.FormatBool(p.mayEnd(i)) + strconv.FormatBool(p[i].dotted),
		"name " + strconv.FormatBool(name.Name&masculine != 0) + strconv.FormatBool(name.Name&feminine != 0),
		"ending " + strings.ToValidUTF8(name.Text[max(0, len(name.Text)-2):], ""),
	}
	if p.word(i + 1).Shape.IsNumber() {
		hour, _ := strconv.Atoi(p[i+1].text[:spanOf(p[i+1].text, inWord)])
		features = append(features, "daytime "+strconv.FormatBool(9 <= hour && hour <= 20)+" "+shape(i+1))
	}
	for j := max(0, i-topicReach); j < min(len(p), i+topicReach+1); j++ {
		if j != i {
			features = append(features, "near "+cmp.Or(strings.ToLower(p.word(j).Lemma), key(j)))
		}
	}
	return features
}
