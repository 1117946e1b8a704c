// Package polish writes out the abbreviations in Polish text, each in the form
// that its sentence needs: "przy ul. Długiej" becomes "przy ulicy Długiej",
// but "w ul. Lipową" becomes "w ulicę Lipową".
//
// It takes raw text. A table (abbreviations.tsv) lists each abbreviation's
// senses and the contexts that allow them, a maximum-entropy model picks the
// sense, and a small neural network picks the form from those that grammar
// leaves open. The forms come from PoliMorf. Symbols are entries of the table,
// and with Options.Numbers the same rules and network inflect numbers.
//
// The task and its test follow Piotr Żelasko, "Expanding Abbreviations in a
// Strongly Inflected Language: Are Morphosyntactic Tags Sufficient?". Package
// paper has that paper's own model.
package polish
