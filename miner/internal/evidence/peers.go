package evidence

import (
	"math/bits"
	"strings"

	"github.com/suoxie/suoxie/internal/han"
	"github.com/suoxie/suoxie/miner/internal/align"
	"github.com/suoxie/suoxie/miner/internal/measure"
	"github.com/suoxie/suoxie/miner/internal/text"
)

// peers is what a corpus's other likely pairs say about a candidate.
type peers struct {
	// The best first scores among the short form's other candidates.
	otherSense, variant, inner, outer float64
	// otherShort is the best among the full form's other candidates.
	otherShort float64
	// longerShort is the best among those that hold this short form: 国家发改委 for 发改委.
	longerShort float64
	// skipsDistinctive is the best among those that keep a word which this one skips: 工行 against 中行.
	skipsDistinctive float64
	// innerShare is this full form's share of the uses of itself and its best part.
	innerShare float64
	// outerShare is its share of the uses of itself and its commonest continuation: 西安交通 beside 西安交通大学.
	outerShare float64
	// shortAsFull and fullAsShort are the best first scores of each form in the other role.
	shortAsFull, fullAsShort float64
	// siblings adds up the candidates that differ from this one only in what they skip: 财大 for many a 财经大学.
	siblings float64
	// core is the best first score of the pair without a word that both forms start or end with.
	core float64
	// padded and paddings are the best and the sum of the first scores of the pairs whose core this is.
	padded, paddings float64
	// leastHabit and meanHabit say how often other abbreviations cut the same words the same way,
	// and skipHabit how often they skip the words that this one skips.
	leastHabit, meanHabit, skipHabit float64
	// leastShare is the lowest share, among the likely pairs that keep the same character
	// from any word, of those that take it from this word.
	leastShare, meanShare float64
	// habitRate is the lowest share of likely pairs among all candidates that cut a word this way.
	habitRate, bestHabitRate float64
}

// A habit counts abbreviations by their best score.
type habit struct{ likely, all float64 }

// habits learns from the first scores which characters each word keeps.
type habits struct {
	total map[uint64]habit
	// own holds each short form's part of the total, so that no pair vouches for itself.
	own map[[2]uint64]float64
}

func cutKey(word string, kept uint32) uint64 { return text.Mix(text.Hash(word)) + uint64(kept) }

// keptKey identifies the kept characters, whatever word they come from.
func keptKey(word string, kept uint32) (hash uint64) {
	for _, r := range word {
		if kept&1 != 0 {
			hash = text.HashRune(hash, r)
		}
		kept >>= 1
	}
	return hash
}

func (h *habits) add(e *Evidence, key uint64) {
	own := [2]uint64{key, uint64(e.Short)}
	before, seen := h.own[own]
	total := h.total[key]
	total.likely += max(0, e.first-before)
	total.all += measure.Is(!seen)
	h.own[own], h.total[key] = max(before, e.first), total
}

func (h *habits) ofOthers(e *Evidence, key uint64) habit {
	total := h.total[key]
	return habit{likely: max(0, total.likely-h.own[[2]uint64{key, uint64(e.Short)}]), all: total.all - 1}
}

func (h *habits) apply(e *Evidence) {
	e.leastHabit, e.skipHabit, e.leastShare, e.habitRate, e.bestHabitRate = measure.Absent, measure.Absent, measure.Absent, measure.Absent, measure.Absent
	least := func(into *float64, value float64) {
		if *into == measure.Absent || value < *into {
			*into = value
		}
	}
	cut := 0
	for word, kept := range e.wordsKept {
		others := h.ofOthers(e, cutKey(word, kept))
		switch {
		case kept == 0:
			least(&e.skipHabit, others.likely)
		case bits.OnesCount32(kept)*len("一") < len(word):
			share := (others.likely + 0.02) / (h.ofOthers(e, keptKey(word, kept)).likely + 0.5)
			rate := (others.likely + 0.1) / (others.all + 1)
			least(&e.leastHabit, others.likely)
			least(&e.leastShare, share)
			least(&e.habitRate, rate)
			e.bestHabitRate = max(e.bestHabitRate, rate)
			e.meanHabit, e.meanShare, cut = e.meanHabit+min(others.likely, 3), e.meanShare+share, cut+1
		}
	}
	e.meanHabit, e.meanShare = measure.Ratio(e.meanHabit, cut), measure.Ratio(e.meanShare, cut)
}

