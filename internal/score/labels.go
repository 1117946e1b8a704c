package score

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/suoxie/suoxie/corpus"
	"github.com/suoxie/suoxie/segment/script"
)

// A Pair is an abbreviation and a full form, folded to Simplified.
type Pair struct{ Short, Full string }

// NewPair folds two forms into a Pair.
func NewPair(short, full string) Pair { return Pair{script.Fold(short), script.Fold(full)} }

// Compare orders pairs by abbreviation, then full form.
func (p Pair) Compare(q Pair) int {
	return cmp.Or(cmp.Compare(p.Short, q.Short), cmp.Compare(p.Full, q.Full))
}

// A Label is a judgement of a pair.
type Label string

// The labels.
const (
	Unjudged Label = ""
	Name     Label = "name"  // right, and names one organisation, place, event, law or product
	Term     Label = "term"  // right, and a common term or phrase
	Edge     Label = "edge"  // the right idea, with words too many or too few
	Wrong    Label = "wrong" // anything else
)

// Right reports whether the label accepts the pair.
func (l Label) Right() bool { return l == Name || l == Term }

// Labels holds the judged pairs. Any other pair is Unjudged.
type Labels map[Pair]Label

// Pairs returns the judged pairs in order.
func (l Labels) Pairs() []Pair { return slices.SortedFunc(maps.Keys(l), Pair.Compare) }

var (
	shortColumn    = corpus.Column{Names: []string{"abbreviation"}}
	fullColumn     = corpus.Column{Names: []string{"full_form"}}
	labelColumn    = corpus.Column{Names: []string{"label"}}
	salienceColumn = corpus.Column{Names: []string{"salience"}, Optional: true}
)

// ReadLabels reads tables with the columns abbreviation, full_form and label, in
// either script. A row with an empty label is not judged yet. A later file
// overrules an earlier one, but one file may not disagree with itself.
func ReadLabels(paths ...string) (Labels, error) {
	labels := Labels{}
	for _, path := range paths {
		rows, err := corpus.ReadTable(path, shortColumn, fullColumn, labelColumn)
		if err != nil {
			return nil, err
		}
		lines := map[Pair]int{}
		for _, row := range rows {
			pair, err := pairOf(path, row)
			if err != nil {
				return nil, err
			}
			label := Label(strings.ToLower(script.Fold(row.Cells[2])))
			if label == Unjudged {
				continue
			}
			if !label.Right() && label != Edge && label != Wrong {
				return nil, fmt.Errorf("%s:%d: the label %q is not name, term, edge or wrong", path, row.Line, row.Cells[2])
			}
			if line, seen := lines[pair]; seen && labels[pair] != label {
				return nil, fmt.Errorf("%s:%d: %q is labelled %s here and %s on line %d", path, row.Line, pair.Short+"="+pair.Full, label, labels[pair], line)
			}
			labels[pair], lines[pair] = label, row.Line
		}
	}
	return labels, nil
}

// ReadSalience reads the optional column salience of tables of labels. A pair is salient if its
// grade, from 0 to 2, is the highest.
func ReadSalience(paths ...string) (map[Pair]bool, error) {
	salient := map[Pair]bool{}
	for _, path := range paths {
		rows, err := corpus.ReadTable(path, shortColumn, fullColumn, salienceColumn)
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			switch grade := script.Fold(row.Cells[2]); grade {
			case "":
			case "0", "1", "2":
				salient[NewPair(row.Cells[0], row.Cells[1])] = grade == "2"
			default:
				return nil, fmt.Errorf("%s:%d: the salience %q is not 0, 1 or 2", path, row.Line, row.Cells[2])
			}
		}
	}
	return salient, nil
}

func pairOf(path string, row corpus.Row) (Pair, error) {
	if row.Cells[0] == "" || row.Cells[1] == "" {
		return Pair{}, fmt.Errorf("%s:%d: a pair needs both an abbreviation and a full form", path, row.Line)
	}
	return NewPair(row.Cells[0], row.Cells[1]), nil
}
