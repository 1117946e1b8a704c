package corpus

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestCleanLeavesWhatAReaderSees(t *testing.T) {
	for raw, want := range map[string]string{
		"<P class=a>海<b>研</b>院</P><p>市府<br/>北理工":              "海研院\n市府\n北理工",
		"甲<script>if (a<b) f('乙')</script><!-- 丙 -->丁":        "甲丁",
		"<ruby>海<rt>hǎi</rt></ruby>研院":                        "海研院",
		"&lt;p&gt;海&amp;nbsp;研&#38498;&lt;/p&gt;":             "海 研院",
		"海<U+7814>院\x1b[32m":                                  "海研院",
		"甲<iframe src=x>乙<script>丙</iframe":                   "甲乙丙",
		"海\u200b研\uFEFF院\u00ad\x00\x07\u202e":                 "海研院",
		"２０２４年ＧＤＰ，（增长）":                                       "2024年GDP，（增长）",
		"　　甲。 \r\n\r\n\t乙。\u2028丙。":                           "甲。\n乙。\n丙。",
		"<红楼梦>和<Halo>，S&P 500，a<b的时候，c>d，<a tale of two>，1<2": "<红楼梦>和<Halo>，S&P 500，a<b的时候，c>d，<a tale of two>，1<2",
		"甲<!--乙</丙": "甲<!--乙</丙",
	} {
		if got := clean(raw); got != want {
			t.Errorf("clean(%q) = %q, want %q", raw, got, want)
		}
	}
}

func wrap(text string, width int, measure func(string) int, lineEnd string) string {
	var b strings.Builder
	for paragraph := range strings.SplitSeq(text, "\n") {
		line := "　　"
		for _, r := range paragraph {
			if measure(line+string(r)) > width {
				b.WriteString(line + lineEnd)
				line = ""
			}
			line += string(r)
		}
		b.WriteString(line + lineEnd)
	}
	return b.String()
}

func TestWrappedLinesAreJoinedAtAnyWidth(t *testing.T) {
	text := strings.Repeat(text2, 5) + "\n小标题\n" + strings.ReplaceAll(strings.Repeat(text1, 4), "\n", "")
	sentences := strings.NewReplacer("。\n", "。").Replace
	for width := 12; width <= 80; width++ {
		for _, wrapped := range []string{
			wrap(text, width, func(s string) int { return len([]rune(s)) }, "\n"),
			wrap(text, 2*width, columns, "\n"),
			wrap(text, 12+width/2, func(s string) int { return len([]rune(s)) }, "\n\n"),
		} {
			if got := clean(wrapped); sentences(got) != sentences(text) {
				t.Fatalf("at width %d got\n%s", width, got)
			}
		}
	}
}

func TestLinesThatAreNotWrappedStayApart(t *testing.T) {
	for _, text := range []string{
		strings.Repeat(title1+"\n", 20) + title1,
		strings.Repeat("海洋研究院今天公布了第一次调查的结果\n", 5) + "以上是今天的新闻。",
		strings.Repeat("海洋研究院，今天公布结果\n"+text2+"\n", 5) + text2,
		text2 + "（记者报道）\n" + title1,
	} {
		if got := clean(text); got != text {
			t.Errorf("got\n%s", got)
		}
	}
}

func TestDatesAreReadOrLeftEmpty(t *testing.T) {
	for _, s := range []string{
		"2024-03-13", "2024/3/13 8:00", "2024-03-13T23:00:00Z", "２０２４年３月１３日22:47", "20240313", "20240313120000",
		"113/03/13", "民國113年3月13日", "13.03.2024", "3/13/2024", "45364", "45364.5", "1710262800000",
		"Wed, 13 Mar 2024 07:40:00 +0800", "March 13, 2024", "13 Mar 2024 20:30",
	} {
		if got := ParseDate(s); got != "2024-03-13" {
			t.Errorf("ParseDate(%q) = %q", s, got)
		}
	}
	for _, s := range []string{"01/02/2024", "2024-02-30", "2024", "昨天", "NaN"} {
		if got := ParseDate(s); got != "" {
			t.Errorf("ParseDate(%q) = %q", s, got)
		}
	}
}

func TestWindowsLoseNothing(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		units := rapid.SliceOfN(rapid.SampledFrom([]string{"海", "𠮷", "研a", "院。", "说，", "好。”", "完。\n", "题\n"}), 1, 12).Draw(r, "units")
		text := "始。" + strings.Repeat(strings.Join(units, ""), rapid.IntRange(1, 4000).Draw(r, "times"))
		docs, _, err := readPaths(t, Options{Stdin: strings.NewReader(text)}, "-")
		if err != nil || joinTexts(docs) != strings.ReplaceAll(text, "\n", "") {
			r.Fatalf("the text changed: %v", err)
		}
		for _, d := range docs {
			checkDocument(t, d)
		}
	})
}

func TestALineOfAnyLengthIsCutIntoWindows(t *testing.T) {
	text := strings.Repeat("海洋研究院", textChunk/5)
	docs, report, err := readOne(t, Options{}, "a.txt", text)
	if err != nil || joinTexts(docs) != text || report.Articles != 1 || docs[1].ID != "a.txt#2" || len(docs[0].Text) > maxWindow {
		t.Errorf("got %v, %v", report, err)
	}
}

func TestJoinedArticlesAreCutAtTheirHeadlines(t *testing.T) {
	article := title1 + "\n" + strings.Repeat(text2+"\n", 10)
	docs, _, err := readOne(t, Options{}, "a.txt", strings.Repeat(article, 100))
	check(err)
	for _, d := range docs[1:] {
		if d.Title != title1 {
			t.Fatalf("%s starts %.10q", d.ID, d.Text)
		}
	}
}

func TestACopiedPassageFallsIntoTheSameWindows(t *testing.T) {
	var passage strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&passage, "这是第%d句话，它的后面还有别的话%d。", i, i)
	}
	first, _, _ := readOne(t, Options{}, "a.txt", passage.String())
	second, _, _ := readOne(t, Options{}, "a.txt", text2+text2+passage.String())
	shared := 0
	for _, d := range second {
		shared += count(slices.ContainsFunc(first, func(e Document) bool { return e.Text == d.Text }))
	}
	if shared < len(first)*3/4 || len(first) < 10 {
		t.Errorf("the copies share %d of %d windows", shared, len(first))
	}
}
