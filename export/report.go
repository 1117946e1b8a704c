package export

// A Report accounts for one export.
type Report struct {
	// Written counts the rules, words or pairs in the output, apart from those of a merged file.
	Written int
	// LeftOut lists what the rows would also have given.
	LeftOut []Omission
}

// An Omission is a synonym or a word that was not written.
type Omission struct {
	// From is the term searched for, and To the one that it would have found.
	// In a word list, From is the word and To is empty.
	From, To string
	Reason   Reason
	// Against quotes the existing rule that a Conflict is with, after its place.
	Against string
}

// String shows the synonym as "from => to", or the word.
func (o Omission) String() string {
	switch {
	case o.To == "":
		return o.From
	case o.Against != "":
		return o.From + " => " + o.To + ", against " + o.Against
	}
	return o.From + " => " + o.To
}

// A Reason says why something was left out, in words fit to show.
type Reason string

// The reasons.
const (
	Unlisted     Reason = "the pair is rejected or not listed"
	Ambiguous    Reason = "the abbreviation has other senses, which the search would find too"
	InsideWords  Reason = "the abbreviation is too often part of other words"
	OrdinaryWord Reason = "the full form explains too few uses of the abbreviation, which may be an ordinary word"
	MinorSense   Reason = "the full form is not what the abbreviation usually means"
	NameTail     Reason = "the full form is too often the tail of other names"
	RareSpelling Reason = "the corpus hardly ever spells it so"
	Eliminated   Reason = "a stock analyzer drops an English stop word or a foreign letter in a term, and then refuses the file"
	Punctuation  Reason = "a term has punctuation or a symbol, which analyzers drop"
	Space        Reason = "a word list cannot hold a term with a space"
	LongKey      Reason = "Meilisearch ignores a key of more than 3 words"
	FullKey      Reason = "Meilisearch ignores a key's synonyms past 50, or past 100 words"
	FullSet      Reason = "an Elasticsearch set holds 10,000 rules; the solr format has no limit"
	Present      Reason = "already in the existing file"
	Conflict     Reason = "would change what the existing file says a term means"
)

func (r *Report) leaveOut(from, to string, reason Reason) {
	r.LeftOut = append(r.LeftOut, Omission{From: from, To: to, Reason: reason})
}
