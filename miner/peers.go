package miner

import (
	"math/bits"
	"strings"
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

func cutKey(word string, kept uint32) uint64 { return mix(hashText(word)) + uint64(kept) }

// keptKey identifies the kept characters, whatever word they come from.
func keptKey(word string, kept uint32) (hash uint64) {
	for _, r := range word {
		if kept&1 != 0 {
			hash = hashRune(hash, r)
		}
		kept >>= 1
	}
	return hash
}

func (h *habits) add(e *evidence, key uint64) {
	own := [2]uint64{key, uint64(e.short)}
	before, seen := h.own[own]
	total := h.total[key]
	total.likely += max(0, e.first-before)
	total.all += is(!seen)
	h.own[own], h.total[key] = max(before, e.first), total
}

func (h *habits) ofOthers(e *evidence, key uint64) habit {
	total := h.total[key]
	return habit{likely: max(0, total.likely-h.own[[2]uint64{key, uint64(e.short)}]), all: total.all - 1}
}

func (h *habits) apply(e *evidence) {
	e.leastHabit, e.skipHabit, e.leastShare, e.habitRate, e.bestHabitRate = absent, absent, absent, absent, absent
	least := func(into *float64, value float64) {
		if *into == absent || value < *into {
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
	e.meanHabit, e.meanShare = ratio(e.meanHabit, cut), ratio(e.meanShare, cut)
}

// peerConsultant returns the function that sets a finalist's peers.
func peerConsultant(finalists []evidence) func(*evidence) {
	first := func(e *evidence) float64 { return e.first }
	shorts, fulls := rivalry(finalists, byShort, first), rivalry(finalists, byFull, first)
	learned := habits{total: map[uint64]habit{}, own: map[[2]uint64]float64{}}
	scores, paddings := map[[2]string]float64{}, map[[2]string][2]float64{}
	for i := range finalists {
		e := &finalists[i]
		scores[[2]string{e.shortForm.Text, e.fullForm.Text}] = e.first
		for core := range cores(e.shortForm.Text, e.fullForm.Text) {
			paddings[core] = [2]float64{max(paddings[core][0], e.first), paddings[core][1] + e.first}
		}
		for word, kept := range e.wordsKept {
			learned.add(e, cutKey(word, kept))
			learned.add(e, keptKey(word, kept))
		}
	}
	return func(e *evidence) {
		ofShort := shorts[e.short]
		e.peers = peers{
			otherSense:  e.best(ofShort, 0, e.isUnrelated, first),
			variant:     e.best(ofShort, 0, e.isVariant, first),
			inner:       e.best(ofShort, 0, e.extends, first),
			outer:       e.best(ofShort, 0, func(other *evidence) bool { return other.extends(e) }, first),
			otherShort:  e.best(fulls[e.full], 0, nil, first),
			shortAsFull: e.best(fulls[e.short], 0, nil, first),
			fullAsShort: e.best(shorts[e.full], 0, nil, first),
		}
		e.skipsDistinctive, e.innerShare = e.best(fulls[e.full], 0, e.skipsWordOf, first), absent
		holds := func(other *evidence) bool { return strings.Contains(other.shortForm.Text, e.shortForm.Text) }
		e.longerShort = e.best(fulls[e.full], 0, holds, first)
		continues := func(other *evidence) bool { return strings.HasPrefix(other.fullForm.Text, e.fullForm.Text) }
		e.outerShare = ratio(e.fullForm.Count, fullUses(e)+e.best(ofShort, 0, continues, fullUses))
		for _, rival := range ofShort {
			if rival != e && e.innerShare == absent && e.extends(rival) {
				e.innerShare = ratio(e.fullForm.Count, e.fullForm.Count+rival.fullForm.Count)
			}
			if lastRune(rival.fullForm.Text) == lastRune(e.fullForm.Text) && e.isUnrelated(rival) {
				e.siblings += rival.first
			}
		}
		for core := range cores(e.shortForm.Text, e.fullForm.Text) {
			e.core = max(e.core, scores[core])
		}
		padding := paddings[[2]string{e.shortForm.Text, e.fullForm.Text}]
		e.padded, e.paddings = padding[0], padding[1]
		learned.apply(e)
	}
}

// skipsWordOf reports whether another abbreviation of the same full form draws on a word that
// this one skips, after the first. That word is likely what tells the thing from its kin.
func (e *evidence) skipsWordOf(other *evidence) bool {
	for word, cut := range e.eachWord {
		if cut == keptNone && word&1 == 0 && word&other.alignment.kept != 0 {
			return true
		}
	}
	return false
}

// cores yields the pair without the start or the end that its forms share, if that is
// a word's worth: 中办印发 = 中央办公厅印发 has the core 中办 = 中央办公厅.
func cores(short, full string) func(yield func([2]string) bool) {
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
