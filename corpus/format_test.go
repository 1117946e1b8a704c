package corpus

import (
	"archive/zip"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
)

// textSamples hold the two articles, by file name.
var textSamples = map[string]string{
	"lines.jsonl":     jsonLines,
	"lines.json":      jsonLines,
	"joined.jsonl":    "\n" + strings.Replace(jsonLines, "\n", "\n\n\uFEFF", 1),
	"nan.jsonl":       strings.ReplaceAll(jsonLines, "}", `, "a": NaN, "b": -Infinity, "c": "\"NaN"}`),
	"array.json":      fill(`[{"Headline": "$T1", "BODY": $Q1, "x": NaN},` + "\n" + `{"Headline": "$T2", "BODY": $Q2}]`),
	"wrapped.json":    fill(`{"text": "成功", "data": {"list": [{"标题": "$T1", "正文": $Q1}, {"标题": "$T2", "正文": $Q2}]}}`),
	"spring.json":     fill(`{"content": [{"title": "$T1", "content": $Q1}, {"title": "$T2", "content": $Q2}]}`),
	"keyed.json":      fill(`{"a": {"title": "$T1", "text": $Q1}, "b": {"title": "$T2", "text": $Q2}}`),
	"pandas.json":     fill(`{"title": {"0": "$T1", "1": "$T2"}, "text": {"0": $Q1, "1": $Q2}}`),
	"pretty.jsonl":    fill("{\n\"title\": \"$T1\",\n\"text\": $Q1\n}\n{\n\"title\": \"$T2\",\n\"text\": $Q2\n}\n"),
	"nested.jsonl":    fill(`{"_source": {"title": "$T1", "text": $Q1}}` + "\n" + `{"meta": {"title": "$T2"}, "text": $Q2}`),
	"comments.jsonl":  strings.ReplaceAll(jsonLines, `{`, `{"comments": [{"text": "好文章"}], "summary": "摘要", `),
	"blocks.jsonl":    fill(`{"title": "$T1", "body": ` + strings.ReplaceAll(`["`+text1+`"]`, "\n", `", "`) + "}\n" + `{"title": "$T2", "body": [{"type": "p", "text": $Q2}]}`),
	"twice.jsonl":     fill(`{"title": "$T1", "text": $Q1}` + "\n" + `{"title": "$T2", "text": $Q2, "content": "<p>$B2</p>"}`),
	"comma.csv":       separated(',', rowsOf),
	"semicolon.csv":   "sep=;\n" + separated(';', rowsOf),
	"tab.tsv":         separated('\t', rowsOf),
	"pipe.csv":        separated('|', rowsOf),
	"joined.csv":      separated(',', rowsOf[:2]) + separated(',', [][]string{rowsOf[0], rowsOf[2]}),
	"titled.csv":      fill("新闻,,\n导出于三月,,\n,,\n序号, 新闻标题 ,正文（必填）\n1,$T1,\"$B1\"\n,,\n\n2,$T2,$B2\n共2条\n"),
	"rss.xml":         fill(`<?xml version="1.0" encoding="gb2312"?><rss><channel><title>新闻网</title><description>每天的新闻</description><image><title>标志</title></image><item><title>$T1</title><description>摘要</description><content:encoded><![CDATA[<p>$B1</p>]]></content:encoded></item><item><title>$T2</title><link>http://a/?b&c</link><description>&lt;p&gt;$B2&lt;/p&gt;</description><media:content><media:title>图</media:title></media:content></item></channel></rss>`),
	"atom.xml":        fill(`<feed xmlns="http://www.w3.org/2005/Atom"><title>新闻网</title><entry><title>$T1</title><content type="xhtml"><div><p>$B1</p></div></content></entry><entry><title>$T2</title><summary>$B2</summary></entry></feed>`),
	"articles.xml":    fill(`<articles><article title="$T1"><text>$B1</text></article><article><head><title>$T2</title></head><body><p>` + strings.Replace(text2, "教育", "<b>教育</b>", 1) + `</p></body></article></articles>`),
	"solr.xml":        fill(`<?xml version="1.0"?><add><doc><field name="title">$T1</field><field name="text">$B1</field></doc><doc><field name="title">$T2</field><field name="text">$B2</field></doc></add>`),
	"sogou.dat":       fill("<doc>\n<url>http://a/?b&c</url>\n<contenttitle>$T1</contenttitle>\n<content>" + strings.ReplaceAll(text1, "\n", "\uE40C") + "</content>\n</doc>\n<doc><contenttitle>$T2</contenttitle><content>$B2</content></doc>\n"),
	"wikiextract.dat": fill("<doc id=\"1\" url=\"u\" title=\"$T1\">\n$T1\n\n$B1\n</doc>\n<doc id=\"2\" title=\"$T2\">\n$T2\n\n$B2\n</doc>\n"),
	"trec.sgml":       fill("<DOC>\n<DOCNO>1</DOCNO>\n<HEADLINE>$T1</HEADLINE>\n<TEXT>\n<P>$B1</P>\n</TEXT>\n</DOC>\n<DOC>\n<HEADLINE>$T2</HEADLINE>\n<TEXT>$B2</TEXT>\n</DOC>\n"),
}

