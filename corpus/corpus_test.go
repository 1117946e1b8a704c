package corpus

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
)

func TestAFolderAccountsForEveryFile(t *testing.T) {
	const png = "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00\x00\x01\x00\x00\x00\x01\x08\x02\x00\x00\x00\x90wS\xde"
	folder(t,
		"in/2024/a.jsonl", jsonLines+`{"text": "English"}`,
		"in/.git/config", text1, "in/~$a.xlsx", "lock",
		"in/logo.png", png, "in/site.js", `alert("你好")`,
		"in/empty.txt", "", "in/settings.json", "{ // no JSON\n}", "in/prices.csv", "a,b\n1,2\n",
		"in/list.db", "SQLite format 3\x00"+text1, "in/list.db-journal", text1,
		"in/report.pdf", "%PDF-1.7", "in/report.docx", zipped("[Content_Types].xml", "", "word/document.xml", text1),
	)
	check(os.Symlink(".", "in/loop"))
	docs, report, err := readPaths(t, Options{}, "in", "in/2024/a.jsonl")
	wantArticles(t, docs, err, articles...)
	want := map[Reason][]string{
		Hidden:      {"in/.git", "in/~$a.xlsx"},
		NotText:     {"in/logo.png", "in/site.js"},
		NoChinese:   {"in/empty.txt", "in/prices.csv", "in/settings.json"},
		Database:    {"in/list.db", "in/list.db-journal"},
		Unsupported: {"in/report.docx", "in/report.pdf"},
	}
	if !reflect.DeepEqual(report.PassedOver, want) || report.Empty != 1 || report.String() != "2 articles from 1 file" {
		t.Errorf("got %+v", report)
	}
	if docs[1].ID != "2024/a.jsonl:2" {
		t.Errorf("got id %q", docs[1].ID)
	}
	_, _, err = readPaths(t, Options{}, "in/report.pdf")
	wantError(t, err, "in/report.pdf: unsupported format", "save it as")
}

func TestAMissingPathFailsBeforeAnyReading(t *testing.T) {
	folder(t, "a.txt", text1)
	_, err := Open([]string{"a.txt", "b.txt"}, Options{})
	wantError(t, err, "b.txt: no such file", "folder")
	if !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("%v does not wrap fs.ErrNotExist", err)
	}
}

func TestABrokenRecordStopsTheRunOrIsCounted(t *testing.T) {
	line1, line2, _ := strings.Cut(jsonLines, "\n")
	for _, c := range []struct{ name, content, want string }{
		{"cut.jsonl", line1 + "\n\n" + `{"text": "没有结` + "\n" + line2, "cut.jsonl:3: broken JSON"},
		{"first.json", `{"text": }` + "\n" + jsonLines, "first.json:1: broken JSON"},
		{"number.jsonl", jsonLines + "42\n", "number.jsonl:3: not a JSON object"},
		{"renamed.jsonl", jsonLines + fill(`{"words": $Q1}`), "renamed.jsonl:3: no text field among words"},
		{"wide.csv", fill("title,text\n$T1,\"$B1\"\n甲,乙,丙\n$T2,$B2\n"), "wide.csv:4: the row has 3 cells, but the header has 2"},
		{"short.csv", fill("id,title,text\n1,$T1,\"$B1\"\n2,乙\n3,$T2,$B2\n"), "short.csv:4: the row has 2 cells"},
		{"spilt.csv", separated(',', rowsOf) + text2, "spilt.csv:5: the row has 1 cell,"},
		{"quote.csv", fill("title,text\n\n甲,\"没有结束\n$T1,\"$B1\"\n$T2,$B2\n"), "quote.csv:3: a quote is not closed"},
		{"cut.csv", separated(',', rowsOf) + "甲,\"没有结", "cut.csv:5: a quote is not closed"},
		{"open.dat", "<doc>\n<content>甲\n" + textSamples["sogou.dat"], "open.dat:1: <doc> has no </doc>"},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, _, err := readOne(t, Options{}, c.name, c.content)
			wantError(t, err, c.want, "--skip-bad")
			docs, report, err := readPaths(t, Options{SkipBad: true}, c.name)
			wantArticles(t, docs, err, articles...)
			if report.Skipped != 1 || !strings.HasPrefix(report.FirstSkipped, c.want) {
				t.Errorf("got %+v", report)
			}
		})
	}
}

func TestBrokenSyntaxHasItsLine(t *testing.T) {
	_, _, err := readOne(t, Options{}, "a.json", "[\n{\"text\": \"甲\"},\n{\"text\" \"乙\"}\n]")
	wantError(t, err, "a.json:3: broken JSON", "mend")
	_, _, err = readOne(t, Options{}, "a.xml", "<rss>\n<item>\n<title>甲 < 乙</title></item></rss>")
	wantError(t, err, "a.xml:3: broken XML", "mend")
	_, _, err = readOne(t, Options{}, "a.zip", zipped("in/a.jsonl", jsonLines+"{"))
	wantError(t, err, "a.zip/in/a.jsonl:3: broken JSON", "--skip-bad")
}

