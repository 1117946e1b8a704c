package score

import (
	"iter"
	"slices"
	"unicode/utf8"

	"github.com/suoxie/suoxie/corpus"
	"github.com/suoxie/suoxie/segment/script"
)

// ReadPublished returns the distinct pairs of a table with the columns abbreviation and full_form.
func ReadPublished(path string) ([]Pair, error) {
	rows, err := corpus.ReadTable(path, shortColumn, fullColumn)
	if err != nil {
		return nil, err
	}
	pairs := make([]Pair, len(rows))
	for i, row := range rows {
		if pairs[i], err = pairOf(path, row); err != nil {
			return nil, err
		}
	}
	slices.SortFunc(pairs, Pair.Compare)
	return slices.Compact(pairs), nil
}

// Occurring returns the pairs whose two forms both occur in the documents.
//
// It compares characters, not words, so that a form which the segmenter cuts
// badly still counts against recall. But an abbreviation has to occur outside
// its own full form: 清华大学 alone is no use of 清华.
func Occurring(docs iter.Seq2[corpus.Document, error], pairs []Pair) (map[Pair]bool, error) {
	index := newFormIndex(pairs)
	for doc, err := range docs {
		if err != nil {
			return nil, err
		}
		index.count(script.Fold(doc.Title))
		index.count(script.Fold(doc.Text))
	}
	occurring := map[Pair]bool{}
	for _, p := range pairs {
		if full := *index[p.Full]; full > 0 && *index[p.Short] > full*overlappingCount(p.Full, p.Short) {
			occurring[p] = true
		}
	}
	return occurring, nil
}

// A formIndex counts the occurrences of every prefix of some forms.
type formIndex map[string]*int

func newFormIndex(pairs []Pair) formIndex {
	index := formIndex{}
	for _, p := range pairs {
		for _, form := range []string{p.Short, p.Full} {
			for end := range form {
				index[form[:end]] = new(int)
			}
			index[form] = new(int)
		}
	}
	return index
}

func (index formIndex) count(text string) {
	for start := range text {
		for end := start; end < len(text); {
			_, size := utf8.DecodeRuneInString(text[end:])
			end += size
			n := index[text[start:end]]
			if n == nil {
				break
			}
			*n++
		}
	}
}

func overlappingCount(text, form string) int {
	index := newFormIndex([]Pair{{Short: form}})
	index.count(text)
	return *index[form]
}

// Recall is the share of a published list's occurring pairs that the rows hold.
func Recall(rows []Row, published []Pair, occurring map[Pair]bool) Share {
	listed := make(map[Pair]bool, len(rows))
	for _, row := range rows {
		listed[row.Pair] = true
	}
	var recall Share
	for _, p := range published {
		if occurring[p] {
			recall.Count(listed[p])
		}
	}
	return recall
}