// peerConsultant returns the function that sets a finalist's peers.
func peerConsultant(finalists []Evidence) func(*Evidence) {
	first := func(e *Evidence) float64 { return e.first }
	shorts, fulls := rivalry(finalists, byShort, first), rivalry(finalists, byFull, first)
	learned := habits{total: map[uint64]habit{}, own: map[[2]uint64]float64{}}
	scores, paddings := map[[2]string]float64{}, map[[2]string][2]float64{}
	for i := range finalists {
		e := &finalists[i]
		scores[[2]string{e.ShortForm.Text, e.FullForm.Text}] = e.first
		for core := range Cores(e.ShortForm.Text, e.FullForm.Text) {
			paddings[core] = [2]float64{max(paddings[core][0], e.first), paddings[core][1] + e.first}
		}
		for word, kept := range e.wordsKept {
			learned.add(e, cutKey(word, kept))
			learned.add(e, keptKey(word, kept))
		}
	}
	return func(e *Evidence) {
		ofShort := shorts[e.Short]
		e.peers = peers{
			otherSense:  e.best(ofShort, 0, e.isUnrelated, first),
			variant:     e.best(ofShort, 0, e.isVariant, first),
			inner:       e.best(ofShort, 0, e.extends, first),
			outer:       e.best(ofShort, 0, func(other *Evidence) bool { return other.extends(e) }, first),
			otherShort:  e.best(fulls[e.Full], 0, nil, first),
			shortAsFull: e.best(fulls[e.Short], 0, nil, first),
			fullAsShort: e.best(shorts[e.Full], 0, nil, first),
		}
		e.skipsDistinctive, e.innerShare = e.best(fulls[e.Full], 0, e.skipsWordOf, first), measure.Absent
		holds := func(other *Evidence) bool { return strings.Contains(other.ShortForm.Text, e.ShortForm.Text) }
		e.longerShort = e.best(fulls[e.Full], 0, holds, first)
		continues := func(other *Evidence) bool { return strings.HasPrefix(other.FullForm.Text, e.FullForm.Text) }
		e.outerShare = measure.Ratio(e.FullForm.Count, fullUses(e)+e.best(ofShort, 0, continues, fullUses))
		for _, rival := range ofShort {
			if rival != e && e.innerShare == measure.Absent && e.extends(rival) {
				e.innerShare = measure.Ratio(e.FullForm.Count, e.FullForm.Count+rival.FullForm.Count)
			}
			if han.Last(rival.FullForm.Text) == han.Last(e.FullForm.Text) && e.isUnrelated(rival) {
				e.siblings += rival.first
			}
		}
		for core := range Cores(e.ShortForm.Text, e.FullForm.Text) {
			e.core = max(e.core, scores[core])
		}
		padding := paddings[[2]string{e.ShortForm.Text, e.FullForm.Text}]
		e.padded, e.paddings = padding[0], padding[1]
		learned.apply(e)
	}
}

// skipsWordOf reports whether another abbreviation of the same full form draws on a word that
// this one skips, after the first. That word is likely what tells the thing from its kin.
func (e *Evidence) skipsWordOf(other *Evidence) bool {
	for word, cut := range e.EachWord {
		if cut == align.KeptNone && word&1 == 0 && word&other.Kept != 0 {
			return true
		}
	}
	return false
}

// Cores yields the pair without the start or the end that its forms share, if that is
// a word's worth: 中办印发 = 中央办公厅印发 has the core 中办 = 中央办公厅.
func Cores(short, full string) func(yield func([2]string) bool) {
	const word = len("一二")
	return func(yield func([2]string) bool) {
		for i := range short {
			head, tail := short[:i], short[i:]
			if len(head) < word || len(tail) < word {
				continue
			}
			if rest, found := strings.CutSuffix(full, tail); found && !yield([2]string{head, rest}) {
				return
			}
			if rest, found := strings.CutPrefix(full, head); found && !yield([2]string{tail, rest}) {
				return
			}
		}
	}
}

