package polish

import (
	"slices"
	"strconv"
	"strings"

	"github.com/suoxie/suoxie/polish/internal/numeral"
	"github.com/suoxie/suoxie/polish/nkjp"
	"github.com/suoxie/suoxie/polish/polimorf"
)

// A numberCase is a number that a corpus spells out, and what became of its digits.
type numberCase struct {
	pos           string // "num", or "adj" for jeden and the ordinals
	ordinal       bool
	written, read string
	text          string // the sentence, with digits
	at            int    // the number's token in it
}

func (c numberCase) isRight() bool { return strings.EqualFold(c.read, c.written) }

// numberCases puts digits in place of all the numbers of each sentence, and reads them back.
func (e *Expander) numberCases(corpus []nkjp.Sentence) (all []numberCase) {
	reader := *e
	reader.opts.Numbers = true
	for _, s := range corpus {
		digits, cases := inDigits(s)
		if cases == nil {
			continue
		}
		text, starts := digits.Text()
		found := reader.Find(text)
		for _, c := range cases {
			if k := slices.IndexFunc(found, func(x Expansion) bool { return x.Start <= starts[c.at] && starts[c.at] < x.End }); k >= 0 {
				ends, _ := cutRange(found[k].Text) // "2-3" is two cases
				if c.read = ends[0]; found[k].Start < starts[c.at] {
					c.read = ends[len(ends)-1]
				}
			}
			c.text = text
			all = append(all, c)
		}
	}
	return all
}

// inDigits rewrites a sentence's numbers below 1000. An ordinal gets a full
// stop, and thousands and millions stay words, as in "5 tysięcy".
func inDigits(s nkjp.Sentence) (digits nkjp.Sentence, cases []numberCase) {
	for i := 0; i < len(s); i++ {
		total, ordinal := numberWord(s[i])
		if total == 0 {
			digits = append(digits, s[i])
			continue
		}
		written := s[i].Form
		for ; i+1 < len(s); i++ {
			next, nextOrdinal := numberWord(s[i+1])
			if next == 0 || ordinal && !nextOrdinal || total%100 != 0 && (total%10 != 0 || total%100 < 20 || next >= 10) || next >= 100 {
				break
			}
			total, ordinal, written = total+next, nextOrdinal, written+" "+s[i+1].Form
		}
		t := nkjp.Token{Form: strconv.Itoa(total), Glued: s[i].Glued}
		if ordinal && (i+1 == len(s) || s[i+1].Form != ".") {
			t.Form += "."
		}
		cases, digits = append(cases, numberCase{pos: s[i].Tag.POS(), ordinal: ordinal, written: written, at: len(digits)}), append(digits, t)
	}
	return digits, cases
}

// numberWord returns the value of a numeral or an ordinal adjective, or 0.
func numberWord(t nkjp.Token) (n int, ordinal bool) {
	switch t.Tag.POS() {
	case "adj":
		return numeral.Value(t.Lemma)
	case "num", "numcol":
		for _, r := range polimorf.Analyze(strings.ToLower(t.Form)) {
			if n, _ := numeral.Value(r.Lemma); n > 0 {
				return n, false
			}
		}
	}
	return 0, false
}
