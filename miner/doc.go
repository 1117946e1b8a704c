// Package miner finds which short forms stand for which full forms in Chinese text, with no
// abbreviation dictionary.
//
// It counts the terms that a corpus repeats, pairs a short and a long one when their longest
// common subsequence is all of the short one, and reads the definitions that the text gives.
// Maximum-entropy models then score each pair by its evidence: how the forms align, how they
// meet in articles, how alike their contexts are, and what the other pairs say.
//
// All counting is done in rounds over shards, so the list is the same with one worker or many,
// in memory, spilled to disk or on a cluster. docs/method.md describes the method.
package miner
