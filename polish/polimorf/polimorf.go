package polimorf

import (
	"bytes"
	"slices"
	"strings"
	"sync"

	"github.com/suoxie/suoxie/polish/nkjp"
)

// A Reading is one way to understand a written word.
type Reading struct {
	Form, Lemma string
	Tag         nkjp.Tag
}

// Analyze returns the readings of a word, whose letter case matters.
func Analyze(form string) []Reading {
	if strings.Contains(form, ";") {
		return nil
	}
	var readings []Reading
	prefix := form + ";"
	walk(follow(prefix), append(make([]byte, 0, 256), prefix...), func(entry []byte) {
		_, lemma, tags := split(entry, nil)
		readings = appendReadings(readings, form, string(lemma), tags)
	})
	return readings
}

// Paradigms returns every form of the given lemmas. It reads the whole
// dictionary, which takes seconds, so ask for all lemmas at once.
func Paradigms(lemmas []string) map[string][]Reading {
	paradigms := make(map[string][]Reading, len(lemmas))
	for _, lemma := range lemmas {
		paradigms[lemma] = nil
	}
	buffer := make([]byte, 0, 256)
	walk(root, make([]byte, 0, 4096), func(entry []byte) {
		form, lemma, tags := split(entry, buffer)
		if known, wanted := paradigms[string(lemma)]; wanted {
			paradigms[string(lemma)] = appendReadings(known, string(form), string(lemma), tags)
		}
	})
	return paradigms
}

// split parses "form;PSending;tags". The lemma, which is built in buffer, is
// the form less P-'A' bytes in front and S-'A' behind, plus the ending.
func split(entry, buffer []byte) (form, lemma, tags []byte) {
	form, rest, _ := bytes.Cut(entry, []byte(";"))
	front, back := int(rest[0]-'A'), int(rest[1]-'A')
	ending, tags, _ := bytes.Cut(rest[2:], []byte(";"))
	if front+back <= len(form) {
		buffer = append(buffer, form[front:len(form)-back]...)
	}
	return form, append(buffer, ending...), tags
}

func appendReadings(readings []Reading, form, lemma string, tags []byte) []Reading {
	for _, tag := range unfold(string(tags)) {
		readings = append(readings, Reading{form, lemma, tag})
	}
	return readings
}

// unfolded caches unfold. The dictionary has only a few thousand tag lists.
var unfolded sync.Map

// unfold spells out a list such as "adj:sg:nom.voc:f:pos+adja".
func unfold(list string) []nkjp.Tag {
	if tags, ok := unfolded.Load(list); ok {
		return tags.([]nkjp.Tag)
	}
	var tags []nkjp.Tag
	for folded := range strings.SplitSeq(list, "+") {
		partial := []string{""}
		for attribute := range strings.SplitSeq(folded, ":") {
			var longer []string
			for value := range strings.SplitSeq(attribute, ".") {
				for _, p := range partial {
					longer = append(longer, p+":"+value)
				}
			}
			partial = longer
		}
		for _, p := range partial {
			tags = append(tags, nkjp.Normalize(p[1:]))
		}
	}
	slices.Sort(tags)
	tags = slices.Compact(tags)
	unfolded.Store(list, tags)
	return tags
}
