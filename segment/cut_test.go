package segment

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"github.com/yanyiwu/gojieba"
	"pgregory.net/rapid"
)

// tangled holds words that overlap each other, and characters that only the HMM joins.
// None overlaps itself, as 哈哈 does: rounding would decide between its equally likely cuts.
var tangled = strings.Fields("北京 大学 学生 生活 中华人民共和国 人民 民主 研究 生命 起源 结婚 的 和 尚未 杭 研 大厦 小 明 B超 T恤 星 澜 有限公司")

// wholeJieba is gojieba as it loads the dictionary from a file.
func wholeJieba(t *testing.T) *gojieba.Jieba {
	hmm, err := zstd.DecodeTo(nil, packedHMM)
	if err != nil {
		t.Fatal(err)
	}
	paths, done, err := asFiles([]string{shared().words.lines, string(hmm), "a 1\n", "a\n"}, t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer done()
	whole := gojieba.NewJieba(paths[0], paths[1], os.DevNull, paths[2], paths[3])
	t.Cleanup(whole.Free)
	return whole
}

func TestCuttingInPiecesGivesGojiebasOwnWords(t *testing.T) {
	s, whole := shared(), wholeJieba(t)
	rapid.Check(t, func(t *rapid.T) {
		parts := rapid.SliceOfNDistinct(rapid.SampledFrom(tangled), 1, 16, rapid.ID).Draw(t, "parts")
		text := strings.Join(parts, "")
		want := strings.Join(whole.Cut(text, true), "/")
		for _, cache := range []string{"as found", "filled"} {
			if got := slashed(s, text); got != want {
				t.Fatalf("with the cache %s got %s, want %s", cache, got, want)
			}
		}
	})
}

func TestNoDictionaryWordIsPartedIntoPieces(t *testing.T) {
	words := shared().words
	for line := range strings.Lines(words.lines) {
		word, _, _ := strings.Cut(line, " ")
		runes := []rune(word)
		bound := make([]bool, len(runes)-1)
		if words.bonds.mark(runes, bound); slices.Contains(bound, false) {
			t.Fatalf("%s is bound only at %v", word, bound)
		}
	}
}

func TestTiesAreCutTheSameWhateverWasCutBefore(t *testing.T) {
	s := shared()
	forget := func() {
		for i := range s.cache {
			s.cache[i].Store(0)
		}
	}
	for _, tie := range []string{"哈哈哈哈哈", "变变变", "一一一", "快节奏快", "测定法测定"} {
		forget()
		want := slashed(s, tie)
		for n := range len(tangled) / 4 {
			forget()
			s.Tokens(tie + "、" + strings.Join(tangled[4*n:], "、"))
			if got := slashed(s, tie); got != want {
				t.Errorf("got %s, and %s before", got, want)
			}
		}
	}
}

func TestAWindowEndsBetweenWords(t *testing.T) {
	const clause = "他/在/北京大学/读书/。/"
	want := strings.Repeat(clause, windowRunes/2) + "好"
	if slashed(shared(), strings.ReplaceAll(want, "/", "")) != want {
		t.Error("a long text is not cut as its clauses are")
	}
}
