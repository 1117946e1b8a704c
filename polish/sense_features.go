package polish

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/suoxie/suoxie/polish/internal/inflect"
)

// How many tokens on each side count as near an abbreviation, and as its passage.
const (
	nearReach    = 10
	passageReach = 40
)

// senseFeatures describes each option of token i. The features that name no
// abbreviation decide for those that training never met. Stored models know
// features by name, so a name keeps its meaning.
func (p passage) senseFeatures(i int, options []option) [][]string {
	context := slices.Concat(p.neighbourFeatures(i), p.numberFeatures(i), p.nameFeatures(i), p.passageFeatures(i))
	slices.Sort(context)
	context = slices.Compact(context)
	firstCued := slices.IndexFunc(options, func(o option) bool { return o.cue != "" })
	all := make([][]string, len(options))
	for k, o := range options {
		id := p.word(i).Text + "=" + o.lemma()
		features := make([]string, 0, len(context)+16)
		var shared string
		switch {
		case o.sense == nil:
			shared = "none"
			features = append(features, "none against "+options[max(0, firstCued)].cue)
			for _, f := range p.listFeatures(i) {
				features = append(features, "none "+f)
			}
		case k == firstCued:
			shared = "first cued"
		case o.cue != "":
			shared = "cued"
		default:
			shared = "uncued " + strconv.FormatBool(firstCued < 0 && k == 0)
		}
		features = append(features, shared, shared+" by "+o.cue, id, id+" by "+o.cue)
		if o.sense != nil {
			for _, f := range p.fitFeatures(i, o.sense) {
				features = append(features, f, id+" "+f)
			}
		}
		for _, f := range context {
			features = append(features, id+" "+f)
		}
		all[k] = features
	}
	return all
}

// key stands for token i in a feature, where all numbers of a shape are one.
func (p passage) key(i int) string {
	if w := p.word(i); !w.Shape.IsNumber() && w.Shape != inflect.Roman {
		return w.Text
	}
	return string(p.word(i).Shape)
}

// outline is coarser than key: only marks keep their text.
func (p passage) outline(i int) string {
	switch w := p.word(i); w.Shape {
	case inflect.Mark:
		return w.Text
	case inflect.One, inflect.Few, inflect.Many:
		return "count"
	default:
		return string(w.Shape)
	}
}

func (p passage) neighbourFeatures(i int) []string {
	shape := func(j int) string {
		if p.word(j).Shape == inflect.Mark {
			return p.key(j)
		}
		return string(p.word(j).Shape)
	}
	features := []string{
		"-1 " + p.key(i-1), "+1 " + p.key(i+1), "-2 " + p.key(i-2), "+2 " + p.key(i+2),
		"-1 class " + p.word(i-1).Class, "+1 class " + p.word(i+1).Class,
		"before " + shape(i-2) + " " + shape(i-1), "after " + shape(i+1) + " " + shape(i+2),
		"around " + shape(i-1) + " " + shape(i+1),
		"ends " + strconv.FormatBool(p.mayEnd(i)) + strconv.FormatBool(p[i].dotted),
		"-1 is " + p.outline(i-1), "+1 is " + p.outline(i+1), "-2 is " + p.outline(i-2), "+2 is " + p.outline(i+2),
		"-3 is " + p.outline(i-3), "+3 is " + p.outline(i+3),
		"frame " + p.outline(i-1) + " " + p.outline(i+1) + " " + p.outline(i+2),
	}
	for _, step := range []int{-1, 1} {
		for j, found := i+step, 0; found < 2 && j != i+step*nearReach; j += step {
			if w := p.word(j); w.Shape.IsWord() && len(w.Text) > 2 {
				features = append(features, "word "+strconv.Itoa(step)+" "+stem(w.Text))
				found++
			}
		}
	}
	return features
}

// stem returns a word's first letters, which most of its forms share.
func stem(word string) string {
	letters := 0
	for at := range word {
		if letters++; letters > 5 {
			return word[:at]
		}
	}
	return word
}

// numberFeatures give the size of the numbers on each side: an hour is no page 300.
func (p passage) numberFeatures(i int) (features []string) {
	size := func(j int) string {
		class, _ := slices.BinarySearch([]int{3, 7, 21, 60, 150, 1000}, p.leadingNumber(j))
		return strconv.Itoa(class)
	}
	if p.word(i + 1).Shape.IsNumber() {
		hour := p.leadingNumber(i + 1)
		features = append(features, "daytime "+strconv.FormatBool(9 <= hour && hour <= 20)+" "+string(p.word(i+1).Shape),
			"+1 size "+size(i+1), "+1 size "+size(i+1)+" after "+p.outline(i-1))
	}
	if p.word(i - 1).Shape.IsNumber() {
		features = append(features, "-1 size "+size(i-1))
	}
	return features
}

