//go:build unix

package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/suoxie/suoxie/corpus"
	"github.com/suoxie/suoxie/segment"
)

// commandLines run in this order, in a folder that inputs has filled. Each times the library
// entry beside it too. A line that starts with bench times an entry that has no command.
var commandLines = []struct{ entry, line string }{
	{"corpus.Open", "bench read news.jsonl"},
	{"segment.Tokens", "bench segment news.jsonl"},
	{"Build", "mine news.jsonl"},
	{"Update", "mine new.jsonl --update"},
	{"paper.Mine", "mine news.jsonl --method paper --db paper.db"},
	{"store.Rows", "list"},
	{"", "lookup 北大"},
	{"", "lookup - <terms.txt"},
	{"Explain", "explain 北大 北京大学"},
	{"Concordance", "concord 政府"},
	{"expand.New", "expand line.txt"},
	{"expand.WriteText", "expand news.txt"},
	{"export", "export --format solr"},
	{"export", "export --format xlsx --output list.xlsx"},
	{"", "eval --labels labels.tsv"},
	{"", "serve --port 0"},
	{"", "review"},
	{"CountAccepted", "accept 港 香港"},
	{"", "reject 港 香港"},
	{"", "undo 港 香港"},
	{"", "decisions import decisions.tsv"},
	{"", "decisions export"},
	{"", "experiments news.jsonl --labels labels.tsv"},
	{"miner.Train", "train news.jsonl --labels labels.tsv --output model.json"},
	{"polish.Expander", "suoxie-pl expand polish.txt"},
}

// commands runs each line once on a tenth of the articles, and once on all.
func (b *bench) commands() error {
	if err := b.inner("inputs").Run(); err != nil {
		return err
	}
	fmt.Print("| command | library | a tenth: CPU s | peak MB | all: CPU s | peak MB | CPU ratio |\n|---|---|--:|--:|--:|--:|--:|\n")
	for _, c := range commandLines {
		if b.skip != nil && b.skip.MatchString(c.line) || b.polish == "" && strings.HasPrefix(c.line, "suoxie-pl") {
			continue
		}
		var costs [2]cost
		for i, folder := range []string{"10", "1"} {
			line, stdin, _ := strings.Cut(c.line, "<")
			var err error
			if costs[i], err = b.run(b.file(folder), stdin, strings.Fields(line)...); err != nil {
				return fmt.Errorf("%s: %w", c.line, err)
			}
		}
		small, large := costs[0], costs[1]
		fmt.Printf("| `%s` | %s | %.2f | %d | %.2f | %d | %.1f |\n", c.line, c.entry,
			small.cpu.Seconds(), small.peak/1e6, large.cpu.Seconds(), large.peak/1e6, large.cpu.Seconds()/small.cpu.Seconds())
	}
	return nil
}

// inputs fills the folder 10 from every tenth article, and the folder 1 from all.
func (b *bench) inputs() error {
	var all []corpus.Document
	if err := b.eachDocument(func(d corpus.Document) error { all = append(all, d); return nil }); err != nil {
		return err
	}
	polish, err := os.ReadFile(cmp.Or(b.polish, os.DevNull))
	if err != nil {
		return err
	}
	labels, err := filepath.Abs("labels/pairs.tsv")
	for _, nth := range []int{10, 1} {
		folder := b.file(fmt.Sprint(nth))
		files := map[string]*strings.Builder{}
		for _, name := range []string{"news.jsonl", "new.jsonl", "news.txt", "line.txt", "terms.txt", "decisions.tsv", "polish.txt"} {
			files[name] = new(strings.Builder)
		}
		files["polish.txt"].Write(polish[:len(polish)/nth])
		files["line.txt"].WriteString("北大今天开学\n")
		files["decisions.tsv"].WriteString("abbreviation\tfull_form\tdecision\n")
		decided := map[string]bool{}
		for i := 0; i < len(all); i += nth {
			name := "news.jsonl"
			if i/nth%50 == 0 {
				name = "new.jsonl"
			}
			err = cmp.Or(err, json.NewEncoder(files[name]).Encode(all[i]))
			fmt.Fprintln(files["news.txt"], all[i].Text)
			// Pieces of the title stand for queries, and its start for a full form.
			title := slices.DeleteFunc([]rune(all[i].Title), func(r rune) bool { return r < '一' || r > '龥' })
			for term := range slices.Chunk(title, 3) {
				fmt.Fprintln(files["terms.txt"], string(term))
			}
			if len(title) >= 6 && !decided[string(title[:6])] {
				decided[string(title[:6])] = true
				fmt.Fprintf(files["decisions.tsv"], "%c%c\t%s\trejected\n", title[0], title[3], string(title[:6]))
			}
		}
		err = cmp.Or(err, os.Mkdir(folder, 0o700), os.Symlink(labels, filepath.Join(folder, "labels.tsv")))
		for name, text := range files {
			err = cmp.Or(err, os.WriteFile(filepath.Join(folder, name), []byte(text.String()), 0o600))
		}
	}
	return err
}

func (b *bench) read() error { return b.eachDocument(func(corpus.Document) error { return nil }) }

func (b *bench) segment() error {
	segmenter, err := segment.New(segment.Options{})
	if err != nil {
		return err
	}
	defer segmenter.Close()
	return b.eachDocument(func(d corpus.Document) error { segmenter.Tokens(d.Text); return nil })
}
