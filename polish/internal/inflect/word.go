package inflect

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/suoxie/suoxie/polish/nkjp"
	"github.com/suoxie/suoxie/polish/polimorf"
)

// A Word is what the model knows about a token of the context.
type Word struct {
	Text  string // in lower case
	Lemma string
	Shape Shape
	Class string // its possible parts of speech, sorted and joined by "+"
	// The slots that it can fill as each kind of word. Those of a verb are its
	// subject's, and those of a preposition its object's.
	Noun, Adjective, Numeral, Verb, Preposition Slots
	// Name holds its slots as a proper noun.
	Name Slots
	// Common says that the dictionary has it in lower case.
	Common bool
	tag    nkjp.Tag // if known
}

// Edge stands beyond both ends of a text.
var Edge = &Word{Text: "<edge>", Shape: Mark, Class: "<edge>"}

// Analyze describes a token by all its readings.
func Analyze(text string) *Word {
	w := &Word{Text: strings.ToLower(text), Shape: ShapeOf(text)}
	if !w.Shape.IsWord() {
		w.Class = string(w.Shape)
		return w
	}
	isBrev := func(r polimorf.Reading) bool { return r.Tag.POS() == "brev" }
	readings := slices.DeleteFunc(polimorf.Analyze(w.Text), isBrev)
	w.Common = len(readings) > 0
	// Short function words double as rare nouns: "do" is also a note.
	if w.read(readings); utf8.RuneCountInString(text) <= 3 && w.Is("prep", "conj", "comp", "qub", "ppron3", "ppron12") {
		w.read(slices.DeleteFunc(readings, func(r polimorf.Reading) bool { return r.Tag.POS() == "subst" }))
		return w
	}
	if w.Shape != Lower {
		_, size := utf8.DecodeRuneInString(text)
		names := slices.DeleteFunc(polimorf.Analyze(text[:size]+strings.ToLower(text[size:])), isBrev)
		if len(names) == 0 && !w.Common {
			names = guessSurname(w.Text)
		}
		for _, r := range names {
			if r.Tag.Case() != "voc" { // it would pass for a nominative
				w.Name |= SlotsOf(r.Tag)
			}
		}
		w.read(append(readings, names...))
	}
	return w
}

// guessSurname reads an unknown name by the endings of Kowalski and Nowak.
func guessSurname(text string) []polimorf.Reading {
	for _, like := range [][2]string{
		{"ski", "Kowalski"}, {"cki", "Kowalski"}, {"ska", "Anna"}, {"cka", "Anna"}, {"kiej", "Kowalskiej"},
		{"ską", "Kowalską"}, {"cką", "Kowalską"}, {"ego", "Kowalskiego"}, {"emu", "Kowalskiemu"},
		{"kim", "Kowalskim"}, {"owi", "Nowakowi"}, {"em", "Nowakiem"},
	} {
		if strings.HasSuffix(text, like[0]) {
			return polimorf.Analyze(like[1])
		}
	}
	return nil
}

// Tagged describes a token whose tag is known.
func Tagged(t nkjp.Token) *Word {
	w := FromReadings(t.Form, []polimorf.Reading{{Lemma: t.Lemma, Tag: t.Tag}})
	w.tag = t.Tag
	return w
}

// FromReadings describes a token by the given readings.
func FromReadings(text string, readings []polimorf.Reading) *Word {
	w := &Word{Text: strings.ToLower(text), Shape: ShapeOf(text), Common: true}
	w.read(readings)
	return w
}

func (w *Word) read(readings []polimorf.Reading) {
	w.Noun, w.Adjective, w.Numeral, w.Verb, w.Preposition = 0, 0, 0, 0, 0
	var classes []string
	for i, r := range readings {
		tag := parse(r.Tag)
		if !slices.Contains(classes, tag.pos) {
			classes = append(classes, tag.pos)
		}
		if i == 0 {
			w.Lemma = r.Lemma
		}
		switch tag.pos {
		case "subst", "ger", "ppron12", "ppron3":
			w.Noun |= tag.slots
		case "adj", "ppas", "pact":
			w.Adjective |= tag.slots
		case "num":
			w.Numeral |= tag.slots
		case "prep":
			w.Preposition |= tag.slots
		case "fin", "praet", "bedzie", "winien", "pot":
			w.Lemma = r.Lemma
			if !strings.Contains(string(r.Tag), ":pri") && !strings.Contains(string(r.Tag), ":sec") {
				w.Verb |= tag.slots & byCase[0]
			}
		}
	}
	slices.Sort(classes)
	w.Class = strings.Join(classes, "+")
}

