package polish

import (
	"slices"
	"strings"
)

// moveCurrencies puts a currency that is written before its amount after it,
// where it is read: "$5 mln" is "5 mln $". There it takes up no text, but for
// a full stop that it takes over.
func (p passage) moveCurrencies(text string) {
	for i := 0; i+1 < len(p); i++ {
		if !p.isCandidate(i) || !isDigit(rune(p[i+1].text[0])) || p[i].dotted || !p[i].senses[0].isCurrency() ||
			p.isNumber(i-1) && (p.glued(i) || !p.glued(i+1)) {
			continue
		}
		currency, last := p[i], i+1
		if p.isMultiplier(last + 1) {
			last++
		}
		if p.glued(last+1) && p.word(last+1).Shape.IsWord() || strings.Contains(text[p[i].start:p[last].end], "\n") { // "$5k"
			continue
		}
		copy(p[i:], p[i+1:last+1])
		amount := &p[last-1]
		currency.moved, currency.from, currency.end, currency.dotted = last-i, currency.start, amount.end, amount.dotted
		if amount.dotted {
			amount.end, amount.dotted = amount.end-1, false
		}
		currency.start = amount.end
		p[last], i = currency, last
	}
}

var currencies = []string{"złoty", "grosz", "dolar", "euro", "funt", "jen", "frank", "korona", "forint", "rubel", "hrywna", "juan"}

// isCurrency reports whether the sense is a currency's sign or code.
func (s *sense) isCurrency() bool {
	return slices.Contains(currencies, s.words[0].text) && s.written == strings.ToUpper(s.written)
}

// joinCurrencies makes one expansion of each moved currency and its amount.
func (p passage) joinCurrencies(text string, found []Expansion) []Expansion {
	joined := found[:0]
	for _, x := range found {
		if i := p.tokenAt(x.Start); i >= 0 && p[i].moved > 0 {
			start, first := p[i-p[i].moved].start, len(joined)
			for first > 0 && joined[first-1].Start >= start {
				first--
				joined[first].Start, joined[first].End = joined[first].Start-start, joined[first].End-start
			}
			x.Start, x.Text = p[i].from, Apply(text[start:x.Start], joined[first:])+" "+x.Text
			joined = joined[:first]
		}
		joined = append(joined, x)
	}
	return joined
}
