package evidence

import (
	"github.com/suoxie/suoxie/internal/han"
	"github.com/suoxie/suoxie/miner/internal/define"
	"github.com/suoxie/suoxie/miner/internal/measure"
)

// overview sees a candidate as one of its short form's: whether that word is an abbreviation
// at all, whether this is a sense that the corpus supports, and whether this is its best wording.
type overview struct {
	// bestOfShort is the best first score among all the short form's candidates, and bestFormation that of formation.
	bestOfShort, bestFormation float64
	// senseSupport and otherSupport add up the first scores of the other wordings of this sense, and of all other senses.
	senseSupport, otherSupport float64
	// senseMeetings is the share of the short form's articles that have some wording of this sense.
	senseMeetings float64
	// rank counts the short form's better candidates, and wordingRank those of this sense.
	rank, wordingRank int
	// definedAs is the best score of a definition that gives this sense, and definedOtherwise of one that gives another.
	definedAs, definedOtherwise float64
}

// overseer returns the function that sets a finalist's overview.
func overseer(finalists []Evidence, definitions []define.Definition) func(*Evidence) {
	shorts := rivalry(finalists, byShort, func(e *Evidence) float64 { return e.first })
	defined := map[string][]*define.Definition{}
	for i := range definitions {
		if d := &definitions[i]; len(defined[d.Short]) < maxRivals {
			defined[d.Short] = append(defined[d.Short], d)
		}
	}
	return func(e *Evidence) {
		o := overview{definedAs: measure.Absent, definedOtherwise: measure.Absent, senseMeetings: float64(e.Both)}
		for _, other := range shorts[e.Short] {
			o.bestOfShort, o.bestFormation = max(o.bestOfShort, other.first), max(o.bestFormation, other.wording)
			better := int(measure.Count(other.first > e.first))
			switch o.rank += better; {
			case other == e:
			case e.isVariant(other):
				o.senseSupport, o.wordingRank = o.senseSupport+other.first, o.wordingRank+better
				o.senseMeetings = max(o.senseMeetings, float64(other.Both))
			default:
				o.otherSupport += other.first
			}
		}
		o.senseMeetings /= float64(e.ShortForm.Docs + 1)
		for _, d := range defined[e.ShortForm.Text] {
			if han.IsSubsequence(d.Full, e.FullForm.Text) || han.IsSubsequence(e.FullForm.Text, d.Full) {
				o.definedAs = max(o.definedAs, d.Score)
			} else {
				o.definedOtherwise = max(o.definedOtherwise, d.Score)
			}
		}
		e.overview = o
	}
}

var abbreviationGroup = measure.Group[Evidence]{
	Name: "abbreviation",
	Measures: []pairMeasure{
		measure.Amount("first-if-likely", func(e *Evidence) float64 { return max(e.first, 0.5) },
			"its score before it is compared with other pairs", "与其他词对比较之前的得分", "與其他詞對比較之前的得分"),
		measure.Amount("best-of-short", func(e *Evidence) float64 { return e.bestOfShort },
			"how likely the short form is an abbreviation at all", "短词是简称的可能性", "短詞是簡稱的可能性"),
		measure.Amount("best-formation", func(e *Evidence) float64 { return e.bestFormation },
			"how well the short form fits its best full form by its characters", "短词与最合适的全称在字面上的契合度", "短詞與最合適的全稱在字面上的契合度"),
		measure.Amount("first-lead", func(e *Evidence) float64 { return measure.Logit(e.first) - measure.Logit(e.bestOfShort) },
			"how near it comes to the short form's best candidate", "与该短词最佳候选的差距", "與該短詞最佳候選的差距"),
		measure.Amount("sense-support", func(e *Evidence) float64 { return e.senseSupport },
			"the support of other wordings of this sense", "同一义项其他写法的支持", "同一義項其他寫法的支持"),
		measure.Amount("other-support", func(e *Evidence) float64 { return e.otherSupport },
			"the support of other senses", "其他义项得到的支持", "其他義項得到的支持"),
		measure.Amount("sense-meetings", func(e *Evidence) float64 { return e.senseMeetings },
			"the share of the short form's articles that spell this sense out", "短词的文章中写出此义项的比例", "短詞的文章中寫出此義項的比例"),
		measure.Amount("rank", func(e *Evidence) float64 { return float64(e.rank) },
			"better candidates of the short form", "该短词更好的候选数", "該短詞更好的候選數"),
		measure.Amount("wording-rank", func(e *Evidence) float64 { return float64(e.wordingRank) },
			"better wordings of this sense", "同一义项更好的写法数", "同一義項更好的寫法數"),
		measure.Amount("defined-as", func(e *Evidence) float64 { return e.definedAs },
			"a text defines the short form in this sense", "有文章按此义项定义短词", "有文章按此義項定義短詞"),
		measure.Amount("defined-otherwise", func(e *Evidence) float64 { return e.definedOtherwise },
			"a text defines the short form in another sense", "有文章按其他义项定义短词", "有文章按其他義項定義短詞"),
	},
}
