package miner

import (
	"github.com/suoxie/suoxie/miner/internal/align"
)

// A Result is what one run found.
type Result struct {
	// Pairs is the list, best first.
	Pairs []Pair
	// NearMisses are the best candidates that are not listed, best first.
	NearMisses []Pair
	// Forms holds, by key, every form that Pairs and NearMisses name.
	Forms map[string]*Form
	// SenseModels holds an encoded sense.Model for the key of each ambiguous abbreviation,
	// and of each that has a likely further sense among the near misses.
	SenseModels map[string][]byte
	// Terms holds the key of every term that could be paired, to tell a form that was not found.
	Terms []string
	// Articles is the number of distinct articles mined, Duplicates the number of repeats dropped.
	Articles, Duplicates int
	// Fingerprints holds the [Fingerprint] of each article, in ascending order.
	Fingerprints []uint64
	// Periods counts the articles by month and category.
	Periods []Period
}

// A Period counts the articles of one month (YYYY-MM) and category. Either may be empty.
type Period struct {
	Month, Category string
	Docs            int
}

// Kind says what a pair denotes.
type Kind string

// The kinds of pair.
const (
	Name Kind = "name" // one organisation, place, event, law or product
	Term Kind = "term" // a common term or phrase
)

// Source says how a pair was found.
type Source string

// The sources of a pair.
const (
	Inferred Source = "inferred" // paired by LCS
	Defined  Source = "defined"  // the text says so: 以下简称…
	Known    Source = "known"    // one of Options.Known, which the corpus uses
	Manual   Source = "manual"   // added by a person
)

// A Pair is an abbreviation with one full form.
type Pair struct {
	// Short and Full are the keys of the two forms: their text folded to Simplified.
	Short, Full string
	// Score estimates the probability that the pair is right. It leans towards explicit
	// definitions, and towards the best full form of a common and salient abbreviation.
	Score float64
	// Salience is the probability that readers take Short for an abbreviation (北大, 环保), and not for
	// a plain word (昨晚, 中国). It is 0 where it is not known.
	Salience float64
	Kind     Kind
	Source   Source
	// Sense is the key of the best full form among those that mean the same as Full.
	// An abbreviation whose listed pairs have several senses is ambiguous.
	Sense string
	// Share is the estimated part of the abbreviation's use that Sense explains, from 0 to 1.
	Share float64
	// BothDocs counts the articles that use both forms.
	BothDocs int
	// Pattern is the segmented, folded full form with its kept characters in
	// brackets: [中]央/[研]究[院].
	Pattern string
	// Evidence lists the features that weighed most, the heaviest first.
	Evidence []Evidence
	// StoppedBy is empty for a listed pair. For a near miss it is LowScore or the name of a rule.
	StoppedBy string
}

// LowScore is the StoppedBy of a candidate that broke no rule.
const LowScore = "low-score"

// Evidence is one feature's part in a pair's score.
type Evidence struct {
	// Feature names the measure; Gloss puts it in plain words.
	Feature string
	// Value is 0 for a measure that is no amount, such as a part of speech.
	Value float64
	// Weight is what the value added to the log odds, beside an average candidate's.
	Weight float64
}

// A Form is an abbreviation or a full form as the corpus uses it.
type Form struct {
	// Key is the form folded to Simplified.
	Key string
	// Spellings are the ways the corpus writes it, the commonest first. There is at least one.
	Spellings []Spelling
	// Docs counts the articles in which the form stands as a word of its own.
	Docs int
	// TextDocs counts the articles that hold its characters in a row at all, also inside
	// or across Chinese words, and an acronym in any letter case. The more it exceeds Docs,
	// the more a search for the form floods.
	TextDocs int
	// TailDocs counts, for a full form, the articles among TextDocs in which it is only the
	// tail of other names, as 科技大学 is.
	TailDocs int
	// LongerNames are the keys of the names and titles that hold an abbreviation, such as 北大青鸟.
	LongerNames []string
	// Periods divides Docs by month and category. Forms that only near misses name have none.
	Periods []Period
	// FirstDate and LastDate span the dated articles among Docs, as YYYY-MM-DD.
	FirstDate, LastDate string
	// Examples are sentences that use the form. Forms that only near misses name have at most one.
	Examples []Example
}

// A Spelling is one way of writing a form, and how often the corpus does.
type Spelling struct {
	Text  string
	Count int
}

// An Example is a sentence that uses a form, in the article's own spelling.
type Example struct {
	Sentence string
	// Start and End are the form's byte offsets in Sentence.
	Start, End                int
	ArticleID, Date, Category string
}

// Align returns the indexes of the characters of full that short keeps, or nil if the longest
// common subsequence of the two is not all of short. Both must be folded alike.
func Align(short, full string) []int {
	return align.Kept([]rune(short), []rune(full), func(i int) bool { return i == 0 })
}
