package export

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/suoxie/suoxie/segment"
)

func TestJiebaKeepsExportedWordsWholeAndOtherWordsToo(t *testing.T) {
	out, _ := write(t, "jieba", listed(t, "北大 北京大学\n工信部 工业和信息化部\n人在 人员在岗 kind=term"), Options{})
	if !slices.Contains(lines(out), "北京大学 2053 nt") || !slices.Contains(lines(out), "工业和信息化部 3 nz") {
		t.Errorf("a known word should keep its entry, and a new one be rare:\n%s", out)
	}
	path := filepath.Join(t.TempDir(), "words.txt")
	if err := os.WriteFile(path, []byte(out), 0o600); err != nil {
		t.Fatal(err)
	}
	jieba, err := segment.New(segment.Options{UserDicts: []string{path}})
	if err != nil {
		t.Fatal(err)
	}
	defer jieba.Close()
	for _, word := range []string{"工信部", "工业和信息化部", "人在", "人员在岗", "东北大学"} {
		if tokens := jieba.Tokens(word); len(tokens) != 1 {
			t.Errorf("%s was cut into %v", word, tokens)
		}
	}
}
