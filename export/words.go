package export

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/width"

	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/store"
)

// A word is one spelling of a form, for a segmenter's dictionary.
type word struct {
	text      string
	kind      miner.Kind
	stoppedBy Reason
}

func asSpelt(text string) string { return text }

// asIKSees spells a word as IK does the text, though not its dictionaries.
func asIKSees(text string) string { return strings.ToLower(width.Fold.String(text)) }

func wordWriter(normalize func(string) string, encode func(io.Writer, []word) error) writer {
	return func(w io.Writer, rows []store.Row, opts Options, report *Report) error {
		all := allWords(rows, opts, normalize)
		var kept []word
		for _, text := range slices.Sorted(maps.Keys(all)) {
			switch {
			case all[text].stoppedBy != "":
				report.leaveOut(text, "", all[text].stoppedBy)
			case opts.Existing.words[text]:
				report.leaveOut(text, "", Present)
			default:
				kept = append(kept, all[text])
			}
		}
		report.Written = len(kept)
		if _, err := io.WriteString(w, opts.merged().lines); err != nil {
			return err
		}
		return encode(w, kept)
	}
}

func allWords(rows []store.Row, opts Options, normalize func(string) string) map[string]word {
	all := map[string]word{}
	add := func(texts []string, kind miner.Kind, stoppedBy Reason) {
		for _, text := range spell(texts, normalize) {
			if old, ok := all[text]; !ok || old.stoppedBy != "" && stoppedBy == "" {
				all[text] = word{text, kind, stoppedBy}
			}
		}
	}
	addForm := func(r store.Row, f spelt, flood Reason) {
		if !r.Listed {
			flood = Unlisted
		}
		if stoppedBy := cmp.Or(flood, notAWord(f.Text)); stoppedBy != "" {
			add(spellings(f.Form), r.Kind, stoppedBy)
		} else {
			add(f.typed, r.Kind, "")
			add(f.rare, r.Kind, RareSpelling)
		}
	}
	floods := measureFloods(rows, opts)
	for _, r := range rows {
		short, full := spellPair(r, opts.Script)
		addForm(r, short, floods[r.Short.Key].asWord)
		addForm(r, full, "")
	}
	return all
}

func notAWord(term string) Reason {
	if reason := unsearchable(term); reason != "" || !strings.Contains(term, " ") {
		return reason
	}
	return Space
}

// writeJieba always gives all three fields: ports of jieba disagree on what a second field alone is.
func writeJieba(w io.Writer, words []word) error {
	jieba, err := loadJieba()
	if err != nil {
		return err
	}
	defer jieba.Close()
	out := bufio.NewWriter(w)
	for _, word := range words {
		fmt.Fprintln(out, word.text, jieba.frequency(word.text), jieba.tag(word.text, word.kind))
	}
	return out.Flush()
}

func writeIK(w io.Writer, words []word) error {
	out := bufio.NewWriter(w)
	for _, word := range words {
		fmt.Fprintln(out, word.text)
	}
	return out.Flush()
}
