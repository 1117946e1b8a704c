package expand

import (
	"slices"
	"sync"

	"github.com/suoxie/suoxie/segment"
	"github.com/suoxie/suoxie/segment/script"
)

// A passage is one text, segmented, with the listed forms found in it.
type passage struct {
	text, folded string
	tokens       []segment.Token
	// offsets[i] is where tokens[i] starts in folded. One more gives the end.
	offsets    []int
	fullForms  []fullForm     // in order, and the longest first at each place
	written    map[*pair]bool // the pairs of fullForms
	inFullForm map[int]bool   // the tokens of those fullForms that have several
	script     func() script.Script
	// addresses and titles are in order, with offsets in folded.
	addresses, titles func() []stretch
}

// A fullForm is a listed full form at tokens[from:to].
type fullForm struct {
	from, to int
	pairs    []*pair
}

func (e *Expander) read(text string) *passage {
	p := &passage{text: text, folded: script.Fold(text), tokens: e.segmenter.Tokens(text)}
	p.script = sync.OnceValue(func() script.Script { return script.Of(text) })
	p.addresses = sync.OnceValue(func() []stretch { return findAddresses(p.folded) })
	p.titles = sync.OnceValue(func() []stretch { return findTitles(p.folded) })
	if e.opts.Mode != Shorten {
		p.tokens = e.recut(text, e.openCompounds(text, p.tokens))
	}
	p.offsets = make([]int, len(p.tokens)+1)
	for i, t := range p.tokens {
		p.offsets[i+1] = p.offsets[i] + len(t.Text)
	}
	p.findFullForms(e.lexicon)
	return p
}

// findFullForms notes each full form, except one inside a longer full form of the same abbreviation.
func (p *passage) findFullForms(l *lexicon) {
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
	p.written, p.inFullForm = map[*pair]bool{}, map[int]bool{}
	reach := map[string]int{} // by abbreviation, where its last full form ends
	for _, f := range p.fullForms {
		for i := f.from; i < f.to && f.to-f.from > 1; i++ {
			p.inFullForm[i] = true
		}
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
