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
	want := []userWord{{"云科大", 500, "nt", false}, {"陆委会", 0, "nt", false}, {"健保", 0, "", false}}
	for name, content := range map[string]string{
		"clean":                 clean,
		"Traditional":           "雲科大 ５００ nt\n陸委會　NT\n健保",
		"Windows":               "\uFEFF云科大\t500\tnt\r\n陆委会\t\tnt\r\n健保\t\t\r\n",
		"UTF-16":                encode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), clean),
		"old Mac":               strings.ReplaceAll(clean, "\n", "\r"),
		"spreadsheet":           "\"云科大\",500.0,nt\n,,\n陆委会;;nt\n健保，\n",
		"comments, other order": "# 校名\n\n  云科大  nt  500 # 雲林\n陆委会 nt\n健保\n",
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

func TestLinesMeanWhatTheyMeanToJiebaAndHanLP(t *testing.T) {
	for line, want := range map[string]userWord{
		"Blue Harbor认证 300": {text: "Blue Harbor认证", frequency: 300},
		"New York":          {text: "New York"},
		"iPhone 15 30 nz":   {text: "iPhone 15", frequency: 30, tag: "nz"},
		"一不做，二不休 5 l":       {text: "一不做，二不休", frequency: 5, tag: "l"},
		"C# 3":              {text: "C#", frequency: 3},
		"量产 v 12 vn 3":      {text: "量产", frequency: 15, tag: "v"},
		"台中 0":              {text: "台中", banned: true},
	} {
		if got, err := parseUserWord(line); err != nil || got != want {
			t.Errorf("%s: got %v, %v", line, got, err)
		}
	}
}

func TestAnUnusableLineIsNamedAndCostsOnlyItself(t *testing.T) {
	for _, line := range []string{"星港局\t150s", "星港局 150s", "星港局,15o", "云科大\t陆委会", "健保 -5", "健保 5 6", "健\x00保", strings.Repeat("长", 101)} {
		words, faults := parseUserDict("健保\r\n" + line + "\r\n海研院")
		if len(words) != 2 || len(faults) != 1 || !strings.HasPrefix(faults[0].Error(), "line 2: ") {
			t.Errorf("%q: got %v, %v", line, words, faults)
		}
	}
}

func TestAddedWordsAreCutWhole(t *testing.T) {
	s, err := New(Options{
		UserDicts:    []string{writeFile(t, "雲科大 500 nt\n中國人的\n北京\n"), writeFile(t, "")},
		UserDictText: "5G网络\n马克·吐温\nBlue Harbor认证 300\n北京大学 9\n北京大学 0\n杭研 0",
		Rates:        map[string]float64{"工信部": 1e-5, "大学": 1e-9},
	})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	for _, want := range []string{"在/雲科大/讀書", "中国人的/节日", "建设/5G网络", "读/马克·吐温/的/书", "据/工信部/消息",
		"获得/Blue Harbor认证/ /的/ /Blue", "他/在/北京/大学/读书", "来到/杭/研/大厦"} {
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
