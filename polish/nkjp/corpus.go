package nkjp

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"unique"
)

// A Token is a word or punctuation mark of a tagged sentence.
type Token struct {
	Form, Lemma string
	Tag         Tag
	Glued       bool // no space follows
}

// A Sentence is a run of tagged tokens.
type Sentence []Token

// Read parses a corpus with a token a line (form, lemma, tag and spacing,
// separated by tabs) and a blank line between sentences. A line without a tab
// is a comment.
func Read(r io.Reader) ([]Sentence, error) {
	var (
		corpus   []Sentence
		sentence Sentence
	)
	end := func() {
		if len(sentence) > 0 {
			corpus, sentence = append(corpus, sentence), nil
		}
	}
	lines := bufio.NewScanner(r)
	for n := 1; lines.Scan(); n++ {
		switch fields := strings.Split(lines.Text(), "\t"); {
		case strings.TrimSpace(lines.Text()) == "":
			end()
		case len(fields) == 4:
			sentence = append(sentence, Token{
				Form:  fields[0],
				Lemma: fields[1],
				Tag:   unique.Make(Normalize(fields[2])).Value(),
				Glued: fields[3] == "SpaceAfter=No",
			})
		case len(fields) > 1:
			return nil, fmt.Errorf("line %d: %d fields, want form, lemma, tag and spacing", n, len(fields))
		}
	}
	end()
	return corpus, lines.Err()
}

// Text returns the sentence as it was written, and where each token starts.
func (s Sentence) Text() (text string, starts []int) {
	var b strings.Builder
	for i, t := range s {
		if i > 0 && !s[i-1].Glued {
			b.WriteByte(' ')
		}
		starts = append(starts, b.Len())
		b.WriteString(t.Form)
	}
	return b.String(), starts
}

// A Gap is a sentence with one word whose tag is to be predicted.
type Gap struct {
	Sentence Sentence
	At       int
}

// Word returns the hidden word.
func (g Gap) Word() Token { return g.Sentence[g.At] }
