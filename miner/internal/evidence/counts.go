package evidence

import (
	"math"
	"slices"

	"github.com/suoxie/suoxie/miner/internal/measure"
	"github.com/suoxie/suoxie/miner/internal/text"
)

func (e *Evidence) shortRate() float64 { return measure.Ratio(e.ShortForm.Count, e.vocabulary.Tokens) }

// NamesAPlace reports whether the corpus often has the short form as a city, a county or a province.
func (e *Evidence) NamesAPlace() bool {
	const often = 0.05
	return slices.ContainsFunc([]string{"市", "县", "省"}, func(division string) bool {
		id := e.vocabulary.ID(e.ShortForm.Text + division)
		return e.vocabulary.Tags[id] == text.TagPlace && rateOf(e.vocabulary, id) > often*e.shortRate()
	})
}

var frequencyGroup = measure.Group[Evidence]{
	Name: "frequency",
	Measures: []pairMeasure{
		measure.Amount("short-articles", func(e *Evidence) float64 { return float64(e.ShortForm.Docs) },
			"articles with the abbreviation", "含简称的文章数", "含簡稱的文章數"),
		measure.Amount("full-articles", func(e *Evidence) float64 { return float64(e.FullForm.Docs) },
			"articles with the full form", "含全称的文章数", "含全稱的文章數"),
		measure.Amount("short-rate", (*Evidence).shortRate,
			"how common the abbreviation is in the corpus", "简称在语料中的频率", "簡稱在語料中的頻率"),
		measure.Amount("full-per-short", func(e *Evidence) float64 { return measure.Ratio(e.FullForm.Count, e.ShortForm.Count) },
			"uses of the full form for each of the abbreviation", "全称与简称的次数之比", "全稱與簡稱的次數之比"),
		measure.Amount("short-repeats", func(e *Evidence) float64 { return measure.Ratio(e.ShortForm.Uses, e.ShortForm.Docs) },
			"uses of the abbreviation in an article that has it", "简称在一篇文章中的平均次数", "簡稱在一篇文章中的平均次數"),
		measure.Amount("full-repeats", func(e *Evidence) float64 { return measure.Ratio(e.FullForm.Uses, e.FullForm.Docs) },
			"uses of the full form in an article that has it", "全称在一篇文章中的平均次数", "全稱在一篇文章中的平均次數"),
		measure.Amount("short-in-titles", func(e *Evidence) float64 { return measure.Ratio(e.ShortForm.Titles, e.ShortForm.Docs+1) },
			"how often the abbreviation is in the title", "简称出现在标题中的比例", "簡稱出現在標題中的比例"),
		measure.Amount("full-in-titles", func(e *Evidence) float64 { return measure.Ratio(e.FullForm.Titles, e.FullForm.Docs+1) },
			"how often the full form is in the title", "全称出现在标题中的比例", "全稱出現在標題中的比例"),
		measure.Amount("short-commonness", func(e *Evidence) float64 {
			if e.ShortForm.TokenCount() > 1 {
				return measure.Absent
			}
			return float64(e.ShortForm.Commonness)
		},
			"how ordinary a word the abbreviation is", "简称作为普通词的常用程度", "簡稱作為普通詞的常用程度"),
		measure.Amount("short-over-dictionary", func(e *Evidence) float64 {
			return math.Log2(e.shortRate()) - float64(e.ShortForm.Commonness)
		},
			"how much commoner the abbreviation is here than in the language at large", "简称在此语料中比一般情况常见多少", "簡稱在此語料中比一般情況常見多少"),
		measure.Amount("full-commonness", func(e *Evidence) float64 { return float64(e.FullForm.Commonness) },
			"how ordinary the full form's rarest word is", "全称中最少见的词的常用程度", "全稱中最少見的詞的常用程度"),
	},
}

