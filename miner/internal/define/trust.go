package define

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/suoxie/suoxie/internal/han"
	"github.com/suoxie/suoxie/miner/internal/align"
	"github.com/suoxie/suoxie/miner/internal/measure"
	"github.com/suoxie/suoxie/miner/internal/text"
)

// TrustStage tells a definition from an aside, and from a label that holds only in its article.
var TrustStage = measure.NewStage("definition", (*Definition).pair, measure.Group[Definition]{
	Name: "definitions",
	Measures: []measure.Measure[Definition]{
		measure.Amount("edge-score", func(d *Definition) float64 { return d.edge },
			"how sure the start of the defined full form is", "所定义全称的起点的把握", "所定義全稱的起點的把握"),
		measure.Amount("defining-articles", func(d *Definition) float64 { return float64(d.Docs) },
			"articles that define the pair", "给出该定义的文章数", "給出該定義的文章數"),
		measure.Amount("definition-share", func(d *Definition) float64 { return measure.Ratio(d.read, max(d.read, d.sites[d.Short])) },
			"share of the abbreviation's definitions that give this full form", "该简称的定义中给出此全称的比例", "該簡稱的定義中給出此全稱的比例"),
		measure.Amount("meanings", func(d *Definition) float64 { return float64(d.meanings) },
			"different full forms that the abbreviation is defined as", "该简称被定义成的不同全称数", "該簡稱被定義成的不同全稱數"),
		measure.Amount("label-share", func(d *Definition) float64 { return d.labels },
			"share of the full form's definitions that give it this abbreviation", "该全称的定义中给出此简称的比例", "該全稱的定義中給出此簡稱的比例"),
		measure.Amount("defined-shorter", func(d *Definition) float64 { return measure.Ratio(d.inner, d.read) },
			"definitions that give only the end of this full form", "只给出此全称后半部分的定义", "只給出此全稱後半部分的定義"),
		measure.Amount("defined-longer", func(d *Definition) float64 { return measure.Ratio(d.outer, d.read) },
			"definitions that give a longer full form", "给出更长全称的定义", "給出更長全稱的定義"),
		measure.Amount("longer-share", func(d *Definition) float64 { return d.share(d.longer, d.Full) },
			"how often the word before the defined full form precedes it elsewhere", "全称前一个词在别处也紧接其前的比例", "全稱前一個詞在別處也緊接其前的比例"),
		measure.Amount("defined-open-left", func(d *Definition) float64 { return d.openLeft(d.Full) },
			"how often a phrase starts with the defined full form", "所定义全称位于短语开头的比例", "所定義全稱位於片語開頭的比例"),
		measure.Amount("label-length", func(d *Definition) float64 { return float64(han.Length(d.Short)) },
			"characters in the defined abbreviation", "所定义简称的字数", "所定義簡稱的字數"),
		measure.Amount("defined-length", func(d *Definition) float64 { return float64(han.Length(d.Full)) },
			"characters in the defined full form", "所定义全称的字数", "所定義全稱的字數"),
		measure.Amount("label-in-title-marks", func(d *Definition) float64 { return measure.Is(d.Titled) },
			"the abbreviation stands in book-title marks", "简称带书名号", "簡稱帶書名號"),
		measure.Amount("full-in-quotes", func(d *Definition) float64 { return measure.Is(d.Enclosed) },
			"the full form stands in quotes", "全称带引号或书名号", "全稱帶引號或書名號"),
		measure.Amount("label-characters-found", (*Definition).charactersFound,
			"share of the abbreviation's characters that the full form has", "简称各字见于全称的比例", "簡稱各字見於全稱的比例"),
		measure.Amount("label-commonness", func(d *Definition) float64 { return float64(d.ShortShape.Commonness) },
			"how ordinary the abbreviation's words are", "简称用词的常用程度", "簡稱用詞的常用程度"),
		measure.Amount("short-tokens", func(d *Definition) float64 { return float64(bits.OnesCount32(d.ShortShape.Tokens)) }),
		measure.Amount("characters-dropped", func(d *Definition) float64 {
			return float64(han.Length(d.Full) - han.Length(d.Short))
		}),
		measure.Amount("words-cut", func(d *Definition) float64 {
			return float64(d.cut.Words - d.cut.Cuts[align.KeptWhole] - d.cut.Cuts[align.KeptNone])
		}),
		measure.Amount("words-whole", func(d *Definition) float64 { return float64(d.cut.Cuts[align.KeptWhole]) }),
		measure.Amount("skipped-inside", func(d *Definition) float64 { return float64(d.cut.SkippedInside) }),
		measure.Amount("skipped-end", func(d *Definition) float64 { return float64(d.cut.SkippedEnd) }),
		measure.Amount("label-spread", (*Definition).spread,
			"how late in the full form the abbreviation starts", "简称首字在全称中靠后的程度", "簡稱首字在全稱中靠後的程度"),
		measure.Amount("label-elsewhere", func(d *Definition) float64 {
			return measure.Ratio(max(0, int(d.forms.Find(d.Short).Docs)-d.Docs), d.Docs)
		},
			"articles that use the abbreviation, for each that defines it", "使用简称与定义简称的文章数之比", "使用簡稱與定義簡稱的文章數之比"),
		measure.Amount("label-has-digits", func(d *Definition) float64 { return measure.Is(strings.ContainsFunc(d.Short, han.IsDigit)) },
			"the abbreviation has digits", "简称含数字", "簡稱含數字"),
		measure.Amount("defined-count", func(d *Definition) float64 { return d.forms.Count(d.Full) },
			"uses of the defined full form", "所定义全称的出现次数", "所定義全稱的出現次數"),
		measure.Amount("defined-share", func(d *Definition) float64 { return measure.Ratio(d.Docs, max(1, d.forms.Find(d.Full).Docs)) },
			"share of the full form's articles that define the abbreviation", "含全称的文章中给出定义的比例", "含全稱的文章中給出定義的比例"),
		measure.Amount("words-before-match", func(d *Definition) float64 { return d.wordsBeforeMatch() },
			"words before the first kept character", "第一个保留字之前的词数", "第一個保留字之前的詞數"),
		measure.Amount("words-per-letter", func(d *Definition) float64 { return d.wordsBeyondLetters() },
			"words of the full form beyond the acronym's letters", "全称词数多于缩写字母数的程度", "全稱詞數多於縮寫字母數的程度"),
		measure.Amount("starts-alike", func(d *Definition) float64 { return measure.Is(han.First(d.Short) == han.First(d.Full)) },
			"both forms start with the same character", "两者首字相同", "兩者首字相同"),
		measure.Amount("grammar-inside", func(d *Definition) float64 { return d.inside(func(w SiteWord) bool { return w.Role != text.Content }) },
			"function words inside the defined full form", "所定义全称中的虚词数", "所定義全稱中的虛詞數"),
		measure.Amount("rarest-word", func(d *Definition) float64 {
			return float64(slices.MinFunc(d.FullWords(), func(a, b SiteWord) int { return int(a.Commonness) - int(b.Commonness) }).Commonness)
		},
			"how ordinary the defined full form's rarest word is", "所定义全称中最少见的词的常用程度", "所定義全稱中最少見的詞的常用程度"),
		measure.Amount("formation", func(d *Definition) float64 { return d.formation }),
		measure.Amount("edge-words", func(d *Definition) float64 { return d.edgeWords },
			"how well the words at the full form's left edge suit one", "全称左边界两侧的词是否合适", "全稱左邊界兩側的詞是否合適"),
		measure.Amount("loose-cue", func(d *Definition) float64 { return measure.Is(d.Cue >= cueAlias) },
			"the text explains it in other words than 简称", "文中用“简称”以外的说法解释", "文中用「簡稱」以外的說法解釋"),
		measure.Code("cue", func(d *Definition) float64 { return float64(d.Cue.kind())*2 + measure.Is(han.IsAcronym(d.Short)) },
			"the wording of the definition", "定义的写法", "定義的寫法"),
		measure.Code("short-first-tag", func(d *Definition) float64 { return float64(d.ShortShape.FirstTag) }),
		measure.Code("end-cuts", func(d *Definition) float64 { return float64(d.cut.First*align.WordCuts + d.cut.Last) }),
		measure.Code("label-place", (*Definition).labelPlace,
			"where the abbreviation's characters lie in the full form", "简称各字在全称中的位置", "簡稱各字在全稱中的位置"),
		measure.Code("word-before-tag", func(d *Definition) float64 { return float64(d.before().Tag) },
			"part of speech of the word before the full form", "全称前一个词的词性", "全稱前一個詞的詞性"),
		measure.Code("first-word-tag", func(d *Definition) float64 { return float64(d.FullWords()[0].Tag) },
			"part of speech of the defined full form's first word", "所定义全称首词的词性", "所定義全稱首詞的詞性"),
		measure.Code("full-last-tag", func(d *Definition) float64 { return float64(d.Words[len(d.Words)-1].Tag) }),
	},
})

func (d *Definition) charactersFound() float64 {
	if han.IsAcronym(d.Short) {
		return measure.Absent
	}
	return measure.Ratio(d.characters(d.Full), han.Length(d.Short)+1)
}

// spread says where in the full form the short form's first character lies, from 0 to 1.
// A label made only of a title's last words, such as 若干措施, fits many other titles too.
func (d *Definition) spread() float64 {
	before, _, found := strings.Cut(d.Full, string(han.First(d.Short)))
	if !found {
		return measure.Absent
	}
	return measure.Ratio(len(before), len(d.Full))
}

// labelPlace says where the short form's characters lie in the full form.
func (d *Definition) labelPlace() float64 {
	places := []bool{
		han.IsAcronym(d.Short), strings.HasSuffix(d.Full, d.Short), strings.HasPrefix(d.Full, d.Short),
		strings.Contains(d.Full, d.Short), han.IsSubsequence(d.Short, d.Full), true,
	}
	return float64(slices.Index(places, true))
}
