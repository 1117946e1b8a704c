// Package paper is the method of Huang and Yang, "Chinese Abbreviations and
// Expansion", as published.
//
// Single words are classed by length as abbreviations or full forms, paired by
// their longest common subsequence (LCS) and filtered: see [Cases]. Where a word
// has several candidates, a maximum-entropy model of their contexts chooses one:
// see [Rank]. [Mine] does both. The model cannot answer "none", so most rows are
// wrong; package miner holds the method to use for a list.
//
// docs/paper.md gives the figures, and our reading wherever the paper is unclear.
package paper
