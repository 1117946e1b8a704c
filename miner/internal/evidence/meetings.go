package evidence

import (
	"github.com/suoxie/suoxie/miner/internal/measure"
)

var meetingGroup = measure.Group[Evidence]{
	Name: "same article",
	Measures: []pairMeasure{
		measure.Amount("both-articles", func(e *Evidence) float64 { return float64(e.Both) },
			"articles with both forms", "两者同现的文章数", "兩者同現的文章數"),
		measure.Amount("both-of-short", func(e *Evidence) float64 { return measure.Ratio(e.Both, e.ShortForm.Docs+1) },
			"share of the abbreviation's articles that have the full form", "含简称的文章中也含全称的比例", "含簡稱的文章中也含全稱的比例"),
		measure.Amount("both-of-full", func(e *Evidence) float64 { return measure.Ratio(e.Both, e.FullForm.Docs+1) },
			"share of the full form's articles that have the abbreviation", "含全称的文章中也含简称的比例", "含全稱的文章中也含簡稱的比例"),
		measure.Amount("both-over-chance", func(e *Evidence) float64 { return (float64(e.Both) + 0.01) / (e.bothByChance() + 0.01) },
			"how much more often than by chance they share an article", "同现次数是偶然同现的多少倍", "同現次數是偶然同現的多少倍"),
		measure.Amount("full-first", func(e *Evidence) float64 { return e.ofMeetings(e.FullFirst) },
			"how often the full form comes first", "全称先出现的比例", "全稱先出現的比例"),
		measure.Amount("headline", func(e *Evidence) float64 { return e.ofMeetings(e.Headline) },
			"how often the title abbreviates what the body spells out", "标题用简称、正文用全称的比例", "標題用簡稱、內文用全稱的比例"),
		measure.Amount("short-follows", func(e *Evidence) float64 { return e.ofMeetings(e.Near) },
			"how often the abbreviation soon follows the full form", "简称紧随全称出现的比例", "簡稱緊隨全稱出現的比例"),
		measure.Amount("same-clause", func(e *Evidence) float64 { return e.ofMeetings(e.Clause) },
			"how often one clause has both", "两者在同一分句中的比例", "兩者在同一分句中的比例"),
		measure.Amount("side-by-side", func(e *Evidence) float64 { return e.ofMeetings(e.Listed) },
			"how often they are listed side by side, as different things", "两者并列出现的比例", "兩者並列出現的比例"),
		measure.Amount("bracketed", func(e *Evidence) float64 { return e.ofMeetings(e.Bracketed) },
			"how often one stands in brackets after the other", "一者括注在另一者之后的比例", "一者括注在另一者之後的比例"),
		measure.Amount("same-word-before", func(e *Evidence) float64 { return e.ofMeetings(e.SameLeft) },
			"how often an article has the same word before both", "同一文章中两者前接同一个词的比例", "同一文章中兩者前接同一個詞的比例"),
		measure.Amount("same-word-after", func(e *Evidence) float64 { return e.ofMeetings(e.SameRight) },
			"how often an article has the same word after both", "同一文章中两者后接同一个词的比例", "同一文章中兩者後接同一個詞的比例"),
		measure.Amount("short-uses-together", func(e *Evidence) float64 { return measure.Ratio(e.ShortUses, e.Both) },
			"uses of the abbreviation in an article with both", "同现文章中简称的平均次数", "同現文章中簡稱的平均次數"),
		measure.Amount("full-uses-together", func(e *Evidence) float64 { return measure.Ratio(e.FullUses, e.Both) },
			"uses of the full form in an article with both", "同现文章中全称的平均次数", "同現文章中全稱的平均次數"),
	},
}

func (e *Evidence) ofMeetings(part uint32) float64 {
	return measure.Ratio(part, float64(e.Both)+0.5)
}

func (e *Evidence) bothByChance() float64 {
	return float64(e.ShortForm.Docs) * measure.Ratio(e.FullForm.Docs, e.vocabulary.Articles)
}
