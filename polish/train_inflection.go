package polish

import (
	"context"
	"slices"
	"strings"

	"github.com/suoxie/suoxie/polish/internal/inflect"
	"github.com/suoxie/suoxie/polish/nkjp"
	"github.com/suoxie/suoxie/polish/polimorf"
)

// How often an epoch sees an example of each origin.
const (
	manualWeight    = 1.0
	automaticWeight = 0.3
	questionWeight  = 2.0
	tableBoost      = 2.0 // for the words that the table has
)

type inflectionExamples struct {
	inflect.Trainer
	forms     forms
	paradigms map[nkjp.Tag][]nkjp.Tag
}

// trainInflection hides each noun and adjective of the corpora in turn, and
// adds PolEval's real abbreviations.
func trainInflection(ctx context.Context, d Data, f forms) (*inflect.Model, error) {
	e := inflectionExamples{forms: f, paradigms: map[nkjp.Tag][]nkjp.Tag{}}
	for _, s := range d.Manual {
		e.addRaw(s, manualWeight, "")
		e.addTagged(s)
	}
	for _, s := range d.Automatic {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		e.addRaw(s, automaticWeight, "automatic")
	}
	for _, q := range d.Questions {
		e.addQuestion(q)
	}
	return e.Train(ctx)
}

// choices returns the tags that a word might have had, if it is worth hiding,
// and a factor for its weight.
func (e *inflectionExamples) choices(t nkjp.Token) ([]nkjp.Tag, float64) {
	if tags := tagsOf(e.forms[t.Lemma]); slices.Contains(tags, t.Tag) {
		return tags, tableBoost
	}
	pos := t.Tag.POS()
	if pos != "subst" && pos != "adj" || !inflect.ShapeOf(t.Form).IsWord() {
		return nil, 0
	}
	if e.paradigms[t.Tag] == nil {
		genders, degree := []string{t.Tag.Gender()}, ""
		if pos == "adj" {
			genders, degree = nkjp.Genders, ":pos"
		}
		for _, number := range nkjp.Numbers {
			for _, c := range nkjp.Cases {
				for _, gender := range genders {
					e.paradigms[t.Tag] = append(e.paradigms[t.Tag], nkjp.Tag(pos+":"+number+":"+c+":"+gender+degree))
				}
			}
		}
	}
	if pos == "adj" {
		return e.paradigms[t.Tag], 0.5
	}
	return e.paradigms[t.Tag], 1
}

func is(right nkjp.Tag) func(nkjp.Tag) bool { return func(tag nkjp.Tag) bool { return tag == right } }

func (e *inflectionExamples) addTagged(s nkjp.Sentence) {
	words := taggedWords(s)
	for i, t := range s {
		if tags, factor := e.choices(t); tags != nil {
			e.Add(taggedGap(words, i, t.Lemma, tags), is(t.Tag), manualWeight*factor, "")
		}
	}
}

// addRaw hides the words of a sentence that is read as the expander reads.
func (e *inflectionExamples) addRaw(s nkjp.Sentence, weight float64, source string) {
	text, starts := s.Text()
	p := scan(text)
	p.chooseSenses(nil, 0)
	context := newContext(p, e.forms)
	for i, t := range s {
		tags, factor := e.choices(t)
		at := p.tokenAt(starts[i])
		if tags == nil || at < 0 || source != "" && !isPossible(t) {
			continue
		}
		gap := context.gap(at, at, t.Lemma, tags)
		e.Add(gap, is(t.Tag), weight*factor, source)
		if i > 0 && s[i-1].Tag.POS() == "num" && t.Tag.POS() == "subst" && t.Tag.Gender() != "m1" && len(gap.Before) > 0 {
			e.addRecounted(gap, s[i-1].Tag.Case(), weight*factor, source)
		}
	}
}

// isPossible weeds out a tagger's errors: tags that the word's form cannot have.
func isPossible(t nkjp.Token) bool {
	readings := append(polimorf.Analyze(t.Form), polimorf.Analyze(strings.ToLower(t.Form))...)
	return slices.Contains(tagsOf(readings), t.Tag)
}

// addRecounted repeats a counted noun after other numbers, in digits. Units
// mostly follow digits, which hide the case that a numeral shows.
func (e *inflectionExamples) addRecounted(gap inflect.Gap, numeralCase string, weight float64, source string) {
	for _, digits := range []string{"1", "2", "5"} {
		want := countedBy(inflect.Quantity(digits)) & inflect.SlotsOf(nkjp.Tag(numeralCase))
		if want == 0 {
			want = plural & genitive
		}
		gap.Before = append(slices.Clone(gap.Before[:len(gap.Before)-1]), inflect.Analyze(digits))
		e.Add(gap, func(tag nkjp.Tag) bool { return inflect.SlotsOf(tag)&want != 0 }, weight/2, source)
	}
}

// addQuestion learns from an answer's written form, whichever tag it has.
func (e *inflectionExamples) addQuestion(q Question) {
	p := scan(q.text())
	p.chooseSenses(nil, 0)
	at := p.tokenAt(len(q.Before))
	for _, o := range p.options(at) {
		if o.sense == nil || o.sense.head < 0 || !strings.HasPrefix(strings.ToLower(q.Base)+" ", o.lemma()+" ") {
			continue
		}
		p[at].sense = o.sense
		p[at].endsHere = p[at].dotted && p.endsSentence(at)
		ph := p.phraseAt(at)
		if ph.head != at {
			return
		}
		readings, gap := newContext(p, e.forms).choices(ph)
		e.Add(gap, func(tag nkjp.Tag) bool {
			r := readings[slices.IndexFunc(readings, func(r polimorf.Reading) bool { return r.Tag == tag })]
			return strings.HasPrefix(strings.ToLower(q.Inflected)+" ", o.sense.spell(e.forms, r)+" ")
		}, questionWeight, "")
	}
}
