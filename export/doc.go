// Package export writes a list of abbreviations as synonym rules for search
// engines, as word lists for segmenters, and as tables.
//
// Choose a [Format] and call [Format.Write] with rows of a list. The output is
// sorted, so the same rows give the same bytes in any order. The [Report] names
// everything that was left out, with its [Reason].
//
// A rule says what else a search for one term finds. Rules are never chained or
// merged into sets of equivalent terms, so the senses of an abbreviation stay
// apart: 人大 finds 人民代表大会 and 中国人民大学, and neither finds the other.
package export
