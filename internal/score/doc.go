// Package score measures a list of pairs against judged labels and published lists.
//
// Pairs are compared after folding to Simplified. A row is right if it is
// labelled name or term. A row without a label is never skipped or assumed
// right: it stays in the total, and widens the interval both ways.
package score
