//go:build integration

package corpus

import (
	"bytes"
	"encoding/json"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/suoxie/suoxie/segment"
)

func TestFilesFromTheWildNeedNoOptions(t *testing.T) {
	type expected struct {
		format, encoding string
		articles         int
		titled           bool
		// lines in the first document, if that shows its wrapped lines joined
		lines int
	}
	want := map[string]expected{
		"apple-big5-small.csv":          {"CSV", "Big5", 30, true, 0},
		"apple-bom.txt":                 {"text", "UTF-8", 1, false, 4},
		"cirb010-noext":                 {"XML", "UTF-8", 1, true, 8},
		"cityu-big5hkscs.txt":           {"text", "Big5", 1, true, 0},
		"fudan-gbk.txt":                 {"text", "GB18030", 1, true, 11},
		"fudan-headers-hardwrapped.txt": {"text", "UTF-8", 1, true, 11},
		"hkc-frontmatter.md":            {"Markdown", "UTF-8", 1, true, 10},
		"pku-gbk.txt":                   {"text", "GB18030", 1, true, 0},
		"president.txt":                 {"text", "Big5", 1, false, 0},
		"rmrb-labels.txt":               {"text", "UTF-8", 1, true, 5},
		"rss-cdata.xml":                 {"XML", "UTF-8", 147, true, 0},
		"sogou-ca.dat":                  {"<doc> records", "GB18030", 200, true, 0},
		"sogou-cs.dat":                  {"<doc> records", "UTF-8", 200, true, 0},
		"tainan-one-object.json":        {"JSON", "UTF-8", 1, true, 0},
		"xinhua-hardwrapped.txt":        {"text", "UTF-8", 1, true, 3},
		"xwlb-html-residue.md":          {"Markdown", "UTF-8", 1, true, 0},
		"yahoo-pipe.csv":                {"CSV separated by '|'", "UTF-8", 32, true, 0},
	}
	residue := regexp.MustCompile(`</?[a-zA-Z!]|&#?\w+;|\*\*|\]\(|\{\{|[０-９\x{E40C}\x{FFFD}]`)
	line := regexp.MustCompile(`.+`)
	for name, want := range want {
		t.Run(name, func(t *testing.T) {
			docs, report, err := readPaths(t, Options{}, filepath.Join("../../shared/data/raw", name))
			if err != nil {
				t.Fatal(err)
			}
			in := report.Inputs[0]
			got := expected{in.Format, in.Encoding, in.Articles, docs[0].Title != "", 0}
			if want.lines > 0 {
				got.lines = len(line.FindAllString(docs[0].Text, -1))
			}
			if got != want {
				t.Errorf("got %v, want %v", got, want)
			}
			for _, d := range docs {
				checkDocument(t, d)
				if found := residue.FindString(d.Title + d.Text); found != "" {
					t.Errorf("%s still holds %q", d.ID, found)
				}
			}
		})
	}
}

func TestNewsCutIntoWordsIsReadAsTheSameText(t *testing.T) {
	want, _, err := readPaths(t, Options{}, "../../shared/data/news/taiwan")
	check(err)
	segmenter := must(segment.New(segment.Options{}))
	defer segmenter.Close()
	for _, tagged := range []bool{false, true} {
		cut := func(text string) string {
			var b strings.Builder
			for _, token := range segmenter.Tokens(text) {
				b.WriteString(text[token.Start:token.End])
				if token.Text != "\n" {
					b.WriteString(strings.Repeat("/"+token.Tag, count(tagged)) + " ")
				}
			}
			return b.String()
		}
		var lines bytes.Buffer
		for _, d := range want {
			check(json.NewEncoder(&lines).Encode(Document{Title: cut(d.Title), Text: cut(d.Text)}))
		}
		got, _, err := readPaths(t, Options{Stdin: &lines}, "-")
		if err != nil || len(got) != len(want) {
			t.Fatalf("got %d of %d documents, %v", len(got), len(want), err)
		}
		same := 0
		for i, d := range got {
			same += count(d.Title == want[i].Title && d.Text == want[i].Text)
		}
		if t.Logf("tagged %v: %d of %d are the same", tagged, same, len(want)); same*100 < len(want)*99 {
			t.Fail()
		}
	}
}
