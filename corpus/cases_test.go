package corpus

import (
	"bytes"
	"fmt"
	"net/http/httputil"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
)

// The two articles of the files in testdata.
const (
	institute = "海岚工业研究院（以下简称“海研院”）今天发布了新型电池。海研院表示，产品将在明年量产。"
	harbour   = "星浦港务管理局（以下简称“星港局”）昨天公布了全年数据。星港局称，集装箱业务增长一成。"
)

func TestCorporaAsPeopleHaveThemGiveCleanArticles(t *testing.T) {
	const open = "北京大学昨天宣布，三十间实验室将在周末向中学生开放。"
	whole, bare := []Document{{Text: institute + "\n" + harbour}}, []Document{{Text: institute}, {Text: harbour}}
	titled := []Document{{Title: "海岚大学新校区启用", Text: institute}, {Title: "星浦港吞吐量创新高", Text: harbour}}
	for _, c := range []struct {
		name string
		opts Options
		want []Document
	}{
		{"spaced.txt", Options{}, whole},
		{"tagged.txt", Options{}, whole},
		{"label-tab-text.txt", Options{}, bare},
		{"label-tab-text.txt", Options{TextField: "2"}, bare},
		{"toutiao.txt", Options{}, bare},
		{"toutiao.txt", Options{TextField: "4"}, bare},
		{"pages.warc", Options{}, titled},
		{"pages.warc.wet.gz", Options{}, titled},
		{"pages-mixed.warc", Options{}, titled},
		{"scrapy-lists.json", Options{}, titled},
		{"solr-add.xml", Options{}, titled},
		{"wiki.xml", Options{}, []Document{
			{Title: "海岚工业研究院", Text: "海岚工业研究院（简称海研院）是位于海岚的科研机构。"}, {Title: "星浦港", Text: "星浦港由星浦港务管理局（简称星港局）管理。"},
		}},
		{"wikiextractor.txt", Options{}, []Document{{Title: "海洋研究院", Text: "海洋研究院（简称海研院）是一所研究机构，位于青岛。"}}},
		{"weibo-crawler.csv", Options{TextFields: []string{"正文", "源微博正文"}}, []Document{bare[0], {Text: "转发微博\n" + harbour}}},
		{"baike_qa.json", Options{TextFields: []string{"desc", "answer"}}, []Document{
			{Title: titled[0].Title + "？", Text: institute}, {Title: titled[1].Title + "？", Text: "请问有人知道吗\n" + harbour},
		}},
		{"spark-quotes.csv", Options{}, []Document{
			{Title: "北大成立研究院", Text: `他说"北大很好",北京大学（简称北大）今天宣布成立新的研究院。`}, {Title: "中科院发布成果", Text: "中国科学院（简称中科院）发布了最新的研究成果。"},
		}},
		{"quote.tsv", Options{}, []Document{
			{Title: "甲", Text: `"我们准备好了，北京大学校长昨天说。`}, {Title: "乙", Text: "中国科学院发布报告。"},
			{Title: "丙", Text: "中央研究院今天开会。"}, {Title: "丁", Text: `新手机的屏幕是6.1"`},
		}},
		{"unclosed-nav.html", Options{}, []Document{{Title: "北大新闻", Text: "首页\n" + open}}},
		{"mixed", Options{Encoding: "gbk"}, []Document{{Text: open}, {Text: "北大开学了。"}}},
		{"pages", Options{SkipBad: true}, []Document{{Text: open}}},
		{"empty.parquet", Options{}, nil},
	} {
		t.Run(c.name, func(t *testing.T) {
			docs, _, err := readPaths(t, c.opts, filepath.Join("testdata", c.name))
			wantArticles(t, docs, err, c.want...)
		})
	}
}

