package export

import (
	"encoding/csv"
	"flag"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"pgregory.net/rapid"

	"github.com/suoxie/suoxie/store"
)

func TestMain(m *testing.M) {
	// The default only: -rapid.seed=0 on the command line picks a new seed.
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

// anyText is any Unicode text, rich in what the formats give a meaning to.
var anyText = rapid.Custom(func(t *rapid.T) string {
	piece := rapid.OneOf(rapid.StringN(1, 2, -1), rapid.SampledFrom([]string{
		"北", "大", "a", ",", "，", "=>", "=", ">", `\`, "#", `"`, "'", " ", "\t", "\n", "\r", "\x00", "\x1b",
		"+", "-", "@", "＝", "|", "<", "&", "\uFEFF", "\u2028", "_x0041_", "007",
	}))
	return strings.Join(rapid.SliceOfN(piece, 1, 6).Draw(t, "pieces"), "")
})

// solrText is anyText within what the syntax can write: one line, with no blank at either end.
var solrText = anyText.Filter(func(s string) bool {
	return s == strings.TrimSpace(s) && !strings.ContainsAny(s, "\r\n")
})

func readSolrRule(t *rapid.T, line string) []string {
	from, to, err := parseSolr(line)
	if err != nil || strings.HasPrefix(line, "#") || len(from) != 1 || from[0] != to[0] {
		t.Fatalf("%q reads as %q => %q, %v", line, from, to, err)
	}
	return to
}

// ruleFormats read back the terms of a file's one rule, its left side first.
var ruleFormats = []struct {
	name  string
	text  *rapid.Generator[string]
	write func(io.Writer, *Existing, []rule) error
	read  func(*rapid.T, string) []string
}{
	{"solr", solrText, writeSolr, func(t *rapid.T, out string) []string {
		return readSolrRule(t, strings.TrimSuffix(out, "\n"))
	}},
	{"elasticsearch", solrText, writeElasticsearch, func(t *rapid.T, out string) []string {
		var set elasticsearchSet
		decode(t, out, &set)
		return readSolrRule(t, set.Rules[0].Synonyms)
	}},
	{"meilisearch", anyText, writeMeilisearch, func(t *rapid.T, out string) (terms []string) {
		var keys map[string][]string
		decode(t, out, &keys)
		for from, to := range keys {
			terms = append(append(terms, from), to...)
		}
		return terms
	}},
	{"typesense", anyText, writeTypesense, func(t *rapid.T, out string) []string {
		var set struct {
			Items []struct {
				Root     string
				Synonyms []string
			}
		}
		decode(t, out, &set)
		return append([]string{set.Items[0].Root}, set.Items[0].Synonyms...)
	}},
}

func TestAnyTextSurvivesTheEscapingOfRules(t *testing.T) {
	for _, format := range ruleFormats {
		t.Run(format.name, rapid.MakeCheck(func(t *rapid.T) {
			terms := rapid.SliceOfNDistinct(format.text, 2, 4, rapid.ID).Draw(t, "terms")
			var out strings.Builder
			if err := format.write(&out, new(Existing), []rule{{from: terms[0], to: terms[1:]}}); err != nil {
				t.Fatal(err)
			}
			if got := format.read(t, out.String()); !slices.Equal(got, terms) {
				t.Fatalf("%s reads as %q", &out, got)
			}
		}))
	}
}

func TestAnyTermIsEitherExportedIntactOrReported(t *testing.T) {
	for _, name := range []string{"solr", "elasticsearch", "meilisearch", "typesense", "jieba", "ik"} {
		format, _ := FormatNamed(name)
		// One large export, since two of the formats load a dictionary for each.
		rows := make([]store.Row, 2000)
		for i := range rows {
			rows[i] = row("甲", anyText.Example(i))
			rows[i].Short = store.Form{Key: string(rune('一' + i)), Text: string(rune('一'+i)) + "甲"}
		}
		out, report := write(t, name, rows, Options{})
		back := existing(t, name, out)
		written := 0
		for _, r := range rows {
			reported := slices.ContainsFunc(report.LeftOut, func(o Omission) bool {
				return o.From == r.Short.Text && o.To == r.Full.Text || format.Content == Words && asIKSees(o.From) == asIKSees(r.Full.Text)
			})
			intact := back.words[r.Full.Text] || name == "ik" && back.words[asIKSees(r.Full.Text)] || slices.Equal(back.targets(r.Short.Text), []string{strings.ToLower(r.Full.Text)})
			if reported == intact {
				t.Errorf("%s: %q: reported %t, intact %t", name, r.Full.Text, reported, intact)
			}
			if intact {
				written++
			}
		}
		if written == 0 || written == len(rows) {
			t.Errorf("%s: %d terms written, so one outcome is untested", name, written)
		}
	}
}

func TestAnyTextSurvivesCSVAndTSVAndStartsNoFormula(t *testing.T) {
	for name, separator := range map[string]rune{"csv": ',', "tsv": '\t'} {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			text := anyText.Draw(t, "text")
			out, _ := write(t, name, []store.Row{row(text, "全称")}, Options{})
			out, marked := strings.CutPrefix(out, "\uFEFF")
			in := csv.NewReader(strings.NewReader(out))
			in.Comma = separator
			records, err := in.ReadAll()
			if err != nil || len(records) != 2 || marked != (name == "csv") {
				t.Fatalf("%q: %v", out, err)
			}
			// Go's reader, not the file, drops the CR of a CRLF.
			if got := Unguard(records[1][0]); got != strings.ReplaceAll(text, "\r\n", "\n") {
				t.Fatalf("reads as %q", got)
			}
			for _, field := range records[1] {
				if strings.IndexAny(strings.TrimSpace(field), "=+-@＝") == 0 {
					t.Fatalf("%q is a formula", field)
				}
			}
		}))
	}
}

func TestAnyTextSurvivesJSON(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := anyText.Draw(t, "text")
		out, _ := write(t, "json", []store.Row{row(text, "全称")}, Options{})
		var got []struct {
			Abbreviation string
			Spellings    []string `json:"abbreviation_spellings"`
			Score        float64
		}
		decode(t, out, &got)
		if got[0].Abbreviation != text || got[0].Spellings[0] != text || got[0].Score != 0.9 {
			t.Fatalf("reads as %+v", got)
		}
	})
}

var notInXML = regexp.MustCompile(`[\x00-\x08\x0b\x0c\x0e-\x1f\x{fffe}\x{ffff}]`)

func TestAnyTextSurvivesXLSXAndIsNoFormula(t *testing.T) {
	xmlText := anyText.Filter(func(s string) bool { return !notInXML.MatchString(s) })
	rapid.Check(t, func(t *rapid.T) {
		text := xmlText.Draw(t, "text")
		out, _ := write(t, "xlsx", []store.Row{row(text, "全称")}, Options{})
		book, err := excelize.OpenReader(strings.NewReader(out))
		if err != nil {
			t.Fatal(err)
		}
		defer book.Close()
		value, _ := book.GetCellValue("Sheet1", "A2")
		formula, _ := book.GetCellFormula("Sheet1", "A2")
		if value != text || formula != "" {
			t.Fatalf("reads as %q, formula %q", value, formula)
		}
	})
}