func TestAnUnclearTextFieldIsAskedFor(t *testing.T) {
	for _, c := range []struct{ name, content, want, text, title string }{
		{"a.csv", fill("编号,名目,稿子\n1,$T2,$B2\n"), "a.csv: no text column among 编号, 名目, 稿子", "稿子", "名目"},
		{"a.xlsx", workbook([][]string{{"三月"}, {"Head Words", "Words"}, {title2, text2}}), "a.xlsx: no text column among Head Words, Words", "words", "head_words"},
		{"a.tsv", fill("体育\t$T2\t$B2\t$B2\n"), "a.tsv: no text column among 体育", "3", "2"},
		{"a.jsonl", fill(`{"h": "$T2", "zh": {"words": $Q2}, "en": {"words": "英文"}}`), "a.jsonl:1: no text field among h, zh.words, en.words", "zh.words", "h"},
		{"b.jsonl", fill(`{"title": "$T2", "text": $Q1, "content": $Q2}`), "b.jsonl:1: more than one field could be the text among title, text, content", "content", ""},
		{"b.csv", fill("title,summary,稿子\n$T2,摘要,$B2\n"), "b.csv:2: more than one field", "稿子", ""},
		{"a.xml", fill(`<all><one><title>$T2</title><words>$B2</words></one></all>`), "a.xml:1: no text field among title, words", "words", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			folder(t, c.name, c.content)
			for _, skip := range []bool{false, true} {
				_, _, err := readPaths(t, Options{SkipBad: skip}, c.name)
				wantError(t, err, c.want, "--text-field")
			}
			docs, _, err := readPaths(t, Options{TextField: c.text, TitleField: c.title}, c.name)
			wantArticles(t, docs, err, articles[1])
		})
	}
}

func TestANamedFieldMustBeInSomeInput(t *testing.T) {
	folder(t, "a.jsonl", jsonLines, "b.csv", fill("title,稿子\n$T2,$B2\n"))
	docs, _, err := readPaths(t, Options{TextField: "稿子"}, ".")
	wantArticles(t, docs, err, articles[0], articles[1], articles[1])
	_, _, err = readPaths(t, Options{TextField: "txet"}, "a.jsonl")
	wantError(t, err, `a.jsonl: no field "txet" among title, text`, "--text-field")
	_, _, err = readPaths(t, Options{TitleField: "titel"}, "a.jsonl")
	wantError(t, err, `a.jsonl: no field "titel"`, "--title-field")
}

func TestReadingCanBeStoppedAndRepeated(t *testing.T) {
	for name, content := range packedSamples() {
		folder(t, name, content)
		c := must(Open([]string{name}, Options{}))
		for range c.Documents(t.Context()) {
			break
		}
		for _, err := range c.Documents(t.Context()) {
			check(err)
		}
		if read, total := c.Progress(); read != total || c.Report().Articles != 2 {
			t.Errorf("%s: read %d of %d bytes and %v", name, read, total, c.Report())
		}
	}
}

func TestCancellingEndsTheWaitForInput(t *testing.T) {
	r, w := io.Pipe()
	defer w.Close()
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		must(io.WriteString(w, text1))
		cancel()
	}()
	var last error
	for _, err := range must(Open([]string{"-"}, Options{Stdin: r})).Documents(ctx) {
		last = err
	}
	if !errors.Is(last, context.Canceled) {
		t.Errorf("got %v", last)
	}
}

// endless repeats a string for ever, so only a limit ends the reading.
type endless struct {
	s  string
	at int
}

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p, e.s[e.at:])
	e.at = (e.at + n) % len(e.s)
	return n, nil
}

func TestInputPastALimitIsRefused(t *testing.T) {
	forever := func(start, unit string) io.Reader {
		return io.MultiReader(strings.NewReader(start), &endless{s: strings.Repeat(unit, 1<<14)})
	}
	layered := text1
	for range MaxLayers + 1 {
		layered = gzipped(layered)
	}
	zeros := string(must(zstd.NewWriter(nil)).EncodeAll(make([]byte, 16<<20), nil))
	for name, c := range map[string]struct {
		r    io.Reader
		want error
	}{
		"JSON line":     {forever(jsonLines+`{"text": "`, "a"), errRecordSize},
		"JSON string":   {forever(`[{"text": "`, "a"), errRecordSize},
		"JSON fields":   {forever(`[{"text": [`, `"",`), errFieldCount},
		"JSON depth":    {forever(`{"text": `, "["), errNesting},
		"CSV row":       {forever("title,text\n甲,乙\n丙,\"", "a"), errRecordSize},
		"XML depth":     {forever(`<rss>`, "<a>"), errNesting},
		"<doc> record":  {forever("<doc>\n", strings.Repeat("a", 99)+"\n"), errRecordSize},
		"HTML page":     {forever("<html>", "a"), errRecordSize},
		"HTML depth":    {strings.NewReader("<html>" + strings.Repeat("<div>", 1000)), ErrLimit},
		"layers":        {strings.NewReader(layered), errLayers},
		"decompression": {strings.NewReader(zstded("SQLite format 3\x00") + strings.Repeat(zeros, 64)), errExpansion},
	} {
		t.Run(name, func(t *testing.T) {
			if _, _, err := readPaths(t, Options{Stdin: c.r, SkipBad: true}, "-"); !errors.Is(err, c.want) {
				t.Errorf("got %v, want %v", err, c.want)
			}
		})
	}
}

func BenchmarkJSONLines(b *testing.B) {
	content := strings.Repeat(fill(`{"id": "1", "title": "$T1", "text": "`+strings.Repeat(`$B2\n`, 20)+"\"}\n"), 2000)
	folder(b, "a.jsonl", content)
	b.SetBytes(int64(len(content)))
	for b.Loop() {
		_, _, err := readPaths(b, Options{}, "a.jsonl")
		check(err)
	}
}
