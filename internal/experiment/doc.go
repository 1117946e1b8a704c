// Package experiment reruns the experiments of Huang and Yang, "Chinese
// Abbreviations and Expansion", on a corpus, and scores them against labels.
package experiment
