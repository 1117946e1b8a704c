package miner

import (
	"math"
	"math/bits"
	"slices"
	"strings"
)

type pairMeasure = measure[evidence]

// Each stage sees the measures of the one before, and more.
var (
	screenMeasures = []group[evidence]{alignmentGroup, frequencyGroup, boundaryGroup, tagGroup, meetingGroup}
	firstMeasures  = slices.Concat(screenMeasures, []group[evidence]{contextGroup, rivalGroup})
	finalMeasures  = slices.Concat(firstMeasures, []group[evidence]{peerGroup})
)

var alignmentGroup = group[evidence]{
	name: "alignment",
	amounts: []pairMeasure{
		{"short-length", func(e *evidence) float64 { return float64(e.shortForm.Length) }},
		{"full-length", func(e *evidence) float64 { return float64(e.length) }},
		{"characters-dropped", func(e *evidence) float64 { return float64(e.length - int(e.shortForm.Length)) }},
		{"short-tokens", func(e *evidence) float64 { return float64(e.shortForm.tokenCount()) }},
		{"full-tokens", func(e *evidence) float64 { return float64(e.fullForm.tokenCount()) }},
		{"skipped-front", func(e *evidence) float64 { return float64(e.skippedFront) }},
		{"skipped-inside", func(e *evidence) float64 { return float64(e.skippedInside) }},
		{"skipped-end", func(e *evidence) float64 { return float64(e.skippedEnd) }},
		{"words-whole", func(e *evidence) float64 { return float64(e.cuts[keptWhole]) }},
		{"words-cut", func(e *evidence) float64 { return float64(e.words - e.cuts[keptWhole] - e.cuts[keptNone]) }},
		{"initials", func(e *evidence) float64 {
			return ratio(bits.OnesCount32(e.alignment.kept&e.parts), e.shortForm.Length)
		}},
		{"consecutive", func(e *evidence) float64 { return is(e.consecutive()) }},
		{"shared-start", func(e *evidence) float64 { return float64(bits.TrailingZeros32(^e.alignment.kept)) }},
		{"shared-end", func(e *evidence) float64 { return float64(bits.LeadingZeros32(^(e.alignment.kept << (32 - e.length)))) }},
		{"numerals-dropped", (*evidence).numeralsDropped},
		{"full-links", func(e *evidence) float64 { return float64(e.fullForm.Links) }},
	},
	variants: []pairMeasure{
		{"end-cuts", func(e *evidence) float64 { return float64(e.layout.first*wordCuts + e.last) }},
		{"shape", func(e *evidence) float64 {
			if e.length > 8 {
				return absent
			}
			return float64(e.length<<16 | int(e.parts<<8|e.alignment.kept))
		}},
	},
}

var frequencyGroup = group[evidence]{
	name: "frequency",
	amounts: []pairMeasure{
		{"short-articles", func(e *evidence) float64 { return float64(e.shortForm.Docs) }},
		{"full-articles", func(e *evidence) float64 { return float64(e.fullForm.Docs) }},
		{"short-rate", func(e *evidence) float64 { return ratio(e.shortForm.Count, e.corpus.vocabulary.tokens) }},
		{"full-per-short", func(e *evidence) float64 { return ratio(e.fullForm.Count, e.shortForm.Count) }},
		{"short-repeats", func(e *evidence) float64 { return ratio(e.shortForm.Uses, e.shortForm.Docs) }},
		{"full-repeats", func(e *evidence) float64 { return ratio(e.fullForm.Uses, e.fullForm.Docs) }},
		{"short-in-titles", func(e *evidence) float64 { return ratio(e.shortForm.Titles, e.shortForm.Docs+1) }},
		{"full-in-titles", func(e *evidence) float64 { return ratio(e.fullForm.Titles, e.fullForm.Docs+1) }},
		{"short-commonness", func(e *evidence) float64 {
			if e.shortForm.tokenCount() > 1 {
				return absent
			}
			return float64(e.shortForm.Commonness)
		}},
		{"full-commonness", func(e *evidence) float64 { return float64(e.fullForm.Commonness) }},
	},
}