// articleSamples hold the first article.
var articleSamples = map[string]string{
	"plain.txt":    fill("$T1\n\n　　$B1\n"),
	"labels.txt":   fill("链接：http://a/\n标题：\n$T1\n内容：\n$B1\n"),
	"brackets.txt": fill("【 日  期 】20240313\n【 标  题 】$T1\n【 正  文 】\n$B1\n"),
	"object.json":  fill("{\n  \"title\": \"$T1\",\n  \"content\": $Q1\n}"),
	"page.html": fill(`<!DOCTYPE html><title>$T1 - 新闻网</title><script>var a = "<p>脚本"</script><nav>首页</nav><ul><li><a href=b>体育</a></li></ul><h1>$T1</h1><p>` +
		strings.NewReplacer("\n", "<br>", "海研院", "<a href=x>海研</a>院", "今天", "今\n  天", "30", "&#51;0").Replace(text1) + `<!-- 注释 --><footer>版权</footer>`),
	"post.md": fill("---\ntitle: \"$T1\"\ntags:\n  - 海洋\n---\n\n# $T1\n\n{{< video src=\"a\" >}}\n\n" +
		strings.NewReplacer("\n", "\n\n> ", "海研院", "[海研院](http://a/新闻)", "今天表示，", "**今天表示，**").Replace(text1) + "\n![图](a.png)\n"),
}

// savings are ways in which the same text file gets saved.
var savings = map[string]func(string) string{
	"as it is": func(s string) string { return s },
	"CRLF":     func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
	"CR":       func(s string) string { return strings.ReplaceAll(s, "\n", "\r") },
	"BOM":      func(s string) string { return "\uFEFF" + s },
	"NULs":     func(s string) string { return strings.ReplaceAll(s, "研", "研\x00") + "\x00" },
	"UTF-16LE": func(s string) string { return encode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), s) },
	"UTF-16BE": func(s string) string { return encode(unicode.UTF16(unicode.BigEndian, unicode.UseBOM), s) },
	"gzip":     gzipped,
	"GB18030": func(s string) string {
		parts := strings.Split(s, sogouParagraph)
		for i := range parts {
			parts[i] = encode(simplifiedchinese.GB18030, parts[i])
		}
		return strings.Join(parts, "\xfd\xa3")
	},
}

func TestEveryTextFormatGivesTheSameArticlesHoweverSaved(t *testing.T) {
	for n, samples := range []map[string]string{articleSamples, textSamples} {
		for name, content := range samples {
			for how, save := range savings {
				t.Run(name+"/"+how, func(t *testing.T) {
					docs, _, err := readOne(t, Options{}, name, save(content))
					wantArticles(t, docs, err, articles[:n+1]...)
				})
			}
		}
	}
}