var boundaryGroup = measure.Group[Evidence]{
	Name: "boundaries",
	Measures: []pairMeasure{
		measure.Amount("short-open-left", func(e *Evidence) float64 { return measure.Smoothed(e.ShortForm.OpenLeft, e.ShortForm.Uses) },
			"how often a phrase starts with the abbreviation", "简称位于短语开头的比例", "簡稱位於片語開頭的比例"),
		measure.Amount("short-open-right", func(e *Evidence) float64 { return measure.Smoothed(e.ShortForm.OpenRight, e.ShortForm.Uses) },
			"how often a phrase ends with the abbreviation", "简称位于短语结尾的比例", "簡稱位於片語結尾的比例"),
		measure.Amount("full-open-left", func(e *Evidence) float64 { return measure.Smoothed(e.FullForm.OpenLeft, e.FullForm.Uses) },
			"how often a phrase starts with the full form", "全称位于短语开头的比例", "全稱位於片語開頭的比例"),
		measure.Amount("full-open-right", func(e *Evidence) float64 { return measure.Smoothed(e.FullForm.OpenRight, e.FullForm.Uses) },
			"how often a phrase ends with the full form", "全称位于短语结尾的比例", "全稱位於片語結尾的比例"),
		measure.Amount("short-bound-left", func(e *Evidence) float64 { return measure.Ratio(e.ShortForm.MaxLeft, e.ShortForm.Count) },
			"how often the same word precedes the abbreviation", "简称前接同一个词的比例", "簡稱前接同一個詞的比例"),
		measure.Amount("short-bound-right", func(e *Evidence) float64 { return measure.Ratio(e.ShortForm.MaxRight, e.ShortForm.Count) },
			"how often the same word follows the abbreviation", "简称后接同一个词的比例", "簡稱後接同一個詞的比例"),
		measure.Amount("full-bound-left", func(e *Evidence) float64 { return measure.Ratio(e.FullForm.MaxLeft, e.FullForm.Count) },
			"how often the same word precedes the full form", "全称前接同一个词的比例", "全稱前接同一個詞的比例"),
		measure.Amount("full-bound-right", func(e *Evidence) float64 { return measure.Ratio(e.FullForm.MaxRight, e.FullForm.Count) },
			"how often the same word follows the full form", "全称后接同一个词的比例", "全稱後接同一個詞的比例"),
		measure.Amount("full-share-of-short", func(e *Evidence) float64 {
			if !e.Consecutive() {
				return measure.Absent
			}
			return measure.Ratio(e.FullForm.Count, float64(e.FullForm.Count)+e.UsesAlone())
		},
			"share of the short form's uses that are inside the full form", "短词出现在全称之中的比例", "短詞出現在全稱之中的比例"),
		measure.Amount("full-is-usual-extension", func(e *Evidence) float64 {
			if !e.Consecutive() {
				return measure.Absent
			}
			return measure.Ratio(e.FullForm.Count, max(e.ShortForm.MaxLeft, e.ShortForm.MaxRight, e.FullForm.Count))
		},
			"uses of the full form beside the short form's commonest extension", "全称与短词最常见扩展的次数之比", "全稱與短詞最常見擴展的次數之比"),
		measure.Amount("short-cohesion", func(e *Evidence) float64 {
			return measure.Ratio(e.ShortForm.Count, min(e.ShortForm.Head, e.ShortForm.Tail))
		},
			"how firmly the abbreviation's parts stick together", "简称各部分的结合紧密度", "簡稱各部分的結合緊密度"),
		measure.Amount("full-share-of-head", func(e *Evidence) float64 { return measure.Ratio(e.FullForm.Count, e.FullForm.Head) },
			"how often the full form's start goes on to its last word", "全称前部后接末词的比例", "全稱前部後接末詞的比例"),
		measure.Amount("full-share-of-tail", func(e *Evidence) float64 { return measure.Ratio(e.FullForm.Count, e.FullForm.Tail) },
			"how often the full form's end follows its first word", "全称后部前接首词的比例", "全稱後部前接首詞的比例"),
	},
}

var tagGroup = measure.Group[Evidence]{
	Name: "tags",
	Measures: []pairMeasure{
		measure.Code("short-first-tag", func(e *Evidence) float64 { return float64(e.ShortForm.FirstTag) },
			"part of speech of the abbreviation's first word", "简称首词的词性", "簡稱首詞的詞性"),
		measure.Code("short-last-tag", func(e *Evidence) float64 { return float64(e.ShortForm.LastTag) },
			"part of speech of the abbreviation's last word", "简称末词的词性", "簡稱末詞的詞性"),
		measure.Code("full-first-tag", func(e *Evidence) float64 { return float64(e.FullForm.FirstTag) },
			"part of speech of the full form's first word", "全称首词的词性", "全稱首詞的詞性"),
		measure.Code("full-last-tag", func(e *Evidence) float64 { return float64(e.FullForm.LastTag) },
			"part of speech of the full form's last word", "全称末词的词性", "全稱末詞的詞性"),
	},
}