var boundaryGroup = group[evidence]{
	name: "boundaries",
	amounts: []pairMeasure{
		{"short-open-left", func(e *evidence) float64 { return smoothed(e.shortForm.OpenLeft, e.shortForm.Uses) }},
		{"short-open-right", func(e *evidence) float64 { return smoothed(e.shortForm.OpenRight, e.shortForm.Uses) }},
		{"full-open-left", func(e *evidence) float64 { return smoothed(e.fullForm.OpenLeft, e.fullForm.Uses) }},
		{"full-open-right", func(e *evidence) float64 { return smoothed(e.fullForm.OpenRight, e.fullForm.Uses) }},
		{"short-bound-left", func(e *evidence) float64 { return ratio(e.shortForm.MaxLeft, e.shortForm.Count) }},
		{"short-bound-right", func(e *evidence) float64 { return ratio(e.shortForm.MaxRight, e.shortForm.Count) }},
		{"full-bound-left", func(e *evidence) float64 { return ratio(e.fullForm.MaxLeft, e.fullForm.Count) }},
		{"full-bound-right", func(e *evidence) float64 { return ratio(e.fullForm.MaxRight, e.fullForm.Count) }},
		{"full-share-of-short", func(e *evidence) float64 {
			if !e.consecutive() {
				return absent
			}
			return ratio(e.fullForm.Count, float64(e.fullForm.Count)+e.usesAlone())
		}},
		{"full-is-usual-extension", func(e *evidence) float64 {
			if !e.consecutive() {
				return absent
			}
			return ratio(e.fullForm.Count, max(e.shortForm.MaxLeft, e.shortForm.MaxRight, e.fullForm.Count))
		}},
		{"short-cohesion", func(e *evidence) float64 { return ratio(e.shortForm.Count, min(e.shortForm.Head, e.shortForm.Tail)) }},
		{"full-share-of-head", func(e *evidence) float64 { return ratio(e.fullForm.Count, e.fullForm.Head) }},
		{"full-share-of-tail", func(e *evidence) float64 { return ratio(e.fullForm.Count, e.fullForm.Tail) }},
	},
}

var tagGroup = group[evidence]{
	name: "tags",
	variants: []pairMeasure{
		{"short-first-tag", func(e *evidence) float64 { return float64(e.shortForm.FirstTag) }},
		{"short-last-tag", func(e *evidence) float64 { return float64(e.shortForm.LastTag) }},
		{"full-first-tag", func(e *evidence) float64 { return float64(e.fullForm.FirstTag) }},
		{"full-last-tag", func(e *evidence) float64 { return float64(e.fullForm.LastTag) }},
	},
}

var meetingGroup = group[evidence]{
	name: "same article",
	amounts: []pairMeasure{
		{"both-articles", func(e *evidence) float64 { return float64(e.Both) }},
		{"both-of-short", func(e *evidence) float64 { return ratio(e.Both, e.shortForm.Docs+1) }},
		{"both-of-full", func(e *evidence) float64 { return ratio(e.Both, e.fullForm.Docs+1) }},
		{"both-over-chance", func(e *evidence) float64 { return (float64(e.Both) + 0.01) / (e.bothByChance() + 0.01) }},
		{"full-first", func(e *evidence) float64 { return e.ofMeetings(e.FullFirst) }},
		{"headline", func(e *evidence) float64 { return e.ofMeetings(e.Headline) }},
		{"short-follows", func(e *evidence) float64 { return e.ofMeetings(e.Near) }},
		{"same-clause", func(e *evidence) float64 { return e.ofMeetings(e.Clause) }},
		{"side-by-side", func(e *evidence) float64 { return e.ofMeetings(e.Listed) }},
		{"bracketed", func(e *evidence) float64 { return e.ofMeetings(e.Bracketed) }},
		{"same-word-before", func(e *evidence) float64 { return e.ofMeetings(e.SameLeft) }},
		{"same-word-after", func(e *evidence) float64 { return e.ofMeetings(e.SameRight) }},
		{"short-uses-together", func(e *evidence) float64 { return ratio(e.ShortUses, e.Both) }},
		{"full-uses-together", func(e *evidence) float64 { return ratio(e.FullUses, e.Both) }},
	},
}

var contextGroup = group[evidence]{
	name: "context",
	amounts: []pairMeasure{
		{"left-likeness", func(e *evidence) float64 { return e.left }},
		{"right-likeness", func(e *evidence) float64 { return e.right }},
		{"both-sides-likeness", func(e *evidence) float64 { return math.Sqrt(e.left * e.right) }},
		{"window-likeness", func(e *evidence) float64 { return e.window }},
		{"left-covered", func(e *evidence) float64 { return e.leftCovered }},
		{"right-covered", func(e *evidence) float64 { return e.rightCovered }},
		{"short-explained", func(e *evidence) float64 { return e.shortCovered }},
		{"left-tags", func(e *evidence) float64 { return e.leftTags }},
		{"right-tags", func(e *evidence) float64 { return e.rightTags }},
		{"short-variety", func(e *evidence) float64 { return e.shortVariety }},
		{"full-variety", func(e *evidence) float64 { return e.fullVariety }},
		{"first-word-likeness", func(e *evidence) float64 { return e.firstWord }},
		{"last-word-likeness", func(e *evidence) float64 { return e.lastWord }},
		{"least-word-likeness", func(e *evidence) float64 { return e.leastWord }},
		{"first-word-left", func(e *evidence) float64 { return e.firstWordLeft }},
		{"last-word-right", func(e *evidence) float64 { return e.lastWordRight }},
		{"best-word-fit", func(e *evidence) float64 { return e.bestWordFit }},
		{"head-after-name", func(e *evidence) float64 { return e.headAfterName }},
		{"head-variety", func(e *evidence) float64 { return e.headVariety }},
		{"head-likeness", func(e *evidence) float64 { return e.headWindow }},
		{"after-place", func(e *evidence) float64 { return e.afterPlace }},
		{"after-skipped", func(e *evidence) float64 { return e.afterSkipped }},
		{"before-skipped", func(e *evidence) float64 { return e.beforeSkipped }},
		{"first-word-rate", func(e *evidence) float64 { return e.firstWordRate }},
		{"best-uses", func(e *evidence) float64 { return e.bestUses }},
		{"words-nearby", func(e *evidence) float64 { return e.wordsNearby }},
	},
}