// nameAfter returns where the name after token i stands, also in "p. minister Anna Nowak".
func (p passage) nameAfter(i int) int {
	at := p.afterTitles(i)
	if p.word(at).Shape == inflect.Lower && p.word(at).Noun&masculine != 0 && p.isName(at+1) {
		at++
	}
	return at
}

// nameFeatures describe the name that follows, and what shows its bearer's sex.
func (p passage) nameFeatures(i int) []string {
	at := p.nameAfter(i)
	name, next := p.word(at), p.word(at+1)
	sex := func(w *inflect.Word) string {
		return strconv.FormatBool(w.Name&masculine != 0) + strconv.FormatBool(w.Name&feminine != 0)
	}
	features := []string{"name " + sex(name), "ending " + strings.ToValidUTF8(name.Text[max(0, len(name.Text)-2):], "")}
	if name.Shape != inflect.Capital {
		return features
	}
	features = append(features, "woman "+strconv.FormatBool(p.isWoman(i, at-1)), "common "+strconv.FormatBool(name.Common))
	for gender, slots := range map[string]inflect.Slots{"m1": masculine, "f": feminine, "thing": thing, "pl": plural} {
		if name.Name&slots != 0 {
			features = append(features, "name may be "+gender)
		}
	}
	if next.Shape == inflect.Capital {
		features = append(features, "full name "+sex(name)+sex(next))
		at++
	}
	// A woman's surname stays as it is where a man's would inflect: "rząd p. Nowak".
	if before := p.word(i - 1); name.Name&masculine&^nominative == 0 && (before.Preposition != 0 || p.isNoun(i-1)) {
		features = append(features, "uninflected name "+strconv.FormatBool(name.Name == 0))
	}
	for _, verb := range []*inflect.Word{p.word(i - 1), p.word(at + 1)} {
		if verb.Is("praet") {
			features = append(features, "verb "+strconv.FormatBool(verb.Verb&masculine != 0)+strconv.FormatBool(verb.Verb&feminine != 0))
		}
	}
	return features
}

// passageFeatures give the topic, and the other abbreviations that the writer uses.
func (p passage) passageFeatures(i int) (features []string) {
	for j := max(0, i-passageReach); j < min(len(p), i+passageReach+1); j++ {
		if j == i {
			continue
		}
		if max(j-i, i-j) <= nearReach {
			features = append(features, "near "+cmp.Or(strings.ToLower(p.word(j).Lemma), p.key(j)))
		}
		switch w := p.word(j); {
		case p[j].dotted:
			features = append(features, "also "+w.Text+" "+p.outline(j+1))
		case w.Shape.IsWord() && len(w.Text) > 3:
			features = append(features, "topic "+stem(w.Text))
		case w.Shape == inflect.Year || w.Shape == inflect.Clock || w.Shape == inflect.Decimal:
			features = append(features, "topic "+string(w.Shape))
		}
	}
	return features
}

// listFeatures show whether letter i may number an item of a list.
func (p passage) listFeatures(i int) []string {
	features := []string{"after " + p.outline(i-1), "before " + p.outline(i+1)}
	for j := max(0, i-passageReach); j < min(len(p), i+passageReach+1); j++ {
		step := cmp.Compare(j, i)
		if step != 0 && len(p[j].text) == 1 && int(p[j].text[0]) == int(p[i].text[0])+step && (p[j].dotted || p.isDot(j+1)) {
			return append(features, "in a list")
		}
	}
	return features
}

// fitFeatures say how well a sense suits token i, whatever the abbreviation.
func (p passage) fitFeatures(i int, s *sense) (features []string) {
	for j := max(0, i-passageReach); j < min(len(p), i+passageReach+1); j++ {
		if w := p.word(j); !p.isCandidate(j) && (w.Lemma == s.lemma || w.Text == s.lemma) {
			features = append(features, "spelled out")
			break
		}
	}
	if s.head < 0 {
		return features
	}
	head, next := s.words[s.head], p.word(i+1)
	switch {
	case s.kind.isPerson():
		at := p.nameAfter(i)
		slots := head.slots & p.word(at).Name
		if surname := p.word(at + 1); surname.Shape == inflect.Capital && surname.Name&p.word(at).Name != 0 {
			slots &= surname.Name // "Witolda Nowaka" is no woman
		}
		if before := p.word(i - 1).Preposition; before != 0 {
			slots &= before
		}
		features = append(features, "agrees with name "+strconv.FormatBool(slots != 0))
	case head.class == noun && next.Adjective != 0:
		features = append(features, "agrees with adjective "+strconv.FormatBool(head.slots&next.Adjective != 0))
	case head.class == adjective:
		features = append(features, "has a noun "+strconv.FormatBool(next.Noun != 0 || next.Adjective&p.word(i+2).Noun != 0))
	}
	return features
}
