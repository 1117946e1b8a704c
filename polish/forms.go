package polish

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/suoxie/suoxie/polish/internal/inflect"
	"github.com/suoxie/suoxie/polish/internal/numeral"
	"github.com/suoxie/suoxie/polish/nkjp"
	"github.com/suoxie/suoxie/polish/paper"
	"github.com/suoxie/suoxie/polish/polimorf"
)

// forms holds, for each word that the table inflects and each numeral, one
// written form for each tag, sorted by tag.
type forms map[string][]polimorf.Reading

// of returns the forms that a word of an expansion may take.
func (f forms) of(w senseWord, k kind) []polimorf.Reading {
	slots := w.slots
	if k == kindTitle {
		slots |= feminine
	}
	var readings []polimorf.Reading
	for _, r := range f[w.text] {
		if r.Tag.Gender() != "" && (r.Tag.POS() == "subst") == (w.class == noun) && r.Tag.POS() != "num" && inflect.SlotsOf(r.Tag)&slots != 0 {
			readings = append(readings, r)
		}
	}
	return readings
}

func tagsOf(readings []polimorf.Reading) []nkjp.Tag {
	tags := make([]nkjp.Tag, len(readings))
	for i, r := range readings {
		tags[i] = r.Tag
	}
	return tags
}

// collectForms takes the table's words, the paper's and the numerals from PoliMorf. Of two
// variants it keeps the one that the modern corpus uses more, or failing that
// the old one: "lat", not "roków".
func collectForms(modern, old []nkjp.Sentence) forms {
	// A participle or a comparative is filed under another lemma.
	sources, women := map[string][]polimorf.Reading{}, map[string]bool{}
	for lemma := range paper.Abbreviations {
		sources[lemma] = citationReading(lemma) // "złoty" is an adjective too
	}
	for _, s := range theTable().senses {
		for _, w := range s.words {
			if w.class == adjective {
				sources[w.text] = citationReading(w.text)
			} else if _, ok := sources[w.text]; !ok && w.class == noun {
				sources[w.text] = nil
			}
			women[w.text] = women[w.text] || w.class == noun && s.kind == kindTitle
		}
	}
	lemmas := slices.AppendSeq(numeral.Lemmas(), maps.Keys(sources))
	for _, readings := range sources {
		for _, r := range readings {
			lemmas = append(lemmas, r.Lemma)
		}
	}
	paradigms, now, once := polimorf.Paradigms(lemmas), countForms(modern), countForms(old)
	f := forms{}
	for word, source := range sources {
		readings := slices.DeleteFunc(slices.Clone(paradigms[word]), func(r polimorf.Reading) bool {
			return !slices.Contains([]string{"subst", "prep", "qub"}, r.Tag.POS())
		})
		for _, citation := range source {
			for _, r := range paradigms[citation.Lemma] {
				if r.Tag.Gender() != "" && series(r.Tag) == series(citation.Tag) {
					r.Form = strings.TrimSuffix(word, citation.Form) + r.Form
					readings = append(readings, r)
				}
			}
		}
		if women[word] {
			for _, c := range nkjp.Cases {
				readings = append(readings, polimorf.Reading{Form: word, Tag: nkjp.Tag("subst:sg:" + c + ":f")})
			}
		}
		f[word] = readings
	}
	maps.Copy(f, numeral.Select(paradigms))
	maps.Copy(f, usualGenders(now, once))
	maps.Copy(f, usualMen(now, once))
	for word, readings := range f {
		slices.SortFunc(readings, func(a, b polimorf.Reading) int {
			return cmp.Or(cmp.Compare(a.Tag, b.Tag), now[b]-now[a], once[b]-once[a], len(a.Form)-len(b.Form), cmp.Compare(a.Form, b.Form))
		})
		f[word] = slices.CompactFunc(readings, func(a, b polimorf.Reading) bool { return a.Tag == b.Tag })
	}
	return f
}

// modernWeight is how many uses in the old novels count as much as one modern use.
const modernWeight = 20

// usualKey marks the plural nouns among the forms that have two genders.
const usualKey = "usual:"

// usualGenders returns the commonest reading of each plural that may or may
// not be feminine: "dwa szlaki", although "szlaka" is a word too.
func usualGenders(modern, old map[polimorf.Reading]int) forms {
	totals := map[polimorf.Reading]int{}
	for weight, count := range map[int]map[polimorf.Reading]int{modernWeight: modern, 1: old} {
		for r, n := range count {
			if r.Tag.POS() == "subst" && inflect.SlotsOf(r.Tag)&plural&direct&^personal != 0 {
				totals[polimorf.Reading{Form: r.Form, Tag: nkjp.Tag("subst:pl:nom:" + r.Tag.Gender())}] += weight * n
			}
		}
	}
	f := forms{}
	for r, n := range totals {
		if best := f[usualKey+r.Form]; best != nil && cmp.Or(n-totals[best[0]], cmp.Compare(r.Tag, best[0].Tag)) < 0 {
			continue
		}
		slots := inflect.Analyze(r.Form).Noun & plural & nominative
		if women := feminine.Genders(); slots&women != 0 && slots&^women != 0 {
			f[usualKey+r.Form] = []polimorf.Reading{r}
		}
	}
	return f
}

