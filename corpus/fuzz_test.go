package corpus

import (
	"errors"
	"maps"
	"strings"
	"testing"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/suoxie/suoxie/internal/han"
)

// checkDocument checks what Documents promises of each.
func checkDocument(t *testing.T, d Document) {
	t.Helper()
	all := d.ID + d.Title + d.Text + d.Category
	switch {
	case !utf8.ValidString(all), strings.ContainsFunc(all, func(r rune) bool { return r != '\n' && unicode.IsControl(r) }):
		t.Fatalf("not clean: %q", d)
	case len(d.Text) > MaxDocumentBytes, !han.In(d.Title + d.Text), d.ID == "":
		t.Fatalf("too long, not Chinese or without an id: %q", d)
	}
}

// fuzzFiles reads any bytes as a file of this name, seeded by the samples
// with the given extensions.
func fuzzFiles(f *testing.F, name string, exts ...string) {
	samples := packedSamples()
	maps.Copy(samples, textSamples)
	maps.Copy(samples, articleSamples)
	for sample, content := range samples {
		for _, ext := range exts {
			if strings.HasSuffix(sample, ext) {
				f.Add([]byte(content), false)
				f.Add([]byte(content[:len(content)/2]+content), true)
			}
		}
	}
	f.Fuzz(func(t *testing.T, content []byte, lenient bool) {
		opts := Options{}
		if lenient {
			opts = Options{SkipBad: true, Encoding: "utf-8", TextField: "a.text"}
		}
		docs, report, err := readNamed(t, opts, name, string(content))
		if _, placed := errors.AsType[*Error](err); err != nil && !placed {
			t.Fatalf("the error has no place: %v", err)
		}
		for _, d := range docs {
			checkDocument(t, d)
		}
		if report.Documents != len(docs) || err == nil && len(report.Inputs) == 0 && len(docs) > 0 {
			t.Fatalf("%d documents, but the report is %+v", len(docs), report)
		}
	})
}

func FuzzJSON(f *testing.F)      { fuzzFiles(f, "a.json", ".json") }
func FuzzJSONLines(f *testing.F) { fuzzFiles(f, "a.jsonl", ".jsonl") }
func FuzzCSV(f *testing.F)       { fuzzFiles(f, "a.csv", ".csv", ".tsv") }
func FuzzXML(f *testing.F)       { fuzzFiles(f, "a.xml", ".xml") }
func FuzzDocs(f *testing.F)      { fuzzFiles(f, "a.dat", ".dat", ".sgml") }
func FuzzHTML(f *testing.F)      { fuzzFiles(f, "a.html", ".html") }
func FuzzMarkdown(f *testing.F)  { fuzzFiles(f, "a.md", ".md") }
func FuzzText(f *testing.F)      { fuzzFiles(f, "a.txt", ".txt") }
func FuzzPacked(f *testing.F) {
	fuzzFiles(f, "a", ".zip", ".tar", "gz", ".zst", ".xlsx", ".parquet")
}

// FuzzClean checks that Chinese outside any markup is never lost or reordered.
func FuzzClean(f *testing.F) {
	f.Add(wrap(text1+text2, 30, columns, "\r\n"))
	f.Add("<p>甲&amp;乙<U+4E19>\u200b１\xff")
	f.Fuzz(func(t *testing.T, raw string) {
		got := clean(raw)
		checkDocument(t, Document{ID: "a", Title: "甲", Text: shorten(got, 1000)})
		if !strings.ContainsAny(raw, "<&") && onlyHan(got) != onlyHan(raw) {
			t.Fatalf("clean(%q) = %q", raw, got)
		}
	})
}

func FuzzDate(f *testing.F) {
	for _, s := range []string{"2024-03-13", "民國113年3月13日", "13/3/2024", "45364", "Wed, 13 Mar 2024 07:40:00 +0800"} {
		f.Add(s)
	}
	f.Fuzz(func(t *testing.T, s string) {
		if got := ParseDate(s); got != "" {
			if _, err := time.Parse(time.DateOnly, got); err != nil {
				t.Fatal(err)
			}
		}
	})
}

func FuzzReadTable(f *testing.F) {
	f.Add("标题\n简称;全称\n\"甲\";乙\n")
	f.Fuzz(func(t *testing.T, content string) {
		rows, _ := ReadTableFrom(strings.NewReader(content), "a", pairColumns...)
		for _, r := range rows {
			if r.Line < 2 || len(r.Cells) != len(pairColumns) {
				t.Fatalf("got %v", r)
			}
		}
	})
}
