package segment

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
)

func writeFile(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "a;b.txt")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestUserDictionariesAreReadAsPeopleSaveThem(t *testing.T) {
	const clean = "云科大 500 nt\n陆委会 nt\n健保\n"
	encode := func(e encoding.Encoding, text string) string {
		encoded, err := e.NewEncoder().String(text)
		if err != nil {
			t.Fatal(err)
		}
		return encoded
	}
	want := []userWord{{"云科大", 500, "nt"}, {"陆委会", 0, "nt"}, {"健保", 0, ""}}
	for name, content := range map[string]string{
		"clean":                 clean,
		"Traditional":           "雲科大 ５００ nt\n陸委會　NT\n健保",
		"Windows":               "\uFEFF云科大\t500\tnt\r\n陆委会\t\tnt\r\n健保\t\t\r\n",
		"UTF-16":                encode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), clean),
		"old Mac":               strings.ReplaceAll(clean, "\n", "\r"),
		"spreadsheet":           "\"云科大\",500.0,nt\n,,\n陆委会;;nt\n健保，\n",
		"comments, other order": "# 校名\n\n  云科大  nt  500 # 雲林\n陆委会 nt\n健保 0\n",
	} {
		if got, err := readUserDicts([]string{writeFile(t, content)}, ""); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
	// An encoding without a byte-order mark shows only in more than a few words.
	gbk := encode(simplifiedchinese.GBK, "# 这是我们在新闻中发现的一些新的名称，可以在工作中使用\n"+clean)
	if got, err := readUserDicts([]string{writeFile(t, gbk)}, ""); err != nil || !slices.Equal(got, want) {
		t.Errorf("GBK: got %v, %v", got, err)
	}
}

func TestABadUserDictionaryIsRefusedWithItsLine(t *testing.T) {
	for content, want := range map[string]string{
		"健保\n云科大 陆委会":            `a;b.txt:2: unexpected "陆委会"`,
		"健保 -5":                  `a;b.txt:1: unexpected "-5"`,
		"健保 5 6":                 `a;b.txt:1: unexpected "6"`,
		"健\x00保":                 "a;b.txt:1: ",
		strings.Repeat("长", 101): "a;b.txt:1: a word of more than 100",
	} {
		if _, err := New(Options{UserDicts: []string{writeFile(t, content)}}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", content, err, want)
		}
	}
}

func TestAddedWordsAreCutWhole(t *testing.T) {
	s, err := New(Options{
		UserDicts:    []string{writeFile(t, "雲科大 500 nt\n中國人的\n北京\n"), writeFile(t, "")},
		UserDictText: "5G网络\n马克·吐温",
		Rates:        map[string]float64{"工信部": 1e-5, "大学": 1e-9},
	})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	for _, want := range []string{"在/雲科大/讀書", "中国人的/节日", "建设/5G网络", "读/马克·吐温/的/书", "据/工信部/消息"} {
		if got := slashed(s, strings.ReplaceAll(want, "/", "")); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if s.Tag("云科大") != "nt" || s.Frequency("云科大") != 500 {
		t.Errorf("云科大 is %s %d", s.Tag("云科大"), s.Frequency("云科大"))
	}
	if s.Tag("北京") != "ns" || s.Frequency("北京") != shared().Frequency("北京") || s.Frequency("大学") != shared().Frequency("大学") {
		t.Error("a known word lost its tag or frequency")
	}
}
