// Package segment cuts Chinese text into tagged words with gojieba.
//
// It embeds gojieba's dictionaries, so a binary works wherever it is installed,
// and it accepts any bytes in either script. Text is folded to Simplified
// before it is cut (see package script), and each token keeps its place in the
// original.
//
// A run of Latin letters and digits is never split. Every other character that
// is not Han is a token of its own, unless a user's word holds it.
package segment

//go:generate go run gen.go
