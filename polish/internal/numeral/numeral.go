// Package numeral spells Polish numbers. It knows which words make up a number
// and which of them inflect; their forms come from PoliMorf.
package numeral

import (
	"regexp"
	"slices"
	"strings"

	"github.com/suoxie/suoxie/polish/nkjp"
	"github.com/suoxie/suoxie/polish/polimorf"
)

// The highest numbers that can be spelled.
const (
	MaxCardinal = 999_999_999_999_999
	MaxOrdinal  = 999_999
)

// The words for 1 to 19, the tens and the hundreds, in the order of index.
var (
	cardinals = strings.Fields(`jeden dwa trzy cztery pięć sześć siedem osiem dziewięć dziesięć
		jedenaście dwanaście trzynaście czternaście piętnaście szesnaście siedemnaście osiemnaście dziewiętnaście
		dwadzieścia trzydzieści czterdzieści pięćdziesiąt sześćdziesiąt siedemdziesiąt osiemdziesiąt dziewięćdziesiąt
		sto dwieście trzysta czterysta pięćset sześćset siedemset osiemset dziewięćset`)
	ordinals = strings.Fields(`pierwszy drugi trzeci czwarty piąty szósty siódmy ósmy dziewiąty dziesiąty
		jedenasty dwunasty trzynasty czternasty piętnasty szesnasty siedemnasty osiemnasty dziewiętnasty
		dwudziesty trzydziesty czterdziesty pięćdziesiąty sześćdziesiąty siedemdziesiąty osiemdziesiąty dziewięćdziesiąty
		setny dwusetny trzechsetny czterechsetny pięćsetny sześćsetny siedemsetny osiemsetny dziewięćsetny`)
	scales = []string{"zero", "tysiąc", "milion", "miliard", "bilion"} //nolint:misspell // Polish
)

const zeroth, thousandth = "zerowy", "tysięczny"

func index(part int) int {
	switch {
	case part < 20:
		return part - 1
	case part < 100:
		return 17 + part/10
	}
	return 26 + part/100
}

// parts splits a number below 1000 into those that have a word: 300, 40, 2.
func parts(n int) []int {
	all := []int{n - n%100, n%100 - n%10, n % 10}
	if n%100 < 20 {
		all[1], all[2] = 0, n%100
	}
	return slices.DeleteFunc(all, func(part int) bool { return part == 0 })
}

// Value returns the number below 1000 that a single word names, by its lemma, or 0.
func Value(lemma string) (n int, ordinal bool) {
	i := max(slices.Index(cardinals, lemma), slices.Index(ordinals, lemma))
	switch {
	case i < 19:
		n = i + 1
	case i < 27:
		n = (i - 17) * 10
	default:
		n = (i - 26) * 100
	}
	return n, slices.Contains(ordinals, lemma)
}

// Lemmas lists the words whose paradigms Select needs.
func Lemmas() []string {
	return slices.Concat(cardinals, ordinals, scales, []string{zeroth, thousandth})
}

// Forms holds one form for each tag, sorted by tag, under the keys that Select gives.
type Forms map[string][]polimorf.Reading

// The prefixes of the keys keep them apart from other words.
const plain, collective = "num:", "col:"

var (
	collectiveEnding = regexp.MustCompile(`(oje|oro|o[jr](ga|gu|giem))$`)
	archaic          = regexp.MustCompile(`^(ośm|siedm)([^i]|$)|^dwu(set)?$`) // the old novels have many
)

// Select returns the readings that spelling needs, with all their variants.
func Select(paradigms map[string][]polimorf.Reading) map[string][]polimorf.Reading {
	selected := map[string][]polimorf.Reading{}
	for _, lemma := range Lemmas() {
		pos := "adj"
		if slices.Contains(scales, lemma) {
			pos = "subst"
		} else if slices.Contains(cardinals[1:], lemma) {
			pos = "num"
		}
		for _, r := range paradigms[lemma] {
			key := plain + lemma
			if pos == "num" && collectiveEnding.MatchString(r.Form) {
				key = collective + lemma
			}
			if r.Tag.POS() == pos && r.Tag.Case() != "" && r.Tag.Case() != "voc" && !archaic.MatchString(r.Form) {
				selected[key] = append(selected[key], r)
			}
		}
	}
	return selected
}

