package export

import (
	"testing"

	"github.com/suoxie/suoxie/store"
)

func TestRulesThatWouldFloodASearchAreLeftOut(t *testing.T) {
	for _, c := range []struct {
		name, short                string
		docs, textDocs, full, both int
		review                     store.Verdict
		asQuery, asWord, asTarget  Reason
	}{
		{name: "a word of its own", short: "北大", docs: 90, textDocs: 100, full: 50, both: 1},
		{name: "never counted", short: "沪", review: store.Accepted},
		{name: "sometimes inside words", short: "北大", docs: 70, textDocs: 100, full: 50, asTarget: InsideWords},
		{name: "mostly inside words", short: "北大", docs: 30, textDocs: 100, full: 50, asWord: InsideWords, asTarget: InsideWords},
		{name: "nearly always inside words", short: "京大", docs: 3, textDocs: 100, full: 50, asQuery: InsideWords, asWord: InsideWords, asTarget: InsideWords},
		{name: "the same, accepted", short: "京大", docs: 3, textDocs: 100, full: 50, review: store.Accepted, asWord: InsideWords, asTarget: InsideWords},
		{name: "far commoner than its full form", short: "人流", docs: 150, textDocs: 150, full: 12, asTarget: OrdinaryWord},
		{name: "an acronym with its full form", short: "IMF", docs: 20, textDocs: 21, full: 50, both: 10},
		{name: "an acronym that is also an English word", short: "WHO", docs: 16, textDocs: 60, full: 50, both: 10, asTarget: OrdinaryWord},
		{name: "an acronym defined once", short: "FACES", docs: 1, textDocs: 1, full: 1, both: 1, asTarget: OrdinaryWord},
		{name: "an acronym seldom near its full form", short: "PS", docs: 100, textDocs: 100, full: 50, both: 5, asTarget: OrdinaryWord},
	} {
		t.Run(c.name, func(t *testing.T) {
			r := row(c.short, "全称")
			r.Short.Docs, r.Short.TextDocs, r.Full.Docs, r.BothDocs, r.Review = c.docs, c.textDocs, c.full, c.both, c.review
			reason := func(format string, opts Options) Reason {
				if _, report := write(t, format, []store.Row{r}, opts); len(report.LeftOut) > 0 {
					return report.LeftOut[0].Reason
				}
				return ""
			}
			got := flood{reason("solr", Options{}), reason("ik", Options{}), reason("solr", Options{Direction: FullToShort})}
			if want := (flood{c.asQuery, c.asWord, c.asTarget}); got != want {
				t.Errorf("got %q, want %q", got, want)
			}
			if kept := reason("solr", Options{Direction: Both, KeepFloods: true}); kept != "" {
				t.Errorf("left out despite KeepFloods: %s", kept)
			}
		})
	}
}

func TestAnAbbreviationDoesNotFindASiblingThatFloods(t *testing.T) {
	rows := listed(t, "中大 中山大学\n中山大 中山大学")
	for i := range rows {
		if rows[i].Short.Key == "中大" {
			rows[i].Short.TextDocs *= 2
		}
	}
	out, report := write(t, "solr", rows, Options{})
	expect(t, lines(out), "中大 => 中大, 中山大, 中山大学", "中山大 => 中山大, 中山大学")
	expect(t, leftOut(report, InsideWords), "中山大 => 中大")
}

func TestARuleMustHoldForWhatItsTermsUsuallyMean(t *testing.T) {
	const pairs = `
		CBA 澳洲联邦银行 share=0.03 docs=10,5,5
		人大 人民代表大会 share=0.7
		人大 中国人民大学 share=0.3
		科大 科技大学 text=10,34 tail=15
		中情局 中央情报局 text=10,34 tail=15
		中情局 美国中央情报局 text=10,14 sense=中央情报局
		北大 北京大学 text=10,34 tail=1`
	rows := listed(t, pairs)
	out, report := write(t, "solr", rows, Options{})
	expect(t, lines(out), "中情局 => 中情局, 中央情报局, 美国中央情报局", "人大 => 人大, 中国人民大学, 人民代表大会", "北大 => 北大, 北京大学")
	expect(t, leftOut(report, MinorSense), "CBA => 澳洲联邦银行")
	expect(t, leftOut(report, NameTail), "科大 => 科技大学")
	_, report = write(t, "solr", rows, Options{Direction: FullToShort})
	expect(t, leftOut(report, MinorSense), "澳洲联邦银行 => CBA")

	_, kept := write(t, "solr", rows, Options{KeepFloods: true})
	for i := range rows {
		rows[i].Review = store.Accepted
	}
	if _, accepted := write(t, "solr", rows, Options{}); len(kept.LeftOut)+len(accepted.LeftOut) > 0 {
		t.Errorf("left out %v despite KeepFloods, and %v though accepted", kept.LeftOut, accepted.LeftOut)
	}
}
