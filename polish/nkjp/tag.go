package nkjp

import (
	"slices"
	"strings"
)

// A Tag is a part of speech and its attributes, such as "subst:sg:loc:f".
type Tag string

// The values of the three attributes that inflect a noun or an adjective.
var (
	Numbers = []string{"sg", "pl"}
	Cases   = []string{"nom", "gen", "dat", "acc", "inst", "loc", "voc"}
	Genders = []string{"m1", "m2", "m3", "f", "n"}
)

// Normalize rewrites a tag of PoliMorf or Morfeusz 2, whose tagsets descend
// from NKJP's, as the corpus would write it.
func Normalize(tag string) Tag {
	var parts []string
	for part := range strings.SplitSeq(tag, ":") {
		switch part {
		case "verb", "col", "ncol", "pt", "refl", "nonrefl":
			continue
		case "part":
			part = "qub"
		case "frag":
			part = "burk"
		case "n1", "n2", "p2", "p3":
			part = "n"
		case "p1":
			part = "m1"
		}
		parts = append(parts, part)
	}
	return Tag(strings.Join(parts, ":"))
}

// POS returns the part of speech.
func (t Tag) POS() string {
	pos, _, _ := strings.Cut(string(t), ":")
	return pos
}

// Number returns one of Numbers, or "".
func (t Tag) Number() string { return t.attribute(Numbers) }

// Case returns one of Cases, or "". A preposition has the case it governs.
func (t Tag) Case() string { return t.attribute(Cases) }

// Gender returns one of Genders, or "".
func (t Tag) Gender() string { return t.attribute(Genders) }

func (t Tag) attribute(values []string) string {
	for part := range strings.SplitSeq(string(t), ":") {
		if slices.Contains(values, part) {
			return part
		}
	}
	return ""
}
