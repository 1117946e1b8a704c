// Package paper is the model of Piotr Żelasko's "Expanding Abbreviations in a
// Strongly Inflected Language: Are Morphosyntactic Tags Sufficient?": a
// bidirectional LSTM that predicts the tag of a hidden word from the tags of
// the rest of its sentence. It sees no words, not even the hidden one's lemma.
package paper
