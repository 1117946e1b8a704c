package export

import (
	"strings"

	"github.com/suoxie/suoxie/internal/han"
	"github.com/suoxie/suoxie/store"
)

// The least share of the articles holding an abbreviation's characters that must use it as
// a word. A rule that it fires adds only articles with the full form, so little is asked;
// a rule that searches for it adds every one of them.
const (
	queryShare  = 0.2
	wordShare   = 0.5
	targetShare = 0.8
)

// What it takes to trust that the articles with an abbreviation mean its full form by it.
const (
	// mostPerFull is how many articles may use the abbreviation for each that uses a full form.
	mostPerFull = 10
	// An acronym, once lower-cased, is often an English word or someone else's acronym.
	// So many articles, and such a share of its own, must use it together with a full form.
	acronymBothDocs  = 3
	acronymBothShare = 0.2
)

// What it takes for a rule to hold for what its terms usually mean.
const (
	// leastSenseShare is the part of an abbreviation's use that a sense must explain.
	leastSenseShare = 0.2
	// mostTailShare is the part of a full form's articles in which it may only end other names.
	mostTailShare = 0.4
)

// minorSense stops CBA => 澳洲联邦银行 where CBA is nearly always basketball.
func minorSense(r store.Row, opts Options) Reason {
	if !opts.KeepFloods && !isVouched(r) && r.Share > 0 && r.Share < leastSenseShare {
		return MinorSense
	}
	return ""
}

// nameTail stops 科大 => 科技大学, which would find every university so named. A longer
// full form of the same abbreviation, as 美国中央情报局 beside 中央情报局, is no other name.
func nameTail(r store.Row, fulls []store.Form, opts Options) Reason {
	others := r.Full.TailDocs
	for _, f := range fulls {
		if f.Key != r.Full.Key && strings.HasSuffix(f.Key, r.Full.Key) {
			others -= f.TextDocs
		}
	}
	if !opts.KeepFloods && !isVouched(r) && float64(others) > mostTailShare*float64(r.Full.TextDocs) {
		return NameTail
	}
	return ""
}

// A flood says why an abbreviation may not fire a rule, be in a word list, or be searched for by a rule.
type flood struct{ asQuery, asWord, asTarget Reason }

// usage sums up the listed pairs of one abbreviation.
type usage struct {
	short              store.Form
	fullDocs, bothDocs int
	accepted           bool
}

// measureFloods returns the floods by abbreviation key.
func measureFloods(rows []store.Row, opts Options) map[string]flood {
	if opts.KeepFloods {
		return nil
	}
	usages := map[string]usage{}
	for _, r := range rows {
		if u := usages[r.Short.Key]; r.Listed {
			usages[r.Short.Key] = usage{r.Short, u.fullDocs + r.Full.Docs, u.bothDocs + r.BothDocs, u.accepted || isVouched(r)}
		}
	}
	floods := make(map[string]flood, len(usages))
	for key, u := range usages {
		floods[key] = u.flood()
	}
	return floods
}

func (u usage) flood() (f flood) {
	docs := float64(u.short.Docs)
	under := func(share float64) bool { return docs < share*float64(u.short.TextDocs) }
	if u.fullDocs > 0 && u.short.Docs > mostPerFull*u.fullDocs {
		f.asTarget = OrdinaryWord
	}
	if !han.In(u.short.Key) {
		if !u.accepted && (u.bothDocs < acronymBothDocs || float64(u.bothDocs) < acronymBothShare*docs) {
			f.asTarget = OrdinaryWord
		}
		if under(targetShare) {
			f.asTarget = OrdinaryWord // "who" beside WHO
		}
		return f // no analyzer finds Latin letters inside a longer word
	}
	if under(targetShare) {
		f.asTarget = InsideWords
	}
	if under(wordShare) {
		f.asWord = InsideWords
	}
	if under(queryShare) && !u.accepted {
		f.asQuery = InsideWords
	}
	return f
}
