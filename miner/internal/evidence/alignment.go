package evidence

import (
	"math/bits"
	"strings"

	"github.com/suoxie/suoxie/internal/han"
	"github.com/suoxie/suoxie/miner/internal/align"
	"github.com/suoxie/suoxie/miner/internal/measure"
)

var alignmentGroup = measure.Group[Evidence]{
	Name: "alignment",
	Measures: []pairMeasure{
		measure.Amount("short-length", func(e *Evidence) float64 { return float64(e.ShortForm.Length) },
			"characters in the abbreviation", "简称的字数", "簡稱的字數"),
		measure.Amount("full-length", func(e *Evidence) float64 { return float64(e.Length) },
			"characters in the full form", "全称的字数", "全稱的字數"),
		measure.Amount("characters-dropped", func(e *Evidence) float64 { return float64(e.Length - int(e.ShortForm.Length)) },
			"characters dropped", "略去的字数", "略去的字數"),
		measure.Amount("short-tokens", func(e *Evidence) float64 { return float64(e.ShortForm.TokenCount()) },
			"words that the abbreviation is cut into", "简称被切成的词数", "簡稱被切成的詞數"),
		measure.Amount("full-tokens", func(e *Evidence) float64 { return float64(e.FullForm.TokenCount()) },
			"words in the full form", "全称的词数", "全稱的詞數"),
		measure.Amount("skipped-front", func(e *Evidence) float64 { return float64(e.SkippedFront) },
			"words skipped at the front", "开头略去的词数", "開頭略去的詞數"),
		measure.Amount("skipped-inside", func(e *Evidence) float64 { return float64(e.SkippedInside) },
			"words skipped in the middle", "中间略去的词数", "中間略去的詞數"),
		measure.Amount("skipped-end", func(e *Evidence) float64 { return float64(e.SkippedEnd) },
			"words skipped at the end", "末尾略去的词数", "末尾略去的詞數"),
		measure.Amount("words-whole", func(e *Evidence) float64 { return float64(e.Cuts[align.KeptWhole]) },
			"words kept whole", "整词保留的词数", "整詞保留的詞數"),
		measure.Amount("words-cut", func(e *Evidence) float64 { return float64(e.Words - e.Cuts[align.KeptWhole] - e.Cuts[align.KeptNone]) },
			"words cut short", "被缩短的词数", "被縮短的詞數"),
		measure.Amount("initials", func(e *Evidence) float64 {
			return measure.Ratio(bits.OnesCount32(e.Kept&e.Parts), e.ShortForm.Length)
		},
			"share of kept characters that start a word", "保留字中词首字的比例", "保留字中詞首字的比例"),
		measure.Amount("consecutive", func(e *Evidence) float64 { return measure.Is(e.Consecutive()) },
			"the kept characters stand in a row", "保留的字彼此相连", "保留的字彼此相連"),
		measure.Amount("shared-start", func(e *Evidence) float64 { return float64(bits.TrailingZeros32(^e.Kept)) },
			"characters that both forms start with", "两者相同的开头字数", "兩者相同的開頭字數"),
		measure.Amount("shared-end", func(e *Evidence) float64 { return float64(bits.LeadingZeros32(^(e.Kept << (32 - e.Length)))) },
			"characters that both forms end with", "两者相同的结尾字数", "兩者相同的結尾字數"),
		measure.Amount("numerals-dropped", (*Evidence).numeralsDropped,
			"numerals and letters dropped", "略去的数字和字母", "略去的數字和字母"),
		measure.Amount("full-links", func(e *Evidence) float64 { return float64(e.FullForm.Links) },
			"function words in the full form", "全称中的虚词数", "全稱中的虛詞數"),
		measure.Amount("stand-ins", func(e *Evidence) float64 { return float64(int(e.ShortForm.Length) - bits.OnesCount32(e.Kept)) },
			"characters that the full form lacks", "全称中没有的字", "全稱中沒有的字"),
		measure.Amount("list", func(e *Evidence) float64 {
			return measure.Is(e.isList()) + measure.Is(strings.Contains(e.FullForm.Text, "、"))
		},
			"the full form is a list", "全称是并列结构", "全稱是並列結構"),
		measure.Code("source", func(e *Evidence) float64 { return float64(e.Origin) },
			"how the pair was proposed", "候选的来源", "候選的來源"),
		measure.Code("bent-rule", func(e *Evidence) float64 { return float64(e.BrokenRule()) },
			"the rule that the pair bends", "这一对放宽了哪条规则", "這一對放寬了哪條規則"),
		measure.Code("end-cuts", func(e *Evidence) float64 { return float64(e.First*align.WordCuts + e.Last) },
			"how the first and last words are cut", "首词和末词的缩略方式", "首詞和末詞的縮略方式"),
		measure.Code("shape", func(e *Evidence) float64 {
			if e.Length > 8 {
				return measure.Absent
			}
			return float64(e.Length<<16 | int(e.Parts<<8|e.Kept))
		},
			"the pattern of kept characters", "取字的模式", "取字的模式"),
	},
}

// numeralsDropped counts the lost characters that tell one of a series from another.
func (e *Evidence) numeralsDropped() (dropped float64) {
	kept := e.Kept
	for _, r := range e.FullForm.Text {
		dropped += measure.Is(kept&1 == 0 && (han.IsAlphanumeric(r) || strings.ContainsRune("一二三四五六七八九十两", r)))
		kept >>= 1
	}
	return dropped
}

// headWord returns the full form's last word.
func (e *Evidence) headWord() (head string) {
	for _, word := range e.FullForm.Words {
		head = word
	}
	return head
}

// cutWords yields the full form's words of two or more characters from which some are kept.
func (e *Evidence) cutWords(yield func(string) bool) {
	for word, kept := range e.wordsKept {
		if kept != 0 && len(word) > len("一") && !yield(word) {
			return
		}
	}
}

// wordsKept yields each word of the full form, with a bit for each of its kept characters.
func (e *Evidence) wordsKept(yield func(string, uint32) bool) {
	for first, word := range e.FullForm.Words {
		rest := e.FullForm.Parts>>(first+1) | 1<<(e.Length-first-1)
		if !yield(word, e.Kept>>first&((rest&-rest)<<1-1)) {
			return
		}
	}
}