// usualMenKey marks the nouns among the forms that may or may not name men.
const usualMenKey = "men:"

// usualMen returns the commonest gender of each such noun: "pięć psów" and "pięciu pilotów",
// although a "pies" may be a policeman and a "pilot" a remote control.
func usualMen(modern, old map[polimorf.Reading]int) forms {
	lead := map[string]int{} // of men over the rest
	for weight, count := range map[int]map[polimorf.Reading]int{modernWeight: modern, 1: old} {
		for r, n := range count {
			switch gender := r.Tag.Gender(); {
			case r.Tag.POS() != "subst", r.Lemma != strings.ToLower(r.Lemma):
			case gender == "m1":
				lead[r.Lemma] += weight * n
			case gender == "m2" || gender == "m3":
				lead[r.Lemma] -= weight * n
			}
		}
	}
	f := forms{}
	for lemma, n := range lead {
		slots := inflect.Analyze(lemma).Noun & singular & nominative & inflect.SlotsOf("m1.m2.m3")
		if max(n, -n) < modernWeight || slots&personal == 0 || slots&^personal == 0 {
			continue
		}
		tag := nkjp.Tag("subst:sg:nom:m1")
		if n < 0 {
			tag = "subst:sg:nom:m2"
		}
		f[usualMenKey+lemma] = []polimorf.Reading{{Form: lemma, Tag: tag}}
	}
	return f
}

// citationReading returns the reading, if any, under which a word is an
// adjective or a participle as a dictionary would list it. Of a compound
// such as "północno-wschodni" it reads the part that inflects.
func citationReading(word string) []polimorf.Reading {
	word = word[strings.LastIndexByte(word, '-')+1:]
	readings := slices.DeleteFunc(polimorf.Analyze(word), func(r polimorf.Reading) bool {
		return r.Tag.POS() == "subst" || !strings.Contains(string(r.Tag), ":sg:nom:m1")
	})
	slices.SortStableFunc(readings, func(a, b polimorf.Reading) int { return cmp.Compare(a.Tag, b.Tag) })
	return readings[:min(1, len(readings))]
}

// series is an adjective's tag without its number, case and gender.
func series(tag nkjp.Tag) string {
	return strings.Replace(string(tag), tag.Number()+":"+tag.Case()+":"+tag.Gender(), "", 1)
}

func countForms(corpus []nkjp.Sentence) map[polimorf.Reading]int {
	counts := map[polimorf.Reading]int{}
	for _, s := range corpus {
		for _, t := range s {
			counts[polimorf.Reading{Form: strings.ToLower(t.Form), Lemma: t.Lemma, Tag: t.Tag}]++
		}
	}
	return counts
}

// Write stores a line for each word and form, with the form's tags.
func (f forms) Write(w io.Writer) error {
	out := bufio.NewWriter(w)
	for _, word := range slices.Sorted(maps.Keys(f)) {
		tags := map[string][]string{}
		for _, r := range f[word] {
			tags[r.Form] = append(tags[r.Form], string(r.Tag))
		}
		for _, form := range slices.Sorted(maps.Keys(tags)) {
			fmt.Fprintf(out, "%s\t%s\t%s\n", word, form, strings.Join(tags[form], " "))
		}
	}
	return out.Flush()
}

func readForms(r io.Reader) (forms, error) {
	f, lines := forms{}, bufio.NewScanner(r)
	for n := 1; lines.Scan(); n++ {
		fields := strings.Fields(lines.Text())
		if len(fields) < 3 {
			return nil, fmt.Errorf("line %d: want a word, a form and tags", n)
		}
		for _, tag := range fields[2:] {
			f[fields[0]] = append(f[fields[0]], polimorf.Reading{Form: fields[1], Lemma: fields[0], Tag: nkjp.Tag(tag)})
		}
	}
	for _, readings := range f {
		slices.SortFunc(readings, func(a, b polimorf.Reading) int { return cmp.Compare(a.Tag, b.Tag) })
	}
	return f, lines.Err()
}

// fillFrom adds the forms that f lacks. The table grows from release to
// release, and a model's folder holds only the words that it had at the time.
func (f forms) fillFrom(other forms) {
	for word, readings := range other {
		own := f[word]
		for _, r := range readings {
			if !slices.ContainsFunc(own, func(o polimorf.Reading) bool { return o.Tag == r.Tag }) {
				f[word] = append(f[word], r)
			}
		}
		slices.SortFunc(f[word], func(a, b polimorf.Reading) int { return cmp.Compare(a.Tag, b.Tag) })
	}
}

// check reports the words of the table that have no forms.
func (f forms) check() error {
	var errs []error
	for _, s := range theTable().senses {
		for _, w := range s.words {
			if w.class != uninflected && len(f.of(w, "")) == 0 {
				errs = append(errs, fmt.Errorf("no forms of %q, which %q stands for", w.text, s.written))
			}
		}
	}
	return errors.Join(errs...)
}