var peerGroup = measure.Group[Evidence]{
	Name: "other pairs",
	Measures: []pairMeasure{
		measure.Amount("other-sense", func(e *Evidence) float64 { return e.otherSense },
			"best score of an unrelated full form", "其他义项的最高得分", "其他義項的最高得分"),
		measure.Amount("variant-score", func(e *Evidence) float64 { return e.variant },
			"best score of a variant of the full form", "全称各变体的最高得分", "全稱各變體的最高得分"),
		measure.Amount("inner-score", func(e *Evidence) float64 { return e.inner },
			"best score of a part of the full form", "全称的一部分所得的最高分", "全稱的一部分所得的最高分"),
		measure.Amount("outer-score", func(e *Evidence) float64 { return e.outer },
			"best score of a longer phrase around the full form", "包含全称的更长短语的最高分", "包含全稱的更長片語的最高分"),
		measure.Amount("other-short", func(e *Evidence) float64 { return e.otherShort },
			"best score of another abbreviation of the full form", "该全称其他简称的最高得分", "該全稱其他簡稱的最高得分"),
		measure.Amount("longer-short", func(e *Evidence) float64 { return e.longerShort },
			"score of a longer abbreviation of the full form that holds this one", "包含此简称的更长简称的得分", "包含此簡稱的更長簡稱的得分"),
		measure.Amount("both-taken", func(e *Evidence) float64 { return min(e.otherSense, e.otherShort) },
			"how surely each form belongs to another pair", "两者各自另有所属的把握", "兩者各自另有所屬的把握"),
		measure.Amount("skips-distinctive", func(e *Evidence) float64 { return e.skipsDistinctive },
			"score of another abbreviation that keeps a word which this one skips", "保留了被略去词语的其他简称的得分", "保留了被略去詞語的其他簡稱的得分"),
		measure.Amount("inner-share", func(e *Evidence) float64 { return e.innerShare },
			"uses of the full form beside those of its best part", "全称与其最佳部分的次数之比", "全稱與其最佳部分的次數之比"),
		measure.Amount("outer-share", func(e *Evidence) float64 { return e.outerShare },
			"uses of the full form beside those of its commonest continuation", "全称与其最常见延长形式的次数之比", "全稱與其最常見延長形式的次數之比"),
		measure.Amount("short-as-full", func(e *Evidence) float64 { return e.shortAsFull },
			"how surely the abbreviation has an abbreviation of its own", "简称本身另有简称的把握", "簡稱本身另有簡稱的把握"),
		measure.Amount("full-as-short", func(e *Evidence) float64 { return e.fullAsShort },
			"how surely the full form is an abbreviation itself", "全称本身也是简称的把握", "全稱本身也是簡稱的把握"),
		measure.Amount("siblings", func(e *Evidence) float64 { return e.siblings },
			"other full forms with the same ending", "词尾相同的其他全称", "詞尾相同的其他全稱"),
		measure.Amount("core-score", func(e *Evidence) float64 { return e.core },
			"score of the pair without the word that both forms share", "去掉共有词后词对的得分", "去掉共有詞後詞對的得分"),
		measure.Amount("padded-score", func(e *Evidence) float64 { return e.padded },
			"best score of this pair plus a word that both forms share", "两边加同一个词后词对的最高得分", "兩邊加同一個詞後詞對的最高得分"),
		measure.Amount("other-paddings", func(e *Evidence) float64 { return e.paddings - e.padded },
			"further words that both forms take alike", "两者都能搭配的其他词", "兩者都能搭配的其他詞"),
		measure.Amount("least-habit", func(e *Evidence) float64 { return e.leastHabit },
			"other abbreviations that cut the least usual word the same way", "以同样方式缩略最少见的那个词的其他简称", "以同樣方式縮略最少見的那個詞的其他簡稱"),
		measure.Amount("mean-habit", func(e *Evidence) float64 { return e.meanHabit },
			"other abbreviations that cut these words the same way", "以同样方式缩略这些词的其他简称", "以同樣方式縮略這些詞的其他簡稱"),
		measure.Amount("skip-habit", func(e *Evidence) float64 { return e.skipHabit },
			"other abbreviations that skip the same words", "略去同样词语的其他简称", "略去同樣詞語的其他簡稱"),
		measure.Amount("least-word-share", func(e *Evidence) float64 { return e.leastShare },
			"how usually the least usual kept character stands for its word", "最不典型的保留字通常代表该词的程度", "最不典型的保留字通常代表該詞的程度"),
		measure.Amount("mean-word-share", func(e *Evidence) float64 { return e.meanShare },
			"how usually the kept characters stand for these words", "保留字通常代表这些词的程度", "保留字通常代表這些詞的程度"),
		measure.Amount("least-habit-rate", func(e *Evidence) float64 { return e.habitRate },
			"how often cutting the least usual word this way gives a likely pair", "最不典型的缩略方式得到可信词对的比例", "最不典型的縮略方式得到可信詞對的比例"),
		measure.Amount("best-habit-rate", func(e *Evidence) float64 { return e.bestHabitRate },
			"how often cutting the most usual word this way gives a likely pair", "最典型的缩略方式得到可信词对的比例", "最典型的縮略方式得到可信詞對的比例"),
	},
}