func TestTablesKeepTheirDays(t *testing.T) {
	for name, want := range map[string]string{
		"d1904.xlsx":          "2024-03-05 2024-03-06",
		"int96.parquet":       "2024-03-05 2024-03-06",
		"empty-group.parquet": "2024-03-05 2024-03-06 2024-03-05 2024-03-06",
	} {
		docs, _, err := readPaths(t, Options{}, filepath.Join("testdata", name))
		var got []string
		for _, d := range docs {
			got = append(got, d.Date)
		}
		if err != nil || strings.Join(got, " ") != want {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
	type row struct {
		Text string
		Date time.Time `parquet:"date,timestamp(millisecond:local)"`
	}
	docs, _, err := readOne(t, Options{}, "a.parquet", parquetOf(row{text2, time.Date(2024, 3, 5, 23, 0, 0, 0, time.UTC)}))
	if err != nil || docs[0].Date != "2024-03-05" {
		t.Errorf("got %v, %v", docs, err)
	}
}

func TestAFieldWithMoreChineseIsNamed(t *testing.T) {
	for name, field := range map[string]string{"baike_qa.json": "answer", "weibo-crawler.csv": "源微博正文", "solr-add.xml": ""} {
		_, report, err := readPaths(t, Options{}, filepath.Join("testdata", name))
		if notes := strings.Join(report.Notes(), "\n"); err != nil || strings.Contains(notes, "the field "+field) != (field != "") {
			t.Errorf("%s: got %q, %v", name, notes, err)
		}
	}
}

func TestMarkupWithoutAReaderIsRefused(t *testing.T) {
	dump := string(must(os.ReadFile("testdata/dump.sql")))
	for name, c := range map[string][2]string{
		"dump.sql":  {dump, "export"},
		"ctb.txt":   {"<S ID=1>\n( (IP (NP-SBJ (PN 他))\n  (VP (VV 来)) (PU 。)) )\n", "NLTK"},
		"dump.txt":  {encode(simplifiedchinese.GBK, dump), "export"},
		"sqlite.gz": {gzipped(fill("PRAGMA foreign_keys=OFF;\nINSERT INTO news VALUES('$B2');")), "export"},
		"tree.txt":  {"# text = 他来\n1\t他\t他\tPRON\t_\t_\t2\tnsubj\t_\t_\n2\t来\t来\tVERB\t_\t_\t0\troot\t_\t_\n", "sed"},
	} {
		_, _, err := readOne(t, Options{}, name, c[0])
		wantError(t, err, name+": ", c[1])
	}
}

func TestSegmentedTextIsJoinedHoweverWritten(t *testing.T) {
	words := strings.Fields("海洋 研究院 （ 簡稱 海研院 ） 今天 在 New York 表示 ， 調查 已經 完成 ， 共有 3 . 5 萬 人 參加 了 這 次 的 調查 。")
	const want = "海洋研究院（簡稱海研院）今天在New York表示，調查已經完成，共有3.5萬人參加了這次的調查。"
	for _, suffix := range []string{" ", "  ", "\t", "　", "\u00A0", "|", "/", "/ ", "/n ", "/ude1  ", "_NN ", "#NR ", "(Na)　", "/n]nt ", "/n]/nz "} {
		line := strings.Join(words, suffix) + suffix
		for name, content := range map[string]string{
			"a.txt":    line + "\n" + line,
			"big5.txt": encode(traditionalchinese.Big5, strings.ReplaceAll(line+"\n"+line, "\u00A0", " ")),
			"a.jsonl":  strings.NewReplacer("\t", `\t`).Replace(`{"text": ["` + line + `", "` + line + `"]}`),
		} {
			t.Run(name+suffix, func(t *testing.T) {
				docs, _, err := readOne(t, Options{}, name, content)
				wantArticles(t, docs, err, Document{Text: want + "\n" + want})
			})
		}
	}
	docs, _, err := readOne(t, Options{}, "a.csv", "title,text\n调查 完成   结果 公开,他 说 ， 调查 已经 完成 了 。\n预算 通过,市府 同意\n")
	wantArticles(t, docs, err, Document{Title: "调查完成 结果公开", Text: "他说，调查已经完成了。"}, Document{Title: "预算通过", Text: "市府同意"})
}

func TestSegmentedTextMayStandInMarkup(t *testing.T) {
	for _, text := range []string{"<p>他 說 ， 調查 已經 完成 了 。</p>", "<p>他/r 說/v ，/w 調查/n 已經/d 完成/v 了/u 。/w</p>", "</x p/eng >/x 他/r 說/v ，/x 調查/n 已經/d 完成/v 了/u 。/x &/x nbsp/eng ;/x"} {
		if got := clean(text); got != "他說，調查已經完成了。" {
			t.Errorf("%s: got %q", text, got)
		}
	}
}

func TestAWordOnEachLineIsJoined(t *testing.T) {
	const want = "海研院今天在New York表示，調查完成。\n他來了。"
	for _, tags := range []string{"", " B-ORG", "\tNN\tO", "/n"} {
		content := ""
		for _, sentence := range []string{"海研院 今天 在 New York 表示 ， 調查 完成 。", "他 來 了 。"} {
			content += strings.ReplaceAll(sentence+" ", " ", tags+"\n") + "\n"
		}
		docs, _, err := readOne(t, Options{}, "train.bio", content)
		wantArticles(t, docs, err, Document{Text: want})
	}
	if list := "北京\n上海\n广州\n深圳\n天津\n重庆"; clean(list) != list {
		t.Errorf("got %q", clean(list))
	}
}

func TestALabelledLineIsAnArticleWhateverItsTextHolds(t *testing.T) {
	texts := []string{institute, `他说"好", 然后;走了,` + harbour, `"引文,` + harbour, harbour}
	for _, separator := range []string{",", ";", "\t"} {
		for _, labels := range [][]string{{"1", "0", "1", "2"}, {"财经", "科技", "财经", "科技"}, {"7" + separator + "a", "8" + separator + "b", "9" + separator + "c", "10" + separator + "d"}} {
			var content string
			var want []Document
			for i, text := range slices.Repeat(texts, 10) {
				content, want = content+labels[i%4]+separator+text+"\n", append(want, Document{Text: text})
			}
			for name, opts := range map[string]Options{"a.txt": {}, "a.csv": {}, "named.txt": {TextField: fmt.Sprint(strings.Count(labels[0], separator) + 2)}} {
				t.Run(name+labels[0]+separator, func(t *testing.T) {
					docs, _, err := readOne(t, opts, name, content)
					wantArticles(t, docs, err, want...)
				})
			}
		}
	}
	docs, _, err := readOne(t, Options{}, "after.txt", institute+",1\n"+harbour+",0\n")
	wantArticles(t, docs, err, Document{Text: institute}, Document{Text: harbour})
	_, _, err = readOne(t, Options{}, "headed.txt", "label\ttext_a\n1\t"+institute+"\n0\t"+harbour+"\n")
	wantError(t, err, "headed.txt: ", "--text-field")
	prose := "昨天," + institute + "\n据悉," + harbour
	docs, _, err = readOne(t, Options{}, "prose.txt", prose)
	wantArticles(t, docs, err, Document{Text: prose})
}

func TestSpacesInRunningTextStay(t *testing.T) {
	for _, text := range []string{
		"出席的有： 张三 李四 王五 赵六 孙七 周八 吴九 郑十。", "调查完成 结果公开 市府同意 预算通过", "他说， 调查已经完成， 结果将在下个月公开。 市府同意。",
		"时速 30 km/h 的 A/B 测试，在 2024 年完成。", "北京/上海/广州/深圳", "海洋研究院(ORI) 市政府(CG) 今天宣布，调查已经完成。",
	} {
		if got := clean(text); got != text {
			t.Errorf("got %q", got)
		}
	}
}

func TestLinesWithFieldsNeedNoHeader(t *testing.T) {
	long := strings.Repeat(text2, 100)
	for _, separator := range []string{"\t", "|", "|||", "_!_", "\x01", "###"} {
		content := strings.ReplaceAll(fill("6552431613437805063·news_story·2024-03-13·$T1·"+long+"\n2·体育·2024-03-14·$T2·\"$B2\n"), "·", separator)
		for name, content := range map[string]string{"a.txt": content, "gbk": encode(simplifiedchinese.GB18030, content)} {
			docs, _, err := readOne(t, Options{}, name, content)
			want := []Document{{name + ":1", title1, long, "news_story", "2024-03-13"}, {name + ":2", title2, `"` + text2, "体育", "2024-03-14"}}
			if err != nil || !slices.Equal(docs, want) {
				t.Errorf("%q: got %.40q, %v", separator, docs, err)
			}
		}
	}
	docs, _, err := readOne(t, Options{}, "titled.txt", fill("# Exported in March\n科技\t$B2\n----\n體育\t$B2\n"))
	wantArticles(t, docs, err, Document{Text: text2}, Document{Text: text2})
	docs, _, err = readOne(t, Options{}, "indented.txt", fill("\t$B2\n\t$B2\n"))
	wantArticles(t, docs, err, Document{Text: text2 + "\n" + text2})
}

func TestListsOfParagraphsAndOfTextNodesAreToldApart(t *testing.T) {
	for list, want := range map[string]string{
		`["小标题", "（一）调查完成。", "结果公开。"]`:           "小标题\n（一）调查完成。\n结果公开。",
		`["海研院", "說，共有", "30", "人。", "結果", "。"]`: "海研院說，共有30人。\n結果。",
	} {
		docs, _, err := readOne(t, Options{}, "a.jsonl", `{"text": `+list+`}`)
		wantArticles(t, docs, err, Document{Text: want})
	}
}

func TestWikitextLeavesItsProse(t *testing.T) {
	for markup, want := range map[string]string{
		"{{框|a={{b|[[丙]]}}}}'''甲'''（{{lang-en|ORI}}）是[[乙 (市)|乙]]的<ref name=a/>丁<ref>注</ref>。": "甲（ORI）是乙的丁。",
		"[[File:a.jpg|thumb|[[圖]]說]]\n== 歷史 ==\n* 甲[http://a.b 乙]\n[[Category:丙]][[en:A]]":    "歷史\n甲乙",
		"甲\n{| class=a\n|-\n| 表 || {{b|}}\n|}\n乙-{H|zh-cn:丙;}--{丁}--{zh-tw:軟體; zh-cn:软件}-{{戊": "甲\n乙丁軟體",
		"甲[[乙]丙\n\n丁{{戊|己\n\n[[庚]]": "甲\n丁\n庚",
	} {
		if got := clean(stripWikitext(markup)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func warcRecord(kind, contentType, block string) string {
	return fmt.Sprintf("WARC/1.1\r\nWARC-Type: %s\r\nWARC-Target-URI: http://example.org/a\r\nContent-Type: %s\r\nContent-Length: %d\r\n\r\n%s\r\n\r\n", kind, contentType, len(block), block)
}

func TestAWebArchiveGivesOnlyItsPages(t *testing.T) {
	response := func(head, body string) string {
		return warcRecord("response", "application/http;msgtype=response", "HTTP/1.1 "+head+"\r\n\r\n"+body)
	}
	var chunked bytes.Buffer
	w := httputil.NewChunkedWriter(&chunked)
	must(w.Write([]byte(gzipped(encode(traditionalchinese.Big5, "<p>"+traditional)))))
	check(w.Close())
	records := []string{
		warcRecord("warcinfo", "application/warc-fields", "description: "+text2),
		response("404 Not Found\r\nContent-Type: text/html", "<p>"+text2),
		response("200 OK\r\nContent-Type: image/png", "\x89PNG\xff"),
		response("200 OK\r\nContent-Type: text/html\r\nTransfer-Encoding: chunked\r\nContent-Encoding: gzip", chunked.String()+"\r\n"),
		response("200 OK\r\nContent-Type: text/html", "<p>caf\xe9</p>"),
	}
	var members string
	for _, r := range records {
		members += gzipped(r)
	}
	_, _, err := readOne(t, Options{}, "a.warc.gz", members)
	wantError(t, err, "a.warc.gz:5: http://example.org/a: text does not decode", "--skip-bad")
	docs, _, err := readPaths(t, Options{SkipBad: true}, "a.warc.gz")
	wantArticles(t, docs, err, Document{Text: traditional})
	for _, size := range []int{20, 60, len(records[3]) - 20} {
		_, _, err = readOne(t, Options{SkipBad: true}, "a.warc", records[0]+records[3][:size])
		wantError(t, err, "a.warc:2: ", "")
	}
}

func TestAnUnreadableFileAmongOthersStopsTheRunOrIsCounted(t *testing.T) {
	for name, content := range map[string]string{
		"a.gz": gzipped(text1)[:30], "a.html": strings.Repeat("<div>甲", 600), "a.txt": "\xb6\xfe", "a.csv": "编号,稿子\n1,甲\n",
		"a.zip": zipped("a.xml", "<rss>甲<"), "link": "",
	} {
		folder(t, "in/"+name, content, "in/z.jsonl", jsonLines)
		if name == "link" {
			if check(os.Remove("in/link")); os.Symlink("nowhere", "in/link") != nil {
				continue
			}
		}
		_, _, err := readPaths(t, Options{}, "in")
		wantError(t, err, filepath.Join("in", name), "with --skip-bad")
		docs, report, err := readPaths(t, Options{SkipBad: true}, "in")
		wantArticles(t, docs, err, articles...)
		if want := "skipped 1 unreadable file, first " + filepath.Join("in", name); !strings.HasPrefix(report.Notes()[0], want) {
			t.Errorf("got %q", report.Notes())
		}
	}
}

func TestIDsHoldNoPathOfTheMachine(t *testing.T) {
	folder(t, "home/news/2024/a.zip", zipped("b.jsonl", jsonLines), "home/news/.c", text1, "home/news/list.db.articles", text1, "home/d.txt", text1)
	dir := filepath.Join(must(os.Getwd()), "home")
	paths := []string{filepath.Join(dir, "news"), filepath.Join(dir, "d.txt")}
	docs, _, err := readPaths(t, Options{}, paths...)
	var ids []string
	for _, d := range docs {
		ids = append(ids, d.ID)
	}
	if err != nil || !slices.Equal(ids, []string{"2024/a.zip/b.jsonl:1", "2024/a.zip/b.jsonl:2", "d.txt"}) {
		t.Errorf("got %q, %v", ids, err)
	}
	if got := must(Open(paths, Options{})).Files(); !slices.Equal(got, []string{filepath.Join(dir, "news/2024/a.zip"), paths[1]}) {
		t.Errorf("got %q", got)
	}
}

func TestFilesReadInParallelComeInOrderUpToTheFirstFault(t *testing.T) {
	var files []string
	for i := range 60 {
		files = append(files, fmt.Sprintf("%02d.jsonl", i), strings.Repeat(jsonLines, 1+i%7*200))
	}
	files[2*50+1], files[2*55+1] = "{\"甲", "{\"乙"
	folder(t, files...)
	docs, report, err := readPaths(t, Options{}, ".")
	wantError(t, err, "50.jsonl:1:", "")
	if len(report.Inputs) != 50 || report.Documents != len(docs) || !slices.IsSortedFunc(docs, func(a, b Document) int { return strings.Compare(a.ID[:2], b.ID[:2]) }) {
		t.Errorf("got %d documents and %v", len(docs), report)
	}
}

func BenchmarkSmallFiles(b *testing.B) {
	var files []string
	for i := range 5000 {
		files = append(files, fmt.Sprint(i, ".txt"), title1+strings.Repeat("\n"+text2, 20))
	}
	folder(b, files...)
	b.SetBytes(int64(5000 * len(files[1])))
	for b.Loop() {
		_, _, err := readPaths(b, Options{}, ".")
		check(err)
	}
}
