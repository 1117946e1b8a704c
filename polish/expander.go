package polish

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/suoxie/suoxie/polish/internal/inflect"
	"github.com/suoxie/suoxie/polish/nkjp"
	"github.com/suoxie/suoxie/polish/polimorf"
)

// The probabilities below which an abbreviation is too doubtful to expand.
const (
	DefaultMinProbability       = 0.25
	DefaultMinLetterProbability = 0.8
)

// Options configure an Expander.
type Options struct {
	// Model is the model to use. Nil means the embedded one.
	Model *Model
	// MinProbability leaves alone an abbreviation whose expansion is less
	// likely than this.
	MinProbability float64
	// MinLetterProbability leaves alone a single letter whose sense is less
	// likely than this.
	MinLetterProbability float64
	// Numbers writes out numbers too.
	Numbers bool
	// Wrapped says that sentences run on across line breaks, up to a blank
	// line. Otherwise each line is read by itself.
	Wrapped bool
}

// DefaultOptions returns the settings that the published scores were measured with.
func DefaultOptions() Options {
	return Options{MinProbability: DefaultMinProbability, MinLetterProbability: DefaultMinLetterProbability}
}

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

// An Expansion is an abbreviation, a symbol or a number, and the words that it stands for.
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

// Find returns the expansions of a text, in order.
func (e *Expander) Find(text string) []Expansion { return slices.Collect(e.All(text)) }

// All yields what Find returns, in memory that does not grow with the text.
func (e *Expander) All(text string) iter.Seq[Expansion] {
	return func(yield func(Expansion) bool) {
		done := 0
		for w := range windows(text, e.opts.Wrapped) {
			for _, x := range e.findIn(text[w.before:w.after]) {
				x.Start, x.End = x.Start+w.before, x.End+w.before
				if x.Start < max(w.start, done) || x.Start >= w.end {
					continue
				}
				x.Abbreviation, done = text[x.Start:x.End], x.End
				if !yield(x) {
					return
				}
			}
		}
	}
}

func (e *Expander) findIn(text string) []Expansion {
	m, p := e.opts.Model, scan(text)
	p.chooseSenses(m.senses, e.opts.MinLetterProbability)
	context := newContext(p, m.forms)
	context.network = m.inflection
	found := e.abbreviations(context)
	if e.opts.Numbers {
		found = e.withNumbers(text, context, found)
	}
	return p.joinCurrencies(text, found)
}

// withNumbers adds the numbers, which agree with the abbreviations as written out.
func (e *Expander) withNumbers(text string, context *contextWords, abbreviations []Expansion) []Expansion {
	var all []Expansion
	done := 0
	for i, t := range context.passage {
		if t.start < done {
			continue
		}
		x, ok := context.readNumber(i)
		if !ok || x.Probability < e.opts.MinProbability || strings.Contains(text[x.Start:x.End], "\n") {
			continue
		}
		// "23-proc." takes in its abbreviation.
		for ; len(abbreviations) > 0 && abbreviations[0].Start < x.End; abbreviations = abbreviations[1:] {
			if abbreviations[0].Start < x.Start {
				all = append(all, abbreviations[0])
			}
		}
		all, done = append(all, x), x.End
	}
	return append(all, abbreviations...)
}

func (e *Expander) abbreviations(context *contextWords) []Expansion {
	m, p := e.opts.Model, context.passage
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
	if s := p[i-2].sense; s != nil && slices.Contains(currencies, s.words[0].text) || p.word(i-2).Text == "euro" {
		word = "za"
	}
	return []Expansion{{Start: p[i-1].start, End: p[i-1].end, Text: word, Lemma: word, Tag: "prep:acc", Probability: probability}}
}

// Apply puts expansions, which Find returned for the text, in their places.
// It adds a space where one would otherwise run into a word or a number.
func Apply(text string, expansions []Expansion) string {
	var b strings.Builder
	for piece := range Pieces(text, slices.Values(expansions)) {
		b.WriteString(piece)
	}
	return b.String()
}

// Pieces yields what Apply returns, bit by bit.
func Pieces(text string, expansions iter.Seq[Expansion]) iter.Seq[string] {
	return func(yield func(string) bool) {
		var last rune
		write := func(piece string) bool {
			if piece == "" {
				return true
			}
			first, _ := utf8.DecodeRuneInString(piece)
			if (inWord(last) || unicode.Is(unicode.Sc, last)) && (inWord(first) || first == '„') && !yield(" ") {
				return false
			}
			last, _ = utf8.DecodeLastRuneInString(piece)
			return yield(piece)
		}
		at := 0
		for x := range expansions {
			if !write(text[at:x.Start]) || !write(x.Text) {
				return
			}
			at = x.End
		}
		write(text[at:])
	}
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
