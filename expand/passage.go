package expand

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/suoxie/suoxie/segment"
	"github.com/suoxie/suoxie/segment/script"
)

// A passage is one text, segmented, with the listed forms found in it.
type passage struct {
	text, folded string
	tokens       []segment.Token
	// offsets[i] is where tokens[i] starts in folded. One more gives the end.
	offsets   []int
	fullForms []fullForm     // in order, and the longest first at each place
	written   map[*pair]bool // the pairs of fullForms
	script    func() script.Script
}

// A fullForm is a listed full form at tokens[from:to].
type fullForm struct {
	from, to int
	pairs    []*pair
}

func (e *Expander) read(text string) *passage {
	p := &passage{text: text, folded: script.Fold(text), tokens: e.segmenter.Tokens(text)}
	p.script = sync.OnceValue(func() script.Script { return script.Of(text) })
	if e.opts.Mode != Shorten {
		p.tokens = e.openCompounds(text, p.tokens)
	}
	p.offsets = make([]int, len(p.tokens)+1)
	for i, t := range p.tokens {
		p.offsets[i+1] = p.offsets[i] + len(t.Text)
	}
	p.findFullForms(e.lexicon)
	return p
}

// findFullForms notes each full form, except one inside a longer full form of the same abbreviation.
func (p *passage) findFullForms(l lexicon) {
	for from := range p.tokens {
		var here []fullForm // the shortest first
		for to := from + 1; to <= len(p.tokens); to++ {
			pairs, ok := l.fullForms[p.folded[p.offsets[from]:p.offsets[to]]]
			if !ok {
				break
			}
			if pairs != nil {
				here = append(here, fullForm{from, to, pairs})
			}
		}
		slices.Reverse(here)
		p.fullForms = append(p.fullForms, here...)
	}
	if len(p.fullForms) == 0 {
		return
	}
	p.written = map[*pair]bool{}
	reach := map[string]int{} // by abbreviation, where its last full form ends
	for _, f := range p.fullForms {
		for _, found := range f.pairs {
			if f.to > reach[found.Short.Key] {
				p.written[found], reach[found.Short.Key] = true, f.to
			}
		}
	}
}

// before and after return the folded text on either side of the place where token i starts.
func (p *passage) before(i int) string { return p.folded[:p.offsets[i]] }
func (p *passage) after(i int) string  { return p.folded[p.offsets[i]:] }

// openCompounds splits the dictionary's compounds that hold an abbreviation as
// a word, such as 全国人大 and 环保部门.
func (e *Expander) openCompounds(text string, tokens []segment.Token) []segment.Token {
	var opened []segment.Token
	copied := 0
	for i, t := range tokens {
		parts := e.partsAround(t.Text)
		if parts == nil {
			continue
		}
		opened = append(opened, tokens[copied:i]...)
		copied = i + 1
		end := t.Start
		for _, part := range parts {
			start := end
			for range part {
				_, size := utf8.DecodeRuneInString(text[end:])
				end += size
			}
			opened = append(opened, segment.Token{Text: part, Tag: e.segmenter.Tag(part), Start: start, End: end})
		}
	}
	if opened == nil {
		return tokens
	}
	return append(opened, tokens[copied:]...)
}

// partsAround returns the parts of word if one is an abbreviation and none is a
// single character, or else nil. So 北大荒 and 北/大西洋 stay whole.
func (e *Expander) partsAround(word string) []string {
	const minBytes, maxBytes = 4 * len("字"), 16 * len("字")
	if len(word) < minBytes || len(word) > maxBytes || e.lexicon.abbreviations[word] != nil {
		return nil
	}
	parts := e.segmenter.Parts(word)
	if slices.ContainsFunc(parts, func(part string) bool { return utf8.RuneCountInString(part) == 1 }) {
		return nil
	}
	var opened []string
	found := false
	for _, part := range parts {
		if inner := e.partsAround(part); inner != nil {
			opened, found = append(opened, inner...), true
		} else {
			opened, found = append(opened, part), found || e.lexicon.abbreviations[part] != nil
		}
	}
	if !found {
		return nil
	}
	return opened
}

// inAddress reports whether tokens[from:to] is Latin text inside a web address,
// a file name or a code such as GDP-2.
func (p *passage) inAddress(from, to int) bool {
	const marks = "./\\_-@=&?#:+%"
	if !isAlphanumeric(p.tokens[from].Text) {
		return false
	}
	before, after := p.before(from), p.after(to)
	left, right := strings.TrimRight(before, marks), strings.TrimLeft(after, marks)
	return left != "" && len(left) < len(before) && isAlphanumeric(left[len(left)-1:]) ||
		right != "" && len(right) < len(after) && isAlphanumeric(right[:1])
}