func TestFormatsAreKnownWithoutAFileName(t *testing.T) {
	for n, samples := range []map[string]string{articleSamples, textSamples} {
		for name, content := range samples {
			t.Run(name, func(t *testing.T) {
				docs, _, err := readPaths(t, Options{Stdin: strings.NewReader(content)}, "-")
				wantArticles(t, docs, err, articles[:n+1]...)
			})
		}
	}
}

func TestTextThatStartsLikeAnotherFormatIsText(t *testing.T) {
	for _, start := range []string{"[本报讯]", "{简讯}", "<红楼梦>", "新闻,", "BMW", "BZh", "PAR1", "内容提要："} {
		docs, _, err := readOne(t, Options{}, "a.txt", start+text1)
		wantArticles(t, docs, err, Document{Text: start + text1})
	}
}

type parquetArticle struct {
	ID         int64
	Date       int32 `parquet:"date,date"`
	Meta       struct{ Title string }
	Paragraphs []string  `parquet:"paragraphs,list"`
	Vector     []float32 `parquet:"vector,list"`
}

func packedSamples() map[string]string {
	type flat struct {
		Title string
		Text  *string
	}
	first, second := text1, text2
	table := parquetOf(flat{title1, &first}, flat{"", nil}, flat{title2, &second})
	lines := slices.Collect(strings.Lines(jsonLines))
	return map[string]string{
		"a.jsonl.zst":  zstded(jsonLines),
		"a.jsonl.xz":   xzed(jsonLines),
		"members.gz":   gzipped(lines[0]) + gzipped(lines[1]),
		"a.parquet":    table,
		"a.xlsx":       workbook([][]string{{"说明"}, {"这是导出的新闻。"}}, slices.Concat([][]string{{"三月新闻"}, {}}, rowsOf)),
		"a.zip":        zipped("__MACOSX/._a", "\x00\x05", "新闻/a.txt", articleSamples["plain.txt"], "README", "notes", "\xb6\xfe.json", lines[1]),
		"a.tar":        tarred("./a.json", lines[0], "./b.json", lines[1]),
		"a.tgz":        gzipped(tarred("a.zip", zipped("a.xlsx", workbook(rowsOf)))),
		"parquet.zip":  zipped("a.parquet", table),
		"deep.tar.zst": zstded(tarred("a.csv.gz", gzipped(separated(',', rowsOf)))),
	}
}

func TestPackedFilesGiveTheSameArticles(t *testing.T) {
	for name, content := range packedSamples() {
		t.Run(name, func(t *testing.T) {
			docs, _, err := readOne(t, Options{}, name, content)
			wantArticles(t, docs, err, articles...)
			docs, _, err = readPaths(t, Options{Stdin: strings.NewReader(content)}, "-")
			wantArticles(t, docs, err, articles...)
		})
	}
}

func TestBzip2IsRead(t *testing.T) {
	const packed = "\x42\x5a\x68\x39\x31\x41\x59\x26\x53\x59\x71\xc5\x63\xb3\x00\x00\x03\x00\x39\x04\x20\x50\x00\x02\x80\x01\xa0\x20\x00\x31\x06\x4c\x41\x00\xd3\x6a\x58\x68\xd8\x78\xbb\x92\x29\xc2\x84\x83\x8e\x2b\x1d\x98"
	docs, _, err := readOne(t, Options{}, "wiki_00.bz2", packed)
	wantArticles(t, docs, err, Document{Text: "海研院"})
}

func TestACutOffFileIsNeverAShorterCorpus(t *testing.T) {
	samples := packedSamples()
	delete(samples, "members.gz") // Its first half is a whole file.
	for _, name := range []string{"array.json", "rss.xml"} {
		samples[name] = textSamples[name]
	}
	for name, content := range samples {
		t.Run(name, func(t *testing.T) {
			if name == "a.tar" {
				content = content[:len(content)-512] // One closing block is enough.
			}
			for size := 8; size < len(content); size += 8 * (1 + len(content)/2500) {
				if _, _, err := readNamed(t, Options{SkipBad: true}, name, content[:size]); err == nil {
					t.Fatalf("no error for the first %d of %d bytes", size, len(content))
				}
			}
		})
	}
}

