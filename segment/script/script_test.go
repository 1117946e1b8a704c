package script_test

import (
	"fmt"
	"testing"
	"unicode"

	"github.com/suoxie/suoxie/segment/script"
)

func TestFold(t *testing.T) {
	for name, c := range map[string][2]string{
		"Traditional":              {"中央選舉委員會", "中央选举委员会"},
		"Taiwan":                   {"臺灣裡面為", "台湾里面为"},
		"Hong Kong":                {"衞生署説", "卫生署说"},
		"compatibility ideographs": {"\uF90A\uF902", "金车"},
		"full-width":               {"ＷＴｏ２０，！", "WTo20，！"},
		"Simplified stays":         {"什么著名", "什么著名"},
		"bytes that are not UTF-8": {"\xff國\xe5\x00", "\xff国\xe5\x00"},
		"a change of byte length":  {"㑮人", "𫝈人"},
	} {
		if got := script.Fold(c[0]); got != c[1] {
			t.Errorf("%s: got %q, want %q", name, got, c[1])
		}
	}
}

func TestFoldingTwiceChangesNothingMore(t *testing.T) {
	for r := rune(-1); r <= unicode.MaxRune+1; r++ {
		if once := script.FoldRune(r); script.FoldRune(once) != once {
			t.Errorf("%c folds to %c and then to %c", r, once, script.FoldRune(once))
		}
	}
}

func TestOf(t *testing.T) {
	for text, want := range map[string]script.Script{
		"": script.Either, "北大ＩＭＦ": script.Either, "台北皇后": script.Either,
		"环保": script.Simplified, "手机": script.Simplified, "環保": script.Traditional, "環境保護与": script.Traditional,
	} {
		if got := script.Of(text); got != want {
			t.Errorf("Of(%q) = %d, want %d", text, got, want)
		}
	}
}

func ExampleFold() {
	fmt.Println(script.Fold("中選會與ＷＴＯ"))
	// Output: 中选会与WTO
}
