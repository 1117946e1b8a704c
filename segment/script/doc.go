// Package script folds Traditional and Simplified Chinese to one spelling, so
// that the same word compares equal in either script, and converts between
// the scripts. It needs no cgo.
//
// Folding is for comparison, not for display: it works character by character,
// so 乾隆 becomes 干隆. A character that Simplified Chinese uses in its own
// right is not folded as a regional variant, so Taiwan's 隨著 becomes 随著 and
// 著名 stays as it is. For display there are [ToSimplified] and [ToTraditional].
package script

//go:generate go run gen.go
