package miner

import (
	"sync"

	"github.com/suoxie/suoxie/miner/internal/candidate"
	"github.com/suoxie/suoxie/miner/internal/define"
	"github.com/suoxie/suoxie/miner/internal/evidence"
	"github.com/suoxie/suoxie/miner/internal/measure"
)

// Text is one phrase in three languages.
type Text struct{ English, Simplified, Traditional string }

var glosses = sync.OnceValue(func() map[string]measure.Gloss {
	all := map[string]measure.Gloss{
		"low-score":       {"its score is below the threshold", "得分低于阈值", "得分低於門檻"},
		"not-subsequence": {"the full form does not hold the abbreviation's characters in order, and no text defines it", "全称未按顺序包含简称各字，文中也没有定义", "全稱未按順序包含簡稱各字，文中也沒有定義"},
		"length":          {"an abbreviation has 2 to 7 characters, a full form at most 22", "简称须为2至7字，全称至多22字", "簡稱須為2至7字，全稱至多22字"},
		salient:           {"how often readers meet it and take it for an abbreviation", "读者常遇到它且视之为简称的程度", "讀者常遇到它且視之為簡稱的程度"},
		NotMined:          {"the miner did not propose it", "程序没有提出这一对", "程式沒有提出這一對"},
		KnownWrong:        {"the file of known pairs calls it wrong", "已知词对文件把它标为错误", "已知詞對檔案把它標為錯誤"},
		// Of the published method:
		"odd-length":   {"a full form of five, seven or nine characters needs an abbreviation of three or more", "五、七、九字的全称，简称至少要三个字", "五、七、九字的全稱，簡稱至少要三個字"},
		"unknown-word": {"one form is a transliteration or is not in the segmenter's dictionary", "其中一个词是音译词或未登录词", "其中一個詞是音譯詞或未登錄詞"},
		"not-best":     {"another candidate fits the context better", "另一个候选词更符合上下文", "另一個候選詞更符合上下文"},
	}
	for _, r := range candidate.PairRules {
		all[r.Name] = r.Gloss
	}
	for _, r := range listRules {
		all[r.name] = r.gloss
	}
	evidence.FinalStage.AddGlosses(all)
	define.TrustStage.AddGlosses(all)
	return all
})

// Gloss puts an [Evidence.Feature] or a [Pair.StoppedBy] in plain words. An unknown name stands for itself.
func Gloss(featureOrRule string) Text {
	if g, found := glosses()[featureOrRule]; found {
		return Text{g[0], g[1], g[2]}
	}
	return Text{featureOrRule, featureOrRule, featureOrRule}
}

// RuleAgainst returns the name of a rule that two folded forms break whatever the corpus, or "".
func RuleAgainst(short, full string) string { return candidate.RuleAgainst(short, full) }
