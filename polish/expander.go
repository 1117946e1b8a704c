package polish

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/suoxie/suoxie/polish/internal/inflect"
	"github.com/suoxie/suoxie/polish/nkjp"
	"github.com/suoxie/suoxie/polish/polimorf"
)

// DefaultMinProbability is the probability below which an abbreviation is too
// doubtful to expand.
const DefaultMinProbability = 0.25

// Options configure an Expander.
type Options struct {
	// Model is the model to use. Nil means the embedded one.
	Model *Model
	// MinProbability leaves alone an abbreviation whose expansion is less
	// likely than this.
	MinProbability float64
	// Wrapped says that sentences run on across line breaks, up to a blank
	// line. Otherwise each line is read by itself.
	Wrapped bool
}

// DefaultOptions returns the settings that the published scores were measured with.
func DefaultOptions() Options { return Options{MinProbability: DefaultMinProbability} }

// An Expander writes out abbreviations. It is safe for concurrent use.
type Expander struct{ opts Options }

// New returns an Expander.
func New(opts Options) (*Expander, error) {
	if opts.Model == nil {
		var err error
		if opts.Model, err = Embedded(); err != nil {
			return nil, err
		}
	}
	return &Expander{opts}, nil
}

// An Expansion is an abbreviation and the words that it stands for.
type Expansion struct {
	// Start and End are byte offsets in the text. A full stop that also ends
	// the sentence lies outside them.
	Start int `json:"start"`
	End   int `json:"end"`
	// Abbreviation is the text between the offsets.
	Abbreviation string `json:"abbreviation"`
	// Text is the inflected expansion, with the abbreviation's capitals.
	Text  string `json:"expansion"`
	Lemma string `json:"lemma"`
	// Tag is that of the inflected word, and empty for a fixed phrase.
	Tag nkjp.Tag `json:"tag"`
	// Probability is that of the sense times that of the written form.
	Probability float64 `json:"probability"`
}

// Expand returns the text with its abbreviations written out.
func (e *Expander) Expand(text string) string { return Apply(text, e.Find(text)) }

// Find returns the expansions of a text's abbreviations, in order.
func (e *Expander) Find(text string) []Expansion {
	var found []Expansion
	start, end := 0, 0
	for line := range strings.Lines(text) {
		end += len(line)
		if e.opts.Wrapped && strings.TrimSpace(line) != "" && end < len(text) {
			continue
		}
		for _, x := range e.findIn(text[start:end]) {
			x.Start, x.End = x.Start+start, x.End+start
			x.Abbreviation = text[x.Start:x.End]
			found = append(found, x)
		}
		start = end
	}
	return found
}

func (e *Expander) findIn(text string) []Expansion {
	m, p := e.opts.Model, scan(text)
	p.chooseSenses(m.senses)
	context := newContext(p, m.forms)
	var found []Expansion
	for i := 0; i < len(p); {
		if p[i].sense == nil {
			i++
			continue
		}
		ph := p.phraseAt(i)
		head, probability := polimorf.Reading{}, 1.0
		if p[ph.head].sense.head >= 0 {
			readings, gap := context.choices(ph)
			head, probability = likeliest(readings, m.inflection.Predict(gap))
		}
		for ; i <= ph.last; i++ {
			s, form := p[i].sense, head
			if i != ph.head {
				form = agreeing(m.forms.of(s.words[s.head], s.kind), head.Tag)
			}
			x := p.expansion(i, s.spell(m.forms, form))
			x.Tag, x.Probability = form.Tag, probability*p[i].probability
			if x.Probability >= e.opts.MinProbability {
				context.write(i, x.Text)
				p[i].tag = x.Tag
				found = append(append(found, p.per(i, x.Probability)...), x)
			}
		}
	}
	return found
}

// expansion puts words in place of token i, in its letter case.
func (p passage) expansion(i int, words string) Expansion {
	t := p[i]
	x := Expansion{Start: t.start, End: t.end, Text: words, Lemma: t.sense.lemma}
	if t.endsHere {
		x.End--
	}
	switch {
	case strings.HasPrefix(t.text, t.sense.parts[0]): // as in the table: "kW"
	case t.text == strings.ToUpper(t.text):
		x.Text = strings.ToUpper(words)
	default:
		x.Text = capitalize(words)
	}
	return x
}

func capitalize(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}

// per reads a slash before unit i: "km/h" is "na godzinę", "zł/kg" "za kilogram".
func (p passage) per(i int, probability float64) []Expansion {
	if p[i].sense.kind != kindUnit || !p.is(i-1, "/") || i < 2 {
		return nil
	}
	word := "na"
	if slices.Contains([]string{"zł", "gr", "pln", "usd", "eur", "euro", "dol", "$", "€"}, p.word(i-2).Text) {
		word = "za"
	}
	return []Expansion{{Start: p[i-1].start, End: p[i-1].end, Text: word, Lemma: word, Tag: "prep:acc", Probability: probability}}
}

// Apply puts expansions, which Find returned for the text, in their places.
// It adds a space where one would otherwise run into a word or a number.
func Apply(text string, expansions []Expansion) string {
	var b strings.Builder
	write := func(piece string) {
		last, _ := utf8.DecodeLastRuneInString(b.String())
		if first, _ := utf8.DecodeRuneInString(piece); (inWord(last) || unicode.Is(unicode.Sc, last)) && (inWord(first) || first == '„') {
			b.WriteByte(' ')
		}
		b.WriteString(piece)
	}
	at := 0
	for _, x := range expansions {
		write(text[at:x.Start])
		write(x.Text)
		at = x.End
	}
	write(text[at:])
	return b.String()
}

// PredictTag returns the likeliest tag of the hidden word in a tagged
// sentence, given its lemma, or "" if the table has no such lemma.
func (m *Model) PredictTag(g nkjp.Gap) nkjp.Tag {
	tags := tagsOf(m.forms[g.Word().Lemma])
	if len(tags) == 0 {
		return ""
	}
	probabilities := m.inflection.Predict(taggedGap(taggedWords(g.Sentence), g.At, g.Word().Lemma, tags))
	return tags[slices.Index(probabilities, slices.Max(probabilities))]
}

func taggedWords(s nkjp.Sentence) []*inflect.Word {
	words := make([]*inflect.Word, len(s))
	for i, t := range s {
		words[i] = inflect.Tagged(t)
	}
	return words
}

func taggedGap(words []*inflect.Word, at int, lemma string, tags []nkjp.Tag) inflect.Gap {
	return inflect.Gap{Before: words[:at], After: words[at+1:], Lemma: lemma, Kind: string(theTable().kinds[lemma]), Tags: tags}
}