func TestADamagedSheetIsNotAShorterOne(t *testing.T) {
	book := workbook(rowsOf)
	var parts []string
	for _, f := range must(zip.NewReader(strings.NewReader(book), int64(len(book)))).File {
		part, _, _ := strings.Cut(string(must(io.ReadAll(must(f.Open())))), `<row r="3"`)
		parts = append(parts, f.Name, part)
	}
	_, _, err := readOne(t, Options{}, "a.xlsx", zipped(parts...))
	wantError(t, err, "a.xlsx: the file is cut off", "")
}

func TestLabelsComeWithTheArticle(t *testing.T) {
	record := parquetArticle{ID: 7, Date: 19795, Paragraphs: strings.Split(text1, "\n"), Vector: []float32{1, 2}}
	record.Meta.Title = title1
	for name, c := range map[string]struct{ content, category string }{
		"a.parquet": {parquetOf(record), ""},
		"a.jsonl":   {fill(`{"_id": 7, "url": "u", "title": "$T1", "text": $Q1, "category": "科技", "author": {"id": 1}, "publish_time": 1710262800}`), "科技"},
		"a.csv":     {fill("編號,發布時間,類別,標題,內文\n7,2024年3月13日 22:47,科技,$T1,\"$B1\""), "科技"},
	} {
		docs, _, err := readOne(t, Options{}, name, c.content)
		want := Document{ID: "7", Title: title1, Text: text1, Category: c.category, Date: "2024-03-13"}
		if err != nil || !slices.Equal(docs, []Document{want}) {
			t.Errorf("%s: got %q, %v", name, docs, err)
		}
	}
}

func TestFilesLargerThanARecordAreStreamed(t *testing.T) {
	const n = 5 * releaseBytes / len(text1)
	for name, content := range map[string]string{
		"array.json":   fill(`[` + strings.Repeat(`{"title": "$T1", "text": $Q1},`, n) + `null]`),
		"wrapped.json": fill(`{"title": "导出", "data": [` + strings.Repeat(`{"title": "$T1", "comments": [{"text": "好"}], "text": $Q1},`, n) + `null], "note": "完"}`),
		"feed.xml":     fill(`<rss><channel><title>新闻网</title><description>新闻</description>` + strings.Repeat("<item><title>$T1</title><description>$B1</description></item>\n", n) + `</channel></rss>`),
	} {
		t.Run(name, func(t *testing.T) {
			folder(t, name, content)
			c := must(Open([]string{name}, Options{}))
			got := 0
			for d, err := range c.Documents(t.Context()) {
				wantArticles(t, []Document{d}, err, articles[0])
				if read, total := c.Progress(); got == 0 && read > total/2 {
					t.Fatalf("the first article came after %d of %d bytes", read, total)
				}
				got++
			}
			if got != n {
				t.Errorf("got %d articles, want %d", got, n)
			}
		})
	}
}

func TestUnescapedQuotesStayInTheirCell(t *testing.T) {
	texts := []string{`"海研院"是简称。`, `屏幕有5"宽。`, text2}
	content, want := "id\ttext\tnote\n", []Document{}
	for i, text := range texts {
		content, want = content+fmt.Sprintf("%d\t%s\t\n", i, text), append(want, Document{Text: text})
	}
	docs, _, err := readOne(t, Options{}, "a.tsv", content)
	wantArticles(t, docs, err, want...)
}

func TestOneColumnMayHoldCommas(t *testing.T) {
	docs, _, err := readOne(t, Options{}, "a.csv", "text\n甲,乙;丙。\n")
	wantArticles(t, docs, err, Document{Text: "甲,乙;丙。"})
}
