// Package expand applies an abbreviation list to text, JSON records and search queries. It adds
// each abbreviation's full form, puts the full form in its place, does the reverse, or offers both.
//
// An abbreviation counts only where it stands as a word: 台中大火 holds no 中大.
// If it has several senses, a full form in the same text decides, or else the
// context model that was stored with the list. If no sense is likely, the word
// is left alone.
package expand
