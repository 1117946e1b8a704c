//go:build integration

package corpus

import (
	"path/filepath"
	"regexp"
	"testing"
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
