package text

import (
	"unicode"

	"github.com/suoxie/suoxie/corpus"
	"github.com/suoxie/suoxie/internal/han"
	"github.com/suoxie/suoxie/segment/script"
)

// Fingerprint identifies an article by its title and text, whatever their script and spacing.
func Fingerprint(d corpus.Document) uint64 {
	var fingerprint uint64
	for _, text := range []string{d.Title, d.Text} {
		for s := range sentences(text) {
			fingerprint = s.addTo(fingerprint)
		}
	}
	return fingerprint
}

// A sentence is a stretch of text with the hash of its folded characters, spaces left out.
type sentence struct {
	start, end int
	length     int
	hash       uint64
}

func (s sentence) addTo(fingerprint uint64) uint64 {
	if s.length == 0 {
		return fingerprint
	}
	return Mix(fingerprint + s.hash)
}

// sentences yields the sentences that tile text.
func sentences(text string) func(yield func(sentence) bool) {
	return func(yield func(sentence) bool) {
		var s sentence
		ended := false
		for i, r := range text {
			if ended {
				if s.end = i; !yield(s) {
					return
				}
				s, ended = sentence{start: i}, false
			}
			if !han.Is(r) {
				if ended = han.EndsSentence(r); unicode.IsSpace(r) {
					continue
				}
			}
			if r = script.FoldRune(r); r == '著' {
				r = '着' // Taiwan writes both as 著
			}
			s.hash = HashRune(s.hash, r)
			s.length++
		}
		if s.end = len(text); s.end > s.start {
			yield(s)
		}
	}
}
