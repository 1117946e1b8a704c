package score

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/suoxie/suoxie/internal/han"
	"github.com/suoxie/suoxie/segment/script"
)

// A Mention is an abbreviation that a reader meets in a sentence.
type Mention struct {
	Short string `json:"abbreviation"`
	// Wordings are the usual full forms of its sense there.
	Wordings []string `json:"full_forms"`
	Kind     Label    `json:"kind"`
	Shape    string   `json:"shape"`
	// Reachable says that the corpus holds one of the wordings. It is true unless given.
	Reachable *bool `json:"reachable"`
}

// maxMentions is how often one sense counts, so that a few words do not make the whole figure.
const maxMentions = 5

// ReadMentions reads JSON Lines of sentences, each with a list "mentions", and returns the
// mentions that count: the first five reachable ones of each abbreviation and sense.
func ReadMentions(path string) (counted []Mention, _ error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text := transform.NewReader(file, unicode.BOMOverride(transform.Nop))
	times := map[Pair]int{}
	for decoder, number := json.NewDecoder(text), 1; ; number++ {
		var sentence struct{ Mentions []Mention }
		switch err := decoder.Decode(&sentence); {
		case errors.Is(err, io.EOF) && len(counted) == 0:
			return nil, fmt.Errorf("%s: no sentence has a reachable mention", path)
		case errors.Is(err, io.EOF):
			return counted, nil
		case err != nil:
			return nil, fmt.Errorf("%s: sentence %d: want JSON with a list \"mentions\": %w", path, number, err)
		}
		for _, m := range sentence.Mentions {
			if m.Short == "" || len(m.Wordings) == 0 {
				return nil, fmt.Errorf("%s: sentence %d: a mention needs an abbreviation and full_forms", path, number)
			}
			m.Short = script.Fold(m.Short)
			for i := range m.Wordings {
				m.Wordings[i] = script.Fold(m.Wordings[i])
			}
			if sense := (Pair{m.Short, m.Wordings[0]}); (m.Reachable == nil || *m.Reachable) && times[sense] < maxMentions {
				counted, times[sense] = append(counted, m), times[sense]+1
			}
		}
	}
}

// ResolvedBy reports whether a full form is one of the mention's wordings, or is labelled right
// and adds characters to one or drops some.
func (m Mention) ResolvedBy(full string, labels Labels) bool {
	return slices.ContainsFunc(m.Wordings, func(wording string) bool {
		return full == wording || labels[Pair{m.Short, full}].Right() && (han.IsSubsequence(full, wording) || han.IsSubsequence(wording, full))
	})
}

// Coverage is the share of mentions that a list resolves.
type Coverage struct {
	All Share
	// Parts holds it by kind and by shape.
	Parts  map[string]*Share
	Missed []Mention
}

// Cover measures a list's coverage.
func Cover(rows []Row, mentions []Mention, labels Labels) Coverage {
	fulls := map[string][]string{}
	for _, row := range rows {
		fulls[row.Short] = append(fulls[row.Short], row.Full)
	}
	c := Coverage{Parts: map[string]*Share{}}
	for _, m := range mentions {
		covered := slices.ContainsFunc(fulls[m.Short], func(full string) bool { return m.ResolvedBy(full, labels) })
		if c.All.Count(covered); !covered {
			c.Missed = append(c.Missed, m)
		}
		for part, value := range map[string]string{"kind ": string(m.Kind), "shape ": m.Shape} {
			if value != "" {
				c.Parts[part+value] = cmp.Or(c.Parts[part+value], new(Share))
				c.Parts[part+value].Count(covered)
			}
		}
	}
	return c
}
