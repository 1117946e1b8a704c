package corpus

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"github.com/parquet-go/parquet-go"
	"github.com/ulikunitz/xz"
	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding"
)

// The articles in these tests are invented.
const (
	title1 = "海洋研究院公布调查结果"
	text1  = "海洋研究院今天表示，调查已经完成，结果将在下个月公开。\n海研院说，这是第一次在这个海域进行大规模的调查，共有30人参加。"
	title2 = "市政府通过明年的预算"
	text2  = "市政府昨天通过了明年的预算，教育和交通是其中最大的两个项目。市府说，他们会在年底以前说明。"
	// traditional has 埗, which Big5 lacks and its Hong Kong supplement has.
	traditional = "海洋研究院今天在深水埗表示，調查已經完成，結果將在下個月公開，這是第一次在這個海域進行大規模的調查。"
)

var (
	articles = []Document{{Title: title1, Text: text1}, {Title: title2, Text: text2}}
	rowsOf   = [][]string{{"title", "content"}, {title1, text1}, {title2, text2}}
	// fill writes the articles into a template; $Q1 and $Q2 are quoted for JSON.
	fill = strings.NewReplacer("$T1", title1, "$T2", title2, "$B1", text1, "$B2", text2,
		"$Q1", string(must(json.Marshal(text1))), "$Q2", string(must(json.Marshal(text2)))).Replace
	jsonLines = fill(`{"title": "$T1", "text": $Q1}` + "\n" + `{"title": "$T2", "text": $Q2}` + "\n")
)

func clean(text string) string { return new(source).clean(text) }

func must[T any](v T, err error) T {
	check(err)
	return v
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// folder writes files, given as name and content in turn, and enters it.
func folder(t testing.TB, files ...string) {
	t.Chdir(t.TempDir())
	for f := range slices.Chunk(files, 2) {
		check(os.MkdirAll(filepath.Dir(f[0]), 0o755))
		check(os.WriteFile(f[0], []byte(f[1]), 0o644))
	}
}

func readPaths(t testing.TB, opts Options, paths ...string) ([]Document, Report, error) {
	c, err := Open(paths, opts)
	if err != nil {
		return nil, Report{}, err
	}
	var docs []Document
	for d, err := range c.Documents(t.Context()) {
		if err != nil {
			return docs, c.Report(), err
		}
		docs = append(docs, d)
	}
	return docs, c.Report(), nil
}

func readOne(t testing.TB, opts Options, name, content string) ([]Document, Report, error) {
	folder(t, name, content)
	return readPaths(t, opts, name)
}

// readNamed is readOne without the disk.
func readNamed(t *testing.T, opts Options, name, content string) (docs []Document, report Report, err error) {
	p := &pass{ctx: t.Context(), opts: opts, names: newNaming(opts), report: &report, yield: func(d Document) bool {
		docs = append(docs, d)
		return true
	}}
	r := strings.NewReader(content)
	err = p.readBlob(blob{path: name, id: name, name: name, named: true, r: r, whole: io.NewSectionReader(r, 0, r.Size())})
	return docs, report, err
}

// wantArticles compares titles and texts.
func wantArticles(t *testing.T, got []Document, err error, want ...Document) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	if !slices.EqualFunc(got, want, func(a, b Document) bool { return a.Title == b.Title && a.Text == b.Text }) {
		t.Fatalf("got  %q\nwant %q", got, want)
	}
}

// wantError checks the start of an error and a part of its hint.
func wantError(t *testing.T, err error, start, hint string) {
	t.Helper()
	e, ok := errors.AsType[*Error](err)
	if !ok {
		t.Fatalf("got %v, want an *Error that starts %q", err, start)
	}
	if !strings.HasPrefix(e.Error(), start) || !strings.Contains(e.Hint(), hint) {
		t.Fatalf("got %q with hint %q, want %q with %q", e, e.Hint(), start, hint)
	}
}

func encode(e encoding.Encoding, s string) string { return must(e.NewEncoder().String(s)) }

func compress(content string, wrap func(io.Writer) io.WriteCloser) string {
	var b bytes.Buffer
	w := wrap(&b)
	must(io.WriteString(w, content))
	check(w.Close())
	return b.String()
}

func gzipped(s string) string {
	return compress(s, func(w io.Writer) io.WriteCloser { return gzip.NewWriter(w) })
}

func zstded(s string) string {
	return compress(s, func(w io.Writer) io.WriteCloser { return must(zstd.NewWriter(w)) })
}

func xzed(s string) string {
	return compress(s, func(w io.Writer) io.WriteCloser { return must(xz.NewWriter(w)) })
}

func zipped(files ...string) string {
	var b bytes.Buffer
	z := zip.NewWriter(&b)
	for f := range slices.Chunk(files, 2) {
		must(io.WriteString(must(z.Create(f[0])), f[1]))
	}
	check(z.Close())
	return b.String()
}

func tarred(files ...string) string {
	var b bytes.Buffer
	w := tar.NewWriter(&b)
	for f := range slices.Chunk(files, 2) {
		check(w.WriteHeader(&tar.Header{Name: f[0], Size: int64(len(f[1]))}))
		must(io.WriteString(w, f[1]))
	}
	check(w.Close())
	return b.String()
}

func separated(separator rune, rows [][]string) string {
	var b strings.Builder
	w := csv.NewWriter(&b)
	w.Comma = separator
	check(w.WriteAll(rows))
	return b.String()
}

func workbook(sheets ...[][]string) string {
	book := excelize.NewFile()
	for i, rows := range sheets {
		name := fmt.Sprint("Sheet", i+1)
		must(book.NewSheet(name))
		for j, row := range rows {
			check(book.SetSheetRow(name, fmt.Sprint("A", j+1), &row))
		}
	}
	return must(book.WriteToBuffer()).String()
}

func parquetOf[T any](rows ...T) string {
	var b bytes.Buffer
	check(parquet.Write(&b, rows, parquet.Compression(&parquet.Snappy)))
	return b.String()
}