var rivalGroup = group[evidence]{
	name: "rivals",
	amounts: []pairMeasure{
		{"rivals", func(e *evidence) float64 { return float64(e.rivals) }},
		{"screen-lead", func(e *evidence) float64 { return e.screenLead }},
		{"screen-lead-for-full", func(e *evidence) float64 { return e.screenLeadForFull }},
		{"window-lead", func(e *evidence) float64 { return e.windowLead }},
		{"window-lead-over-others", func(e *evidence) float64 { return e.windowLeadOverOthers }},
		{"window-lead-for-full", func(e *evidence) float64 { return e.windowLeadForFull }},
		{"claimed-uses", func(e *evidence) float64 { return e.claimedUses }},
		{"rival-likeness", func(e *evidence) float64 { return e.rivalLikeness }},
		{"neighbour-lead", func(e *evidence) float64 { return e.neighbourLead }},
		{"meetings-lead", func(e *evidence) float64 { return e.meetingsLead }},
		{"commonest-variant", func(e *evidence) float64 { return e.fullUsesLead }},
	},
}

var peerGroup = group[evidence]{
	name: "other pairs",
	amounts: []pairMeasure{
		{"other-sense", func(e *evidence) float64 { return e.otherSense }},
		{"variant-score", func(e *evidence) float64 { return e.variant }},
		{"inner-score", func(e *evidence) float64 { return e.inner }},
		{"outer-score", func(e *evidence) float64 { return e.outer }},
		{"other-short", func(e *evidence) float64 { return e.otherShort }},
		{"longer-short", func(e *evidence) float64 { return e.longerShort }},
		{"both-taken", func(e *evidence) float64 { return min(e.otherSense, e.otherShort) }},
		{"skips-distinctive", func(e *evidence) float64 { return e.skipsDistinctive }},
		{"inner-share", func(e *evidence) float64 { return e.innerShare }},
		{"outer-share", func(e *evidence) float64 { return e.outerShare }},
		{"short-as-full", func(e *evidence) float64 { return e.shortAsFull }},
		{"full-as-short", func(e *evidence) float64 { return e.fullAsShort }},
		{"siblings", func(e *evidence) float64 { return e.siblings }},
		{"core-score", func(e *evidence) float64 { return e.core }},
		{"padded-score", func(e *evidence) float64 { return e.padded }},
		{"other-paddings", func(e *evidence) float64 { return e.paddings - e.padded }},
		{"least-habit", func(e *evidence) float64 { return e.leastHabit }},
		{"mean-habit", func(e *evidence) float64 { return e.meanHabit }},
		{"skip-habit", func(e *evidence) float64 { return e.skipHabit }},
		{"least-word-share", func(e *evidence) float64 { return e.leastShare }},
		{"mean-word-share", func(e *evidence) float64 { return e.meanShare }},
		{"least-habit-rate", func(e *evidence) float64 { return e.habitRate }},
		{"best-habit-rate", func(e *evidence) float64 { return e.bestHabitRate }},
	},
}

func smoothed(part, whole uint32) float64 { return (float64(part) + 0.5) / (float64(whole) + 1) }

func (e *evidence) ofMeetings(part uint32) float64 {
	return ratio(part, float64(e.Both)+0.5)
}

func (e *evidence) bothByChance() float64 {
	return float64(e.shortForm.Docs) * ratio(e.fullForm.Docs, e.corpus.vocabulary.articles)
}

// numeralsDropped counts the lost characters that tell one of a series from another.
func (e *evidence) numeralsDropped() (dropped float64) {
	kept := e.alignment.kept
	for _, r := range e.fullForm.Text {
		dropped += is(kept&1 == 0 && (isAlphanumeric(r) || strings.ContainsRune("一二三四五六七八九十两", r)))
		kept >>= 1
	}
	return dropped
}