// Is reports whether the word can be one of the given parts of speech.
func (w *Word) Is(pos ...string) bool {
	for class := range strings.SplitSeq(w.Class, "+") {
		if slices.Contains(pos, class) {
			return true
		}
	}
	return false
}

// IsPredicate reports whether the word can be the verb of a clause.
func (w *Word) IsPredicate() bool {
	return w.Is("fin", "praet", "bedzie", "winien", "pot", "imps", "pred")
}

// A Shape is how a token looks. Numbers differ by the form they give a noun.
type Shape string

// The shapes, each with an example.
const (
	Lower   Shape = "lower"   // ulica
	Capital Shape = "capital" // Długa
	Upper   Shape = "upper"   // PKP
	Initial Shape = "initial" // J
	Roman   Shape = "roman"   // XIX
	One     Shape = "one"     // 1
	Few     Shape = "few"     // 2, 34
	Many    Shape = "many"    // 5, 12, 21
	Year    Shape = "year"    // 1995
	Decimal Shape = "decimal" // 2,5
	Clock   Shape = "clock"   // 17.30, 2:1
	Range   Shape = "range"   // 10-18
	Code    Shape = "code"    // 1.05.2020
	Mark    Shape = "mark"    // punctuation and all else
)

// IsWord reports whether the token is made of letters, Roman numerals aside.
func (s Shape) IsWord() bool { return s == Lower || s == Capital || s == Upper || s == Initial }

// IsNumber reports whether the token is written in digits.
func (s Shape) IsNumber() bool { return !s.IsWord() && s != Roman && s != Mark }

var (
	roman  = regexp.MustCompile(`^(X{0,3}(IX|IV|V?I{0,3}))$`)
	digits = []struct {
		pattern *regexp.Regexp
		shape   Shape
	}{
		{regexp.MustCompile(`^(1\d|20)\d\d$`), Year},
		{regexp.MustCompile(`^(\d+|\d{1,3}([.\pZ]\d{3})+)$`), Many},
		{regexp.MustCompile(`^[0-2]?\d[.:][0-5]\d$|^\d+:\d+$`), Clock},
		{regexp.MustCompile(`^[\d.\pZ]+,\d+$|^\d+\.\d+$`), Decimal},
		{regexp.MustCompile(`^[^-–]+[-–][^-–]+$`), Range},
	}
)

// ShapeOf classifies a token.
func ShapeOf(text string) Shape {
	first, size := utf8.DecodeRuneInString(text)
	switch {
	case '0' <= first && first <= '9':
		for _, d := range digits {
			if d.pattern.MatchString(text) {
				if d.shape == Many {
					return Quantity(text)
				}
				return d.shape
			}
		}
		return Code
	case !unicode.IsLetter(first):
		return Mark
	case !unicode.IsUpper(first):
		return Lower
	case size == len(text):
		return Initial
	case text != strings.ToUpper(text):
		return Capital
	case roman.MatchString(text):
		return Roman
	}
	return Upper
}

var (
	fraction   = regexp.MustCompile(`,\d+$|\.(\d\d?|\d{4,})$|^0\.\d+$|^\d/\d$`)
	noFraction = regexp.MustCompile(`,0+$|\.00?$`) // "20,00 zł"
)

// Quantity returns One, Few, Many or Decimal for a number in digits that
// counts something. The last number of a range decides.
func Quantity(number string) Shape {
	if i := strings.LastIndexAny(number, "-–"); i >= 0 {
		number = strings.TrimLeft(number[i:], "-–")
	}
	number = noFraction.ReplaceAllString(number, "")
	last := len(number) - 1
	switch {
	case fraction.MatchString(number):
		return Decimal
	case number == "1":
		return One
	case last >= 0 && '2' <= number[last] && number[last] <= '4' && (last == 0 || number[last-1] != '1'):
		return Few
	}
	return Many
}
