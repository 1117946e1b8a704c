// Package inflect predicts the tag of a hidden word from its lemma and the
// words around it. Context words come with every reading that PoliMorf gives
// them, or with one known tag, so no tagger is needed.
package inflect
