// Package nkjp holds the tagset of the National Corpus of Polish (NKJP) and
// reads corpora tagged with it.
package nkjp