// form returns a word's first form whose tag starts with one of the prefixes,
// which are tried in turn.
func (f Forms) form(key string, prefixes ...string) string {
	readings := f[key]
	for _, prefix := range prefixes {
		i, _ := slices.BinarySearchFunc(readings, prefix, func(r polimorf.Reading, prefix string) int { return strings.Compare(string(r.Tag), prefix) })
		if i < len(readings) && strings.HasPrefix(string(readings[i].Tag), prefix) {
			return readings[i].Form
		}
	}
	return ""
}

// A Style picks among the forms of a cardinal that share a case and a gender.
type Style int

// The styles, each with an example.
const (
	Plain      Style = iota // dwóch panów
	Agreeing                // dwaj panowie
	Collective              // dwoje dzieci
)

// Cardinal spells a number from 0 to MaxCardinal in a tag's case and gender.
func (f Forms) Cardinal(n int64, tag nkjp.Tag, style Style) string {
	kase, gender := tag.Case(), tag.Gender()
	switch n {
	case 0:
		return f.form(plain+scales[0], "subst:sg:"+kase)
	case 1:
		return f.form(plain+cardinals[0], "adj:sg:"+kase+":"+gender)
	}
	var words []string
	for scale := 0; n > 0; scale, n = scale+1, n/1000 {
		switch group := int(n % 1000); {
		case group == 0:
		case scale == 0:
			words = f.group(group, kase, gender, style)
		case group == 1:
			words = slices.Insert(words, 0, f.form(plain+scales[scale], "subst:sg:"+kase+":m3", "subst:sg:"+kase))
		default:
			noun := "subst:pl:" + kase
			if (kase == "nom" || kase == "acc") && !IsFew(n) {
				noun = "subst:pl:gen"
			}
			words = slices.Concat(f.group(group, kase, "m3", Plain), []string{f.form(plain+scales[scale], noun+":m3", noun)}, words)
		}
	}
	return strings.Join(words, " ")
}

// IsFew reports whether a number ends in dwa, trzy or cztery.
func IsFew(n int64) bool { return 2 <= n%10 && n%10 <= 4 && n%100/10 != 1 }

func (f Forms) group(n int, kase, gender string, style Style) []string {
	var words []string
	all := parts(n)
	for i, part := range all {
		word, tag := cardinals[index(part)], "num:pl:"+kase+":"+gender
		switch {
		case part == 1: // "dwudziestu jeden"
		case style == Collective && i == len(all)-1 && f[collective+word] != nil:
			word = f.form(collective+word, tag)
		case style == Agreeing:
			word = f.form(plain+word, tag)
		default:
			word = f.form(plain+word, tag+":rec", tag)
		}
		words = append(words, word)
	}
	return words
}

// Ordinal spells a number from 0 to MaxOrdinal in a tag's number, case and
// gender. Only the tens and units inflect, or else the last word.
func (f Forms) Ordinal(n int64, tag nkjp.Tag) string {
	adjective := "adj:" + tag.Number() + ":" + tag.Case() + ":" + tag.Gender()
	switch {
	case n == 0:
		return f.form(plain+zeroth, adjective)
	case n == 1000:
		return f.form(plain+thousandth, adjective)
	case n%1000 == 0:
		return f.Prefix(n/1000) + f.form(plain+thousandth, adjective)
	}
	inflected := n % 100
	if inflected == 0 {
		inflected = n % 1000
	}
	var words []string
	if n > inflected {
		words = append(words, f.Cardinal(n-inflected, "nom:m3", Plain))
	}
	for _, part := range parts(int(inflected)) {
		words = append(words, f.form(plain+ordinals[index(part)], adjective))
	}
	return strings.Join(words, " ")
}

// Prefix spells a number from 1 to 1000 as it starts a compound: "pięcio" in "pięcioletni".
func (f Forms) Prefix(n int64) string {
	if n == 1000 {
		return scales[1]
	}
	var b strings.Builder
	for _, part := range parts(int(n)) {
		word := cardinals[index(part)]
		switch genitive := f.form(plain+word, "num:pl:gen:m3"); {
		case part <= 4:
			b.WriteString([]string{"jedno", "dwu", "trzy", "cztero"}[part-1])
		case part < 100:
			b.WriteString(strings.TrimSuffix(genitive, "u") + "o")
		default:
			b.WriteString(genitive)
		}
	}
	return b.String()
}
