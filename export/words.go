package export

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/suoxie/suoxie/miner"
	"github.com/suoxie/suoxie/store"
)

// A word is one spelling of a form, for a segmenter's dictionary.
type word struct {
	text      string
	kind      miner.Kind
	stoppedBy Reason
}

func wordWriter(encode func(io.Writer, []word) error) writer {
	return func(w io.Writer, rows []store.Row, opts Options, report *Report) error {
		all := allWords(rows, opts)
		var kept []word
		for _, text := range slices.Sorted(maps.Keys(all)) {
			reason := cmp.Or(all[text].stoppedBy, unsearchable(text))
			switch {
			case reason != "":
				report.leaveOut(text, "", reason)
			case strings.Contains(text, " "):
				report.leaveOut(text, "", Space)
			case opts.Existing.words[text]:
				report.leaveOut(text, "", Present)
			default:
				kept = append(kept, all[text])
			}
		}
		report.Written = len(kept)
		return encode(w, kept)
	}
}

func allWords(rows []store.Row, opts Options) map[string]word {
	all := map[string]word{}
	add := func(r store.Row, f store.Form, stoppedBy Reason) {
		if !r.Listed {
			stoppedBy = Unlisted
		}
		for _, text := range spellings(f) {
			if old, ok := all[text]; !ok || old.stoppedBy != "" && stoppedBy == "" {
				all[text] = word{text, r.Kind, stoppedBy}
			}
		}
	}
	floods := measureFloods(rows, opts)
	for _, r := range rows {
		add(r, r.Short, floods[r.Short.Key].asWord)
		add(r, r.Full, "")
	}
	return all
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
