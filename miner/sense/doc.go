// Package sense tells from its context which sense an abbreviation has.
//
// It is the context model of Huang and Yang, "Chinese Abbreviations and
// Expansion": a maximum-entropy model over binary features of the words around
// a form. It learns from the contexts of the full forms, which are not
// ambiguous and so need no labels, and is applied to those of the abbreviation.
//
// A [Template] gives the paper's features. A [Context], which [Train] learns
// from, adds the adjacent words and the nouns of the article to them.
//
// A [Topic] is a cheaper view. By topics a [Background] estimates how much of an
// abbreviation's use each sense explains, and a model learns to spot the other uses.
package sense
