package corpus

import (
	"errors"
	"io"
	"os"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"

	"github.com/suoxie/suoxie/internal/charset"
)

func TestEncodingsAreDetected(t *testing.T) {
	late := strings.Repeat("plain ASCII\n", sampleBytes/4)
	for _, c := range []struct{ name, text string }{
		{"UTF-8", "海"},
		{"UTF-8", strings.Repeat(text1, 1000) + "\uFFFD"},
		{"GB18030", text1},
		{"GB18030", late + text1},
		{"GB18030", strings.Repeat(text1+"𠮷!", 2000)},
		{"Big5", traditional},
		{"Big5", late + strings.Repeat(traditional+"!", 2000)},
	} {
		folder(t, "a.txt", encode(must(charset.Named(c.name)).Encoding, c.text))
		f := must(os.Open("a.txt"))
		got, err := io.ReadAll(must(DecodeText(f, "a.txt", "")))
		check(f.Close())
		if err != nil || string(got) != c.text {
			t.Errorf("%s: got %.20q, %v", c.name, got, err)
		}
		if _, report, _ := readPaths(t, Options{}, "a.txt"); report.Inputs[0].Encoding != c.name {
			t.Errorf("%s is reported as %s", c.name, report.Inputs[0].Encoding)
		}
	}
}

func TestAStrayByteStopsTheRunOrCostsOnlyItself(t *testing.T) {
	for name, text := range map[string]string{"utf8": text2, "GBK": text2, "big5-hkscs": traditional} {
		for _, before := range []int{2, 2000} {
			e := must(charset.Named(name)).Encoding
			line := encode(e, text+"\n")
			broken := encode(e, text[:6]) + "\xff" + encode(e, text[6:]+"\n")
			_, _, err := readOne(t, Options{SkipBad: true}, "a.txt", strings.Repeat(line, before)+broken+line)
			wantError(t, err, "a.txt:", "--encoding")
			if e, _ := errors.AsType[*Error](err); e.Line != before+1 || !errors.Is(err, ErrEncoding) {
				t.Errorf("%s: got %v, want line %d", name, err, before+1)
			}
			docs, report, err := readPaths(t, Options{Encoding: name}, "a.txt")
			if got := joinTexts(docs); err != nil || report.StrayBytes != 1 || got != strings.Repeat(text, before+2) {
				t.Errorf("%s: got %d stray bytes, %v", name, report.StrayBytes, err)
			}
		}
	}
}

func joinTexts(docs []Document) string {
	var b strings.Builder
	for _, d := range docs {
		b.WriteString(strings.ReplaceAll(d.Title+d.Text, "\n", ""))
	}
	return b.String()
}

func TestGarbledTextIsRefused(t *testing.T) {
	gbk := encode(simplifiedchinese.GBK, strings.Repeat(text1, 10))
	big5 := encode(traditionalchinese.Big5, strings.Repeat(traditional, 10))
	for name, c := range map[string]struct{ content, encoding string }{
		"Big5 called GBK":    {big5, "gbk"},
		"GBK called Big5":    {gbk, "big5"},
		"GBK called UTF-8":   {gbk, "utf-8"},
		"too short to tell":  {encode(simplifiedchinese.GBK, "海研院"), ""},
		"Japanese":           {encode(japanese.EUCJP, strings.Repeat("これは日本語の文章です。", 10)), ""},
		"GBK after UTF-8":    {strings.Repeat(text1, 1000) + gbk, ""},
		"half a character":   {text1[:len(text1)-1], ""},
		"much that is stray": {strings.Repeat("海\xff\xff", 100), "utf-8"},
	} {
		if _, _, err := readOne(t, Options{Encoding: c.encoding}, "a.txt", c.content); !errors.Is(err, ErrEncoding) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestDamageFromAnEarlierConversionIsReported(t *testing.T) {
	folder(t, "a.txt", text1+"\uFFFD", "b.dat", "<doc><content>调查完成。?Ｗ髡撸</content></doc>", "c.txt", "真的吗?是的。")
	if _, report, err := readPaths(t, Options{}, "."); err != nil || report.Damaged != 2 {
		t.Errorf("got %d damaged articles, %v", report.Damaged, err)
	}
}

func TestDecodeTextChangesOnlyTheEncoding(t *testing.T) {
	const text = "１\u200b海\x00\r\n"
	r := must(DecodeText(iotest.OneByteReader(strings.NewReader("\uFEFF"+text)), "in", "gbk"))
	check(iotest.TestReader(r, []byte(text)))
	if _, err := DecodeText(r, "in", "latin1"); err == nil {
		t.Error("latin1 was accepted")
	}
}

func TestANamedEncodingSparesUTF8Neighbours(t *testing.T) {
	for name, tiny := range map[string]string{"gbk": "学生来了。", "big5": "學生來了。", "utf-16le": "学生来了。"} {
		folder(t, "a.txt", text2, "b.txt", encode(must(charset.Named(name)).Encoding, tiny), "c.txt", "海")
		docs, _, err := readPaths(t, Options{Encoding: name}, ".")
		wantArticles(t, docs, err, Document{Text: text2}, Document{Text: tiny}, Document{Text: "海"})
	}
}
